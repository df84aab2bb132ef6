"""A small ground plan of one beat of a blocking: where everyone is, and the apprentice's moves from there."""

import numpy as np

from arstage.app import widgets
from arstage.app.theme import INK, RULE, TEXT, legible, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import em
from arstage.base.arrays import Floats
from arstage.blocking.moves import AtCharacter, Attend, Face, Move, Toward
from arstage.desk.rule_trial import Blocking, Cue, end_of, kind_of
from arstage.figures.locomotion.footsteps import direction
from arstage.stage.stage import Stage

_MOST_EDGES, _SET = 120, "#555b69"


class BeatPlan:
    """The audience is at the bottom."""

    def __init__(self, stage: Stage) -> None:
        self._size_m = np.array([stage.width, stage.depth])
        edges = dict.fromkeys(tuple(sorted(map(tuple, ends))) for ends in stage.creases[..., :2].round(1).tolist())
        self._edges = np.reshape([ends for ends in edges if ends[0] != ends[1]][:_MOST_EDGES], (-1, 2, 2))
        self._origin, self._scale = np.zeros(2), 1.0

    def draw(self, blocking: Blocking, cue: Cue, marked: Move | None, room: tuple[float, float]) -> None:
        """`marked` is drawn strongly, and the beat's other moves faintly."""
        self._scale = float(min(room / self._size_m))
        corner, size, canvas = imgui.get_cursor_screen_pos(), self._size_m * self._scale, imgui.get_window_draw_list()
        imgui.dummy((room[0], size[1]))
        low, high = (corner.x, corner.y), (corner.x + size[0], corner.y + size[1])
        self._origin = np.array([corner.x + size[0] / 2, high[1]])
        canvas.add_rect_filled(low, high, packed(INK))
        canvas.push_clip_rect(low, high, True)
        for start, end in self._pixels(self._edges).tolist():
            canvas.add_line(start, end, packed(_SET))
        self._people(blocking, cue, marked)
        canvas.pop_clip_rect()
        canvas.add_rect(low, high, packed(RULE))

    def _people(self, blocking: Blocking, cue: Cue, marked: Move | None) -> None:
        canvas, cast, placings = imgui.get_window_draw_list(), blocking.listing.cast, blocking.placings.get(cue, {})
        at = {who: self._pixels(placing.place[:2]) for who, placing in placings.items()}
        facings = {who: placing.facing for who, placing in placings.items()}
        for move in (move for move in blocking.moves.get(cue, ()) if move.character in at):
            who, action = move.character, move.action
            ink = packed(legible(cast[who].colour), 1.0 if move is marked else 0.45)
            if end := end_of(move):
                start, at[who] = at[who], self._pixels(np.array(end))
                canvas.add_circle(start.tolist(), em(0.2), ink)
                canvas.add_line(start.tolist(), at[who].tolist(), ink, thickness=2.5 if move is marked else 1.5)
            if isinstance(action, Face) and isinstance(action.target, Toward):
                facings[who] = action.target.degrees
            elif (facing := getattr(action, "facing", None)) is not None:
                facings[who] = facing
        for looker, seen in _looks(marked):
            if looker in at and seen in at:
                canvas.add_line(at[looker].tolist(), at[seen].tolist(), packed(TEXT, 0.6))
        for who, pixel in at.items():
            ink, nose = packed(legible(cast[who].colour)), pixel + em(0.8) * direction(facings[who]) * (1, -1)
            canvas.add_line(pixel.tolist(), nose.tolist(), ink, thickness=2)
            canvas.add_circle_filled(pixel.tolist(), em(0.45), ink)
            if marked and who == marked.character:
                canvas.add_circle(pixel.tolist(), em(0.6), packed(TEXT), thickness=1.5)
            with widgets.lettering(0.7, bold=True):
                size = imgui.calc_text_size(initial := cast[who].name.split()[-1][:1])
                canvas.add_text((round(pixel[0] - size.x / 2), round(pixel[1] - size.y / 2)), packed(INK), initial)
            if imgui.is_item_hovered() and np.hypot(*(pixel - np.array(imgui.get_mouse_pos()))) < em(0.5):
                widgets.tooltip(cast[who].name)

    def _pixels(self, places: Floats) -> Floats:
        return self._origin + places * (self._scale, -self._scale)


def _looks(move: Move | None) -> list[tuple[str, str]]:
    """Who looks at whom."""
    if not move or kind_of(move) != "Looks":
        return []
    action = move.action
    target = action.thing if isinstance(action, Attend) else getattr(action, "target", None)
    seen = target.character if isinstance(target, AtCharacter) else "" if target else move.character
    return [(looker, seen) for looker in getattr(action, "lookers", (move.character,))]
