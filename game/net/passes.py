"""The two walks through a network: forward for its scores, and backward for the gradient.

Each matrix has a row for each example, so a layer's sums are z = inputs·W + b. In the backward
pass `dx` is short for ∂L/∂x.
"""

from game.net.activations import activate
from game.net.batches import Batch, add_sparse_outer_products, gather, sparse_product_plus
from game.net.compiler import inlined
from game.net.layout import Net, layer_of
from game.net.matrices import copy_row
from game.net.products import add_outer_products, add_rows, product, product_plus, transpose


@inlined
def forward(net: Net, batch: Batch) -> None:
    """From a batch of inputs to the last layer's z, the scores."""
    first = layer_of(net, 0, batch.rows)
    if batch.X.is_sparse:
        sparse_product_plus(batch, first.W, first.b, first.z)
    else:
        gather(batch, first.inputs)
        product_plus(first.inputs, first.W, first.b, first.z)  # z = inputs·W + b
    carry_forward(net, batch.rows)


@inlined
def carry_forward(net: Net, rows: int) -> None:
    """From the first layer's z to the last one's."""
    for index in range(1, len(net.plan)):
        below, layer = layer_of(net, index - 1, rows), layer_of(net, index, rows)
        for k in range(len(below.z)):
            a, slope = activate(net.activation, below.z[k])  # a = φ(z)
            below.a[k], below.slope[k] = a * below.keep[k], slope
        product_plus(below.a, layer.W, layer.b, layer.z)  # z = a·W + b


@inlined
def backward(net: Net, batch: Batch) -> None:
    """From the last layer's dz, by the chain rule, to every layer's dW and db."""
    for index in range(len(net.plan) - 1, 0, -1):
        below, layer = layer_of(net, index - 1, batch.rows), layer_of(net, index, batch.rows)
        product(layer.dz, layer.WT, below.da)  # da = dz·Wᵀ
        for k in range(len(below.dz)):
            below.dz[k] = below.da[k] * (below.keep[k] * below.slope[k])  # dz = da ⊙ φ′(z)
        add_outer_products(below.a, layer.dz, layer.dW)  # dW += aᵀ·dz
        add_rows(layer.dz, layer.db)  # db += Σ dz
    first = layer_of(net, 0, batch.rows)
    if batch.X.is_sparse:
        add_sparse_outer_products(batch, first.dz, first.dW)
    else:
        add_outer_products(first.inputs, first.dz, first.dW)
    add_rows(first.dz, first.db)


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
