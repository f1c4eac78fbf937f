"""The states that the app can be in. Each has a folder, with its layout and its own panels."""
