"""Reading and writing: CSV, models, experiments and setup strings."""
