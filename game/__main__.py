from game.cli.commands import main

main()
