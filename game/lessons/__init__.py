"""Lessons: their files, what they can do and measure, and playing them."""
