import numpy as np

from tests.calculator import equations_in, wrong_sums
from tests.driver import Driver


def test_a_weight_can_be_typed_and_undone():
    ui = Driver.of(size=(1280, 720))
    ui.click(ui.node("network.diagram").wiring.wires[0, 8])

    def weight():
        return ui.run.net.layers[0].W[0, 0]

    before = weight()
    ui.click("inspector.type")
    ui.press("return")
    assert weight() == before and not ui.workspace.undos
    ui.click("inspector.type")
    for text, cause in (("heavy", "'heavy' is not a number"), ("-101", "from −100 to 100")):
        ui.save_as(text)
        assert cause in ui.text and weight() == before
        ui.press("escape")
    ui.save_as("−87,65432")
    assert weight() == np.float32(-87.65432) and not ui.has("value.field")
    assert len(equations_in(ui.text)) == 1 and wrong_sums(ui.text) == []
    ui.press("ctrl+z")
    assert weight() == before
    assert len(equations_in(ui.text)) == 1 and wrong_sums(ui.text) == []
