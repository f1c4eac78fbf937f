"""Controls. Each reads its state through a function and keeps no copy of it."""
