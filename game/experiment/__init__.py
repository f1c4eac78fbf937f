"""Everything the app does, with no screen: settings, runs, their history and their edits."""
