"""The maths: small functions on numpy arrays, compiled by numba."""
