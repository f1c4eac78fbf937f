"""The weights most to blame, as bars."""

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Rect
from game.engine.theme import BAR_RADIUS, BODY, NUMBER, TEXT_GAP
from game.experiment.pass_steps import largest_weights
from game.experiment.single_pass import SinglePass
from game.modes.single_pass.working import names_of, said
from game.widgets.digits import fine

_MOST, _ROW, _BAR, _NAME_HEIGHT, _WIDEST, _FIGURE_WIDTH = 6, 54, 12, 28, 700, 120

type Ranking = list[tuple[str, float]]


def ranking_of(single: SinglePass) -> Ranking:
    gradients = [layer.gradient for layer in single.layers]
    return [
        (
            said("wire", **names_of(single, each)),
            gradients[each.layer].item(each.neuron, each.source or 0),
        )
        for each in largest_weights(gradients, _MOST)
    ]


def draw_ranking(canvas: Canvas, rect: Rect, ranking: Ranking) -> None:
    ranking, theme = ranking[: int(rect.h // _ROW)], canvas.theme
    rect = rect.centred(_WIDEST, _ROW * len(ranking))
    for index, (name, gradient) in enumerate(ranking):
        line = rect._replace(h=_NAME_HEIGHT).moved(0, index * _ROW)
        words, number = line.columns(GROW, _FIGURE_WIDTH, gap=TEXT_GAP)
        color = theme.violet if index else theme.gold
        canvas.label(abridged(name, BODY, words.w), words, BODY)
        canvas.label(fine(gradient).text, number, NUMBER, color, RIGHT)
        share = abs(gradient / ranking[0][1]) if gradient else 0
        canvas.box(Rect(line.x, line.bottom, max(2, share * line.w), _BAR), color, BAR_RADIUS)
