"""What every panel has, and the panels that several modes use."""
