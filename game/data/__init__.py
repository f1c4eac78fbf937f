"""What a net learns from: rows, their columns and task, and the data that is built in."""
