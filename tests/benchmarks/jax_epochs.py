"""JAX as a peer of the training benchmark: the same training, with whole epochs compiled."""

import functools
import itertools

import jax
import jax.numpy as jnp
import numpy as np
from timing import epochs_a_call, given_case, samples_a_second, serve

ACTIVATIONS = {"relu": jax.nn.relu, "tanh": jnp.tanh, "sigmoid": jax.nn.sigmoid}
TRIAL_ROUNDS = 4


def starting_state(case):
    random, gain = np.random.RandomState(0), 2 if case["activation"] == "relu" else 1
    layers = [
        (jnp.float32(random.normal(0, np.sqrt(gain / n), (n, width))), jnp.zeros(width))
        for n, width in itertools.pairwise(case["widths"])
    ]
    memories = 2 if case["optimizer"] == "adam" else 1
    return layers, [jax.tree.map(jnp.zeros_like, layers) for _ in range(memories)], jnp.float32(0)


def mean_loss(layers, activation, a, y):
    for W, b in layers[:-1]:
        a = activation(a @ W + b)
    W, b = layers[-1]
    return -(jax.nn.log_softmax(a @ W + b) * jax.nn.one_hot(y, len(b))).sum(axis=1).mean()


def step(case, state, X, y):
    layers, memory, steps = state
    rate, steps = case["rate"], steps + 1
    gradient = jax.grad(mean_loss)(layers, ACTIVATIONS[case["activation"]], X, y)
    g = [(dW + case["l2"] * W, db) for (dW, db), (W, _) in zip(gradient, layers, strict=True)]
    if case["optimizer"] == "sgd":
        v = jax.tree.map(lambda v, g: case["momentum"] * v - rate * g, memory[0], g)
        return jax.tree.map(jnp.add, layers, v), [v], steps
    m = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, memory[0], g)
    s = jax.tree.map(lambda s, g: 0.999 * s + 0.001 * g * g, memory[1], g)
    first, second = 1 / (1 - 0.9**steps), 1 / (1 - 0.999**steps)

    def moved(w, m, s):
        return w - rate * first * m / (jnp.sqrt(second * s) + 1e-8)

    return jax.tree.map(moved, layers, m, s), [m, s], steps


def trainer(case, X, y, gather_whole_epoch, unroll):
    @functools.partial(jax.jit, donate_argnums=0)
    def run(state, X, y, orders):
        def epoch(state, order):
            def on_rows(state, rows):
                return step(case, state, X[rows], y[rows]), None

            def on_batch(state, batch):
                return step(case, state, *batch), None

            if gather_whole_epoch:
                return jax.lax.scan(on_batch, state, (X[order], y[order]), unroll=unroll)
            return jax.lax.scan(on_rows, state, order, unroll=unroll)

        return jax.lax.scan(epoch, state, orders)[0]

    # JAX shuffles by sorting, which is slow, so it is given its shuffles for nothing.
    random, epochs = np.random.RandomState(0), epochs_a_call(len(y))
    orders = jnp.int32(np.array([random.permutation(len(y)) for _ in range(epochs)]))
    orders, state = orders.reshape(epochs, -1, case["batch"]), starting_state(case)

    def train(_first_epoch, _epochs):
        nonlocal state
        state = jax.block_until_ready(run(state, X, y, orders))

    return samples_a_second(train, len(y), case["seconds"])


def main():
    """Which way of writing the loop is fastest depends on the shape, so each is tried."""
    case, X, y = given_case()
    X, y = jnp.asarray(X), jnp.asarray(y)
    ways = [trainer(case, X, y, whole, unroll) for whole in (True, False) for unroll in (1, 2)]
    serve(max(ways, key=lambda rounds: max(itertools.islice(rounds, TRIAL_ROUNDS))))


if __name__ == "__main__":
    main()
