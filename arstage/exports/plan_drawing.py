"""Small ground plans for paper: the set, where everybody stands, and arrows for their moves."""

import io
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from shapely import LineString

from arstage.base.arrays import Floats
from arstage.blocking.performance import Performance
from arstage.blocking.section import LEAST_RISE_M, section
from arstage.exports.notes import Note
from arstage.exports.paper import GREY, Paper, Type, on_white
from arstage.figures.locomotion.footsteps import direction
from arstage.stage.stage import Stage

_MARGIN, _PIXELS = 0.07, 1000  # a share of the floor's longer side; and along the drawing's
_LEAST_WALK_M, _DISC_MM = 0.4, 2.3
_TONES = {0.0: 246, 0.5: 228, 1.8: 205, 2.2: 120}  # grey level by height


@dataclass(frozen=True)
class SetDrawing:
    png: bytes
    corner: Floats  # downstage right, in metres
    size_m: Floats

    @staticmethod
    def of(stage: Stage) -> "SetDrawing":
        margin_m = _MARGIN * max(stage.width, stage.depth)
        corner, size_m = np.array([-stage.width / 2, 0]) - margin_m, np.add((stage.width, stage.depth), 2 * margin_m)
        cell_m = size_m.max() / _PIXELS
        across, down = (round(side / cell_m) for side in size_m)
        heights = np.ascontiguousarray(section(stage.scenery.triangles, corner, (across, down), cell_m).T[::-1])
        picture, inset = np.full(heights.shape, 255, np.uint8), round(margin_m / cell_m)
        cv2.rectangle(picture, (inset, inset), (across - inset, down - inset), 175, 2)
        picture[inset : down - inset, across // 2][np.arange(down - 2 * inset) % 24 < 12] = 190  # the centre line
        raised = heights > LEAST_RISE_M
        picture[raised] = np.interp(heights[raised], list(_TONES), list(_TONES.values()))
        picture[cv2.morphologyEx(heights, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > LEAST_RISE_M] = 120
        return SetDrawing(cv2.imencode(".png", picture)[1].tobytes(), corner, size_m)

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        across, down = (self.size_m * min(width / self.size_m[0], height / self.size_m[1])).tolist()
        return across, down


def path_of(note: Note, performance: Performance) -> Floats | None:
    """(N, 2), if the move goes anywhere."""
    if note.character not in performance.actors or note.end_s <= note.start_s:
        return None
    times, *places = performance.actors[note.character].whereabouts.trail
    during = [note.start_s + 1e-3, *times[(times > note.start_s + 1e-3) & (times < note.end_s)], note.end_s]
    path = LineString(np.column_stack([np.interp(during, times, axis) for axis in places]))
    return np.array(path.simplify(0.03).coords) if path.length > _LEAST_WALK_M else None


def draw_plan(
    paper: Paper,
    box: tuple[float, float, float, float],
    drawing: SetDrawing,
    performance: Performance,
    times_s: Mapping[str, float],
    notes: Sequence[Note],
    initials: Mapping[str, str],
) -> None:
    """Each character as they are at their own time, with the paths of those moves. The audience is at the bottom."""
    (left, top, width, height), cast = box, performance.company.cast
    paper.pdf.image(io.BytesIO(drawing.png), left, top, width, height)
    paper.text("audience", Type(5.5, colour=GREY), left + width / 2, top + height - 1, 0.5)

    def on_page(points: Floats) -> Floats:
        shares = np.clip((points - drawing.corner) / drawing.size_m, 0.02, 0.98)  # the wings are off the drawing
        return (left, top + height) + shares * (width, -height)

    paths = [(note, on_page(path)) for note in notes if (path := path_of(note, performance)) is not None]
    labels = [(note, _arrow(paper, path, on_white(cast[note.character].colour))) for note, path in paths]
    for who in (who for who, time_s in times_s.items() if performance.company.is_on(who, time_s)):
        pose = performance.pose_at(who, times_s[who])
        place, colour = on_page(pose.ground[:2]), on_white(cast[who].colour)
        ahead, across = (direction(pose.facing + turn) * (1, -1) for turn in (0, 90))
        nose = [place + _DISC_MM * corner for corner in (1.6 * ahead, 0.75 * across, -0.75 * across)]
        paper.pen(colour, fill=colour).polygon([tuple(corner) for corner in nose], style="F")
        paper.pen("#ffffff", 0.15, colour).circle(place[0], place[1], _DISC_MM, "DF")
        name = initials[who]
        paper.text(name, Type(min(7.0, 15 / len(name)), "B", "#ffffff"), place[0], place[1] + 0.8, 0.5)
    for note, (x, y) in labels:
        kind = Type(6.5, "B", on_white(cast[note.character].colour))
        length = paper.measure(note.number, kind) + 1
        paper.pen("#ffffff").rect(x - length / 2, y - 1.3, length, 2.6, "F", True, 1)
        paper.text(note.number, kind, x, y + 0.8, 0.5)


def _arrow(paper: Paper, path: Floats, colour: str) -> tuple[float, float]:
    """It stops short of the disc at its end. Returns where its number goes."""
    line = LineString(path)
    length = max(line.length - 1.2 * _DISC_MM, 0.5 * line.length)
    points = np.array([line.interpolate(along).coords[0] for along in np.linspace(0, length, int(length) + 2)])
    paper.pen(colour, 0.35).polyline([tuple(point) for point in points])
    paper.pdf.circle(points[0, 0], points[0, 1], 0.6, "DF")
    ahead = (points[-1] - points[-2]) / max(math.dist(points[-1], points[-2]), 1e-9)
    side = np.array([-ahead[1], ahead[0]])
    head = [points[-1] + 0.5 * ahead, points[-1] - 1.4 * ahead + 0.8 * side, points[-1] - 1.4 * ahead - 0.8 * side]
    paper.pen(colour, fill=colour).polygon([tuple(corner) for corner in head], style="F")
    x, y = points[int(0.4 * len(points))] + side * 2.4 * (length < 8)
    return x, y
