"""The cards that modes are made of. None imports another."""
