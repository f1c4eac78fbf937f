"""The learner: a network, its losses and its training, for any table of numbers.

The maths is in passes.py (forward and backward), activations.py, losses.py, optimizers.py and
training.py (the update), and numba compiles it. The app works through network.py, trainer.py,
evaluation.py and landscape.py. lanes.py, matrices.py, products.py, batches.py and layout.py are
the vector plumbing beneath, and nothing outside this package sees their padding.
"""
