"""Every colour and type style, and the sizes that layouts share."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

type Color = tuple[float, float, float, float]
CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
WHITE: Color = (1.0, 1.0, 1.0, 1.0)


class Style(NamedTuple):
    font: str
    size: float


TICK = Style("text", 16)
SMALL_NUMBER = Style("mono", 16)
BODY = Style("text", 18)
STRONG = Style("bold", 18)
NUMBER = Style("mono", 18)
PROSE = Style("text", 20)
TITLE = Style("bold", 21)
LARGE = Style("text", 22)
SUBHEADING = Style("bold", 24)
HEADING = Style("bold", 28)
FIGURE = Style("mono", 32)

TINY_GAP = 4  # between parts of one thing
SMALL_GAP = 6  # between tabs, chips and other close choices
MEDIUM_GAP = 8  # between buttons, and between enlarged panels
ROW_GAP = 10  # between rows of controls
TEXT_GAP = 12  # between words and what stands beside them
GAP = 16  # between panels
WIDE_GAP = 24  # between the halves of a panel
PADDING = 16  # inside a card
BAR_PADDING = (16, 14)  # inside the card of a mode's transport
SCREEN_MARGIN = 20  # around a dialog

BAR_RADIUS = 3
SMALL_RADIUS = 6
RADIUS = 9
MAP_RADIUS = 10
POPUP_RADIUS = 12
PANEL_RADIUS = 14
DIALOG_RADIUS = 16

CONTROL = 42  # the height of a button or a dropdown
TAB_HEIGHT = 40
LABEL_WIDTH = 102  # of a setting's name, left of its control
TRANSPORT_WIDTH = 520  # in one line, under enlarged panels
LINE_HEIGHT = 28  # of a label on a line of its own
CAPTION_HEIGHT = 26
TICK_INSET = 10  # from an edge to the middle of a line of TICK text

GRID_LINE, THIN_LINE, BOLD_LINE = 1.3, 1.5, 2.5
QUICK_SECONDS = 0.15  # for a control to answer the pointer


def rgb(code: str) -> Color:
    red, green, blue = bytes.fromhex(code)
    return (red / 255, green / 255, blue / 255, 1.0)


def faded(color: Color, opacity: float) -> Color:
    return (color[0], color[1], color[2], color[3] * opacity)


def mixed(a: Color, b: Color, share: float) -> Color:
    keep = 1 - share
    return (
        a[0] * keep + b[0] * share,
        a[1] * keep + b[1] * share,
        a[2] * keep + b[2] * share,
        a[3] * keep + b[3] * share,
    )


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    ground: Color
    panel: Color
    control: Color
    raised: Color  # menus, dialogs and tooltips
    line: Color
    text: Color
    muted: Color
    blue: Color  # calm air, or a number above zero
    orange: Color  # air to avoid, or a number below zero
    gold: Color  # now, or traced
    violet: Color  # loss and gradients
    teal: Color  # held out
    alert: Color  # a failed save
    warning: Color  # in the game's forecast
    radar_ground: Color  # calm air, in the game
    radar_stripes: Color  # false alarms
    primary: Color
    on_primary: Color
    deep_blue: Color  # the map, where the net is sure
    deep_orange: Color
    unsure: Color
    boundary: Color
    blue_tile: Color
    orange_tile: Color
    blue_dot: Color
    orange_dot: Color
    dot_edge: Color
    low: Color  # the loss landscape
    middle: Color
    high: Color
    series: tuple[Color, ...]  # runners
    classes: tuple[Color, ...]  # of any data but the weather
    grades: tuple[Color, ...]  # six ordered classes
    ramp: tuple[Color, ...]  # a number, from low to high

    def sign_color(self, value: float) -> Color:
        if value == 0:
            return self.muted
        return self.orange if value < 0 else self.blue


def _theme(name: str, **codes: str) -> Theme:
    colors: dict[str, Any] = {
        key: tuple(map(rgb, code.split())) if " " in code else rgb(code)
        for key, code in codes.items()
    }
    return Theme(name, **colors)


# fmt: off
DARK = _theme(
    "dark", series="ffd75e 4fd6c0 ff8fc7 b49cff a8e06a eef2f8",
    classes="e394ff 86e05c 52d3f5 f2e35c ff7d7d 8aa2ff ffab52 cfd8e6 c9a877 ff9cc9",
    grades="8a9cff 52b9ff 7fe8e0 f2e35c ffab52 ff7d6b", ramp="34215c 2f4b8f 1f7482 2f8a4e 8a8a1c",
    ground="0b0f17", panel="141a26", control="222b3d", raised="1b2333", line="38445c",
    text="eef2f8", muted="9aa7bd", blue="4c9fff", orange="ff9d42", gold="ffd75e", violet="b49cff",
    teal="4fd6c0", primary="ffd75e", on_primary="141a26", deep_blue="1c4f99", deep_orange="a0531a",
    unsure="151b29", boundary="f6f8fc", blue_dot="8cc2ff", orange_dot="ffc184", dot_edge="0b0f17",
    low="1b1240", middle="6d4fc9", high="e6dcff", blue_tile="3d8df5", orange_tile="f98f31",
    radar_ground="0d1b33", radar_stripes="46608c", alert="ff5a4a", warning="ff9a0d",
)
LIGHT = _theme(
    "light", series="805b00 00705f b81c72 6238d1 3f6f00 141a26",
    classes="9224c4 2c7400 006d8f 6e6500 c0212d 3450d6 a84a00 4d5a71 7a5426 b81c72",
    grades="4a3fd1 0f5fcc 00706e 6e6500 a84a00 c0212d", ramp="b7a3e8 8fb3f0 7fd0d6 9fe08f f5ee70",
    ground="dde3ed", panel="ffffff", control="e9edf4", raised="ffffff", line="b4bfd1",
    text="141a26", muted="4d5a71", blue="0f5fcc", orange="a84a00", gold="805b00", violet="6238d1",
    teal="00705f", primary="ffc930", on_primary="141a26", deep_blue="8dbcf7", deep_orange="fbb877",
    unsure="f3f1ee", boundary="4d5a71", blue_dot="0f5fcc", orange_dot="c85a00", dot_edge="ffffff",
    low="2a1a66", middle="8a6fe0", high="efe9ff", blue_tile="3483ea", orange_tile="f68a26",
    radar_ground="dcebfa", radar_stripes="8fa9cc", alert="c4122f", warning="d94f00",
)
# fmt: on
THEMES = {theme.name: theme for theme in (DARK, LIGHT)}

# Weather radar, and the marks on it, are the same in both themes. Their warm colours are all strong
# and their edges dark, because pale ones, or white blended with red, look like skin.
RADAR_BANDS = tuple(map(rgb, ("1b6e55", "55a630", "ffd91f", "ff9a0d", "f2540c", "c4120e")))
RADAR = replace(DARK, name="radar", orange_dot=rgb("ff8500"), primary=rgb("ffc400"))
