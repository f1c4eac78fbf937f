"""Clear Air: watch a tiny neural network learn the weather."""
