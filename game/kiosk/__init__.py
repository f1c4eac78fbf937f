"""The museum exhibit, and the supervisor that keeps it running."""
