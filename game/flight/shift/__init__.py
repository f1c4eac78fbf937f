"""Shift: an airline that flies on one network's forecast, with no screen."""
