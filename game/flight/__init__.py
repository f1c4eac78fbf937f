"""The flying game, with no screen."""
