"""The window, input and drawing. Knows nothing of networks."""
