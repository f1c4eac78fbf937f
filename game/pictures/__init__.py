"""Drawings of networks and weather that several panels share."""
