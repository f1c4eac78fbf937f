"""Keeps training within the numbers that a float32 handles well."""

from game.net.activations import SIGMOID, TANH
from game.net.compiler import inlined, kernel
from game.net.lanes import WIDTH, Floats, if_positive, spread, total
from game.net.layout import Net, layer_of
from game.net.matrices import whole

# float32 ends at 3e38. A net that could pass this has diverged.
LARGEST_VALUE = 1e30
SMALLEST_VALUE = 1e-30
LARGEST_INPUT = 27.04  # scaled inputs lie within ±5.2, and may be squared


@inlined
def flush_tiny(buffer: Floats) -> None:
    """Values that decay for ever turn denormal, which many processors are very slow at."""
    values = whole(buffer)
    for k in range(len(values)):
        values[k] = if_positive(SMALLEST_VALUE - abs(values[k]), 0.0, values[k])


@kernel
def is_sound(net: Net, memory: Floats, largest_input: float) -> bool:
    """Whether every number is finite, and stays so in a forward pass on inputs up to that size."""
    remembered = spread(0.0)
    for k in range(len(memory)):
        remembered = remembered + abs(whole(memory)[k])
    if not total(remembered, WIDTH) < LARGEST_VALUE:
        return False
    for index in range(len(net.plan)):
        layer, largest_output = layer_of(net, index, 0), 0.0
        for block in range(layer.W.blocks):
            reach = abs(layer.b[block])
            for i in range(layer.W.rows):
                reach = reach + largest_input * abs(layer.W[i * layer.W.blocks + block])
            bound = total(reach, WIDTH)
            if not bound < LARGEST_VALUE:
                return False
            largest_output = max(largest_output, bound)
        squashed = net.activation == TANH or net.activation == SIGMOID
        largest_input = 1.0 if squashed else largest_output
    return True
