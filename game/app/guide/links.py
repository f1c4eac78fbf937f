"""The guide's lists: of cards to read, and of lessons and courses to start."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from game.engine.canvas import Canvas
from game.engine.fonts import line_height, text_height
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import BODY, MEDIUM_GAP, SMALL_GAP, TICK
from game.lessons.course import Course, courses
from game.lessons.lesson import Lesson, lessons
from game.texts import texts
from game.widgets.button import Pressable
from game.widgets.icons import draw_icon

_INDENT, _ICON_WIDTH, _ICON_INSET, _ICON_SIZE = 14, 40, 22, 8


class _Link(Pressable):
    """A title, with any note in a line under it."""

    def __init__(
        self, node_id: str, title: str, note: str, act: Callable[[], object], icon: str
    ) -> None:
        super().__init__(node_id, act)
        self.title, self._note, self._icon = title, note, icon
        self._note_height = line_height(TICK) if note else 0

    def height_for(self, width: float) -> float:
        title = text_height(self.title, BODY, width - _INDENT - _ICON_WIDTH)
        return title + self._note_height + 2 * MEDIUM_GAP

    def draw(self, canvas: Canvas) -> None:
        if not self.visible.h:
            return
        rect, muted = self.rect, canvas.theme.muted
        canvas.box(rect, self.lit(canvas.theme.control, canvas))
        words = rect.inset(0, MEDIUM_GAP).trim(left=_INDENT, right=_ICON_WIDTH)
        title, note = words.rows(GROW, self._note_height, gap=0)
        canvas.paragraph(self.title, title, BODY)
        if self._note:
            canvas.label(self._note, note, TICK, muted)
        draw_icon(canvas, self._icon, rect.right - _ICON_INSET, rect.cy, muted, _ICON_SIZE)


class Links:
    def __init__(
        self, open_card: Callable[[str], object], start_lesson: Callable[[Lesson | Course], object]
    ) -> None:
        self._open_card, self._start_lesson = open_card, start_lesson
        self._made: dict[str, _Link] = {}

    def draw(self, parent: Node, canvas: Canvas, rect: Rect, section: dict[str, Any]) -> Rect:
        """Returns the room below the section's links."""
        for link in self._links_of(section):
            height = link.height_for(rect.w)
            parent.show(link, canvas, rect._replace(h=height))
            rect = rect.moved(0, height + SMALL_GAP)
        return rect

    def has_any(self, section: dict[str, Any]) -> bool:
        return next(self._links_of(section), None) is not None

    def _links_of(self, section: dict[str, Any]) -> Iterator[_Link]:
        words = texts("guide")
        if group := section.get("cards"):
            for key, card in words["cards"][group].items():
                turn = partial(self._open_card, f"{group}.{key}")
                yield self._link(f"card.{group}.{key}", card["title"], "", turn, "right")
        for course in courses().values() if section.get("courses") else ():
            length = words["links"]["minutes"].format(minutes=course.minutes)
            start = partial(self._start_lesson, course)
            yield self._link(f"course.{course.id}", course.title, length, start, "play")
        listed = list(lessons().values())
        if "topic" in section:
            listed.sort(key=lambda lesson: lesson.level)
        for lesson in listed:
            if lesson.shelf == section.get("shelf") or lesson.topic == section.get("topic"):
                level = words["links"]["levels"][lesson.level - 1]
                start = partial(self._start_lesson, lesson)
                yield self._link(f"start.{lesson.id}", lesson.title, level, start, "play")

    def _link(
        self, node_id: str, title: str, note: str, act: Callable[[], object], icon: str
    ) -> _Link:
        """Each link is made once, so that it keeps the focus from frame to frame."""
        if node_id not in self._made:
            self._made[node_id] = _Link(node_id, title, note, act, icon)
        return self._made[node_id]
