"""Clear Air: watch a tiny neural network learn the weather."""

import os

# Standard output is for results, so pygame's banner must not land there.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The matrices are tiny, and idle BLAS threads would spin on the cores that draw.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
