"""Python for a student to take away. The code itself is in `assets/exported_code.toml`."""
