"""Drawings of networks and data. They take plain values, and change nothing."""
