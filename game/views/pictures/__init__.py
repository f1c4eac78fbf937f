"""Drawings for a net that reads pictures."""
