"""The system's file dialog, as a program of its own: Tk would block the app, or crash it on macOS.

Arguments: a title, a folder, and a name to save as; or nothing to open a file, or / to open a
folder. Prints the path chosen.
"""

import os
import sys

if __name__ == "__main__":
    from tkinter import Tk, filedialog

    title, folder, name = sys.argv[1:]
    root = Tk()
    root.withdraw()
    root.attributes("-topmost", True)
    if name == "/":
        chosen = filedialog.askdirectory(title=title, initialdir=folder, mustexist=True)
    elif name:
        chosen = filedialog.asksaveasfilename(
            title=title,
            initialdir=folder,
            initialfile=name,
            defaultextension=name[name.rfind(".") :],
        )
    else:
        chosen = filedialog.askopenfilename(title=title, initialdir=folder)
    sys.stdout.buffer.write(os.fsencode(chosen or ""))
