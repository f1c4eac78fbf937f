"""The two walks through a network: forward for its scores, and backward for the gradient.

Each matrix has a row for each example, so a layer's sums are z = inputs·W + b. In the backward
pass `dx` is short for ∂L/∂x.

Each loop hands its layer on to the next turn, and reads first what was written last. The compiler
can then keep a lone row in a register from one end of the net to the other.
"""

from game.net.activations import activate
from game.net.batches import Batch, add_sparse_outer_products, gather, sparse_product_plus
from game.net.compiler import inlined
from game.net.layout import Dense, Net, layer_of
from game.net.matrices import copy_row
from game.net.products import add_outer_products, add_rows, product, product_plus, transpose


@inlined
def forward(net: Net, batch: Batch) -> Dense:
    """From a batch of inputs to the last layer, whose z are the scores."""
    first = layer_of(net, 0, batch.rows)
    if batch.X.is_sparse:
        sparse_product_plus(batch, first.W, first.b, first.z)
    else:
        gather(batch, first.inputs)
        product_plus(first.inputs, first.W, first.b, first.z)  # z = inputs·W + b
    return carry_forward(net, first)


@inlined
def carry_forward(net: Net, layer: Dense) -> Dense:
    """From the first layer's z to the last layer."""
    for index in range(1, len(net.plan)):
        below, layer = layer, layer_of(net, index, layer.z.rows)
        for k in range(len(below.z)):
            a, slope = activate(net.activation, below.z[k])  # a = φ(z)
            below.slope[k], below.a[k] = slope, a * below.keep[k]
        product_plus(below.a, layer.W, layer.b, layer.z)  # z = a·W + b
    return layer


@inlined
def backward(net: Net, batch: Batch, layer: Dense) -> None:
    """From the last layer's dz, by the chain rule, to every layer's dW and db."""
    for index in range(len(net.plan) - 1, 0, -1):
        below = layer_of(net, index - 1, batch.rows)
        product(layer.dz, layer.WT, below.da)  # da = dz·Wᵀ
        for k in range(len(below.dz)):
            below.dz[k] = below.da[k] * (below.keep[k] * below.slope[k])  # dz = da ⊙ φ′(z)
        layer = below

    # With every dz known, each layer's gradient is its inputs times its dz.
    if batch.X.is_sparse:
        add_sparse_outer_products(batch, layer.dz, layer.dW)
    else:
        add_outer_products(layer.inputs, layer.dz, layer.dW)
    add_rows(layer.dz, layer.db)
    for index in range(1, len(net.plan)):
        layer = layer_of(net, index, batch.rows)
        add_outer_products(layer.inputs, layer.dz, layer.dW)  # dW += inputsᵀ·dz
        add_rows(layer.dz, layer.db)  # db += Σ dz


@inlined
def transpose_weights(net: Net) -> None:
    """The Wᵀ that `backward` needs, whenever W has changed."""
    for index in range(1, len(net.plan)):
        layer = layer_of(net, index, 0)
        transpose(layer.W, layer.WT)


@inlined
def keep_all(net: Net, rows: int) -> None:
    """No dropout: every neuron that is switched on is kept, in every row."""
    for index in range(len(net.plan) - 1):
        layer = layer_of(net, index, rows)
        for row in range(rows):
            copy_row(layer.on, 0, layer.keep, row)
