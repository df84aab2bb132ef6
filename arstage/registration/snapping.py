"""Snaps a traced piece to the edges of one picture or several.

The clicks say roughly where the box is. Each edge of it that shows gets a table of how much the picture looks like an
edge along every nearby line. The box that suits clicks and tables best is found by sampling, since a floorboard or a
shadow beside the true edge would trap a descent.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.registration.sketch import Look, Pin
from arstage.stage.edges import Edges
from arstage.stage.mesh import Mesh
from arstage.stage.raycast import RayCaster
from arstage.stage.shapes import Shape
from arstage.stage.stance import Stance

_CLICK_PX = 2.0  # how well people click, in a picture 1280 wide
_REACH_PX, _STEP_PX = 9.0, 0.5
_OFFSETS = np.arange(-_REACH_PX, _REACH_PX + 0.01, _STEP_PX)
_STEP_FILTER = np.array([-1, -2, 0, 2, 1]) / 3
_SAMPLES, _SHORTEST_PX, _LONG_PX = 24, 4.0, 40.0
_FAINTEST = 0.8  # grey levels across an edge that count for little even where nothing else is near
_STANDS_OUT = 3.0  # times the clutter: an edge that is no stronger has half its say
_GAMMA, _DARKEST = 2.2, 0.005  # a camera's tone curve, and a share of white that is lost in noise
_EDGE_WEIGHT = 2.0  # against the clicks, in units of log likelihood
_VIEWS_THAT_COUNT = 4  # further ones share the same errors of lens and pose
_TRIES, _ROUNDS = 1500, 14


@dataclass(frozen=True, eq=False)
class _Table:
    scores: Floats  # by the offset of the edge's two ends
    slopes: Floats  # (2, 6): those offsets, in steps, for a change of the box


def snapped(
    shape: Shape, stance: Stance, pins: Sequence[Pin], looks: Sequence[Look], others: RayCaster | None = None
) -> Stance:
    """`others` is the rest of the set, which may hide some edges."""
    box, information = _from_clicks(shape, stance, pins)
    stance = _stance(box, stance)
    tables = [table for look in looks for table in _tables(shape, stance, look, others)]
    if not tables:
        return stance
    weight, random = min(1, _VIEWS_THAT_COUNT / len(looks)), np.random.default_rng(0)
    spread = np.linalg.cholesky(np.linalg.inv(information))
    tries = 1.5 * random.standard_normal((3 * _TRIES, 6))  # in standard deviations of what the clicks say
    for number in range(_ROUNDS):
        changes = tries @ spread.T
        merit = weight * sum(_scores(table, changes) for table in tables) - (tries**2).sum(axis=1) / 2
        best = tries[np.argsort(-merit)[: round(200 * 0.8**number)]]
        parent, one, other = best[random.integers(len(best), size=(3, _TRIES))]
        # Steps between good boxes follow the ridges along which depth trades against height.
        tries = np.vstack([best, parent + random.uniform(0, 0.8, (_TRIES, 1)) * (one - other)])
    return _stance(box + spread @ best[0], stance)


def _box(stance: Stance) -> Floats:
    """x, y, turn in radians, width, depth and height."""
    return np.array([*stance.place[:2], np.radians(stance.turn_deg), *stance.size])


def _stance(box: Floats, like: Stance) -> Stance:
    return Stance.of((*box[:2], like.place[2]), box[3:], float(np.degrees(box[2])))


def _seen(box: Floats, base_m: float, shares: Floats, look: Look) -> tuple[Floats, Floats]:
    """Pixels (N, 2) of points of the unit box, and their slopes (N, 2, 6)."""
    boxes = (box + 1e-4 * np.vstack([np.zeros(6), np.eye(6)]))[:, None]
    across, back, up = np.moveaxis(shares * boxes[..., 3:], -1, 0)
    cos, sin = np.cos(boxes[..., 2]), np.sin(boxes[..., 2])
    x, y = boxes[..., 0] + cos * across - sin * back, boxes[..., 1] + sin * across + cos * back
    pixels = look.pixels(np.stack([x, y, base_m + up], axis=-1))
    return pixels[0], np.moveaxis(pixels[1:] - pixels[0], 0, -1) / 1e-4


def _coarseness(look: Look) -> float:
    """A large picture is shown, and so clicked, no more finely than one 1280 wide."""
    return max(1.0, max(look.lens.width, look.lens.height) / 1280)


def _from_clicks(shape: Shape, stance: Stance, pins: Sequence[Pin]) -> tuple[Floats, Floats]:
    """The box that fits the clicks best, and the inverse of its covariance."""
    start = box = _box(stance)
    held = np.eye(6)  # what no click says stays within a metre, or a radian
    if shape.kind == "cylinder":
        held = np.vstack([held, 1e3 * held[2], 1e3 * (held[3] - held[4])])
    elif shape.kind in ("wall", "doorway"):
        held[4, 4] = 30
    for _ in range(3):
        rows, misses = [held], [held @ (start - box)]
        for pin in pins:
            pixels, slopes = _seen(box, stance.place[2], pin.share[None], pin.look)
            weighted = pin.directions / (_CLICK_PX * _coarseness(pin.look))
            rows.append(weighted @ slopes[0])
            misses.append(weighted @ (pin.pixel - pixels[0]))
        design = np.vstack(rows)
        box = box + np.linalg.lstsq(design, np.concatenate(misses))[0]
    return box, design.T @ design


def _outline(shape: Shape, stance: Stance, mesh: Mesh, eye: Floats) -> Floats:
    """(N, 2, 3) in the unit box. The catalogue's arms, legs and seats are guesses, so only the box's edges count."""
    edges = Edges.of([mesh])
    shares = (edges.ends - stance.place) @ stance.axes() / stance.size
    if shape.kind == "cylinder":
        facing = np.einsum("nfk,nk->nf", edges.normals, eye - edges.ends[:, 0])
        return shares[edges.is_crease | (facing.prod(axis=1) < 0)]
    on_a_face = (np.abs(np.abs(shares - (0, 0, 0.5)) - 0.5) < 1e-4).all(axis=1) & (np.ptp(shares, axis=1) < 1e-4)
    return shares[on_a_face.sum(axis=1) == 2]


def _tables(shape: Shape, stance: Stance, look: Look, others: RayCaster | None) -> Iterator[_Table]:
    if look.picture is None:
        return
    mesh, eye, size = shape.mesh(stance), look.pose.eye, _coarseness(look)
    itself, along = RayCaster(mesh), np.linspace(0.06, 0.94, _SAMPLES)
    for ends in _outline(shape, stance, mesh, eye):
        shares = ends[0] + along[:, None] * (ends[1] - ends[0])
        points = stance.at(shares)
        shows = look.lens.sees(look.pose.apply(points)) & itself.visible(eye, points)
        if others:
            shows &= others.cast(eye, points - eye, 0.985)[1] < 0
        pixels, slopes = _seen(_box(stance), stance.place[2], shares, look)
        length = float(np.linalg.norm(pixels[-1] - pixels[0]))
        if shows.sum() < _SAMPLES / 4 or (shown_px := length * shows.mean() / size) < _SHORTEST_PX:
            continue
        normal = (pixels[-1] - pixels[0])[::-1] * (-1, 1) / length
        contrast = _contrast(look.picture, pixels[shows], np.linspace(0, 1, _SAMPLES)[shows], size * normal)
        clutter = _FAINTEST + float(np.median(contrast))
        # Where two faces are lit alike there is no edge, and the best line near it is only grain.
        belief = contrast.max() ** 2 / (contrast.max() ** 2 + (_STANDS_OUT * clutter) ** 2)
        scores = _EDGE_WEIGHT * belief * min(shown_px / _LONG_PX, 1) * np.log1p((contrast / clutter) ** 2)
        yield _Table(scores.astype("f4"), normal @ slopes[[0, -1]] / (size * _STEP_PX))


def _contrast(picture: Picture, pixels: Floats, along: Floats, normal: Floats) -> Floats:
    """The change of colour across each line near an edge. It keeps its sign along the line, so that grain cancels."""
    margin = len(_STEP_FILTER) // 2
    offsets = _STEP_PX * np.arange(-margin, len(_OFFSETS) + margin) - _REACH_PX
    places = (pixels[:, None] + offsets[:, None] * normal).astype("f4")
    low = np.maximum(places.min(axis=(0, 1)).astype(int) - 2, 0)
    right, bottom = places.max(axis=(0, 1)).astype(int) + 3
    # A lens blurs light, not grey levels. In levels a blurred edge lies toward its dark side, and pale pieces swell.
    patch = (picture[low[1] : bottom, low[0] : right].astype("f4") / 255) ** _GAMMA
    strip = cv2.remap(patch, (places - low).astype("f4"), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    steps = cv2.filter2D(strip, -1, _STEP_FILTER[None])[:, margin:-margin]
    steps *= 255 / _GAMMA * (np.median(strip, axis=(0, 1)) + _DARKEST) ** (1 / _GAMMA - 1)  # in levels again
    count = len(_OFFSETS)
    first, last = np.meshgrid(np.arange(count), np.arange(count), indexing="ij")
    columns = (first.reshape(-1, 1) * (1 - along) + last.reshape(-1, 1) * along).astype("f4")
    rows = np.broadcast_to(np.arange(len(along), dtype="f4"), columns.shape).copy()
    lines = cv2.remap(steps, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    ranked, ends = np.sort(lines.reshape(count * count, len(along), -1), axis=1), len(along) // 4
    typical = ranked[:, ends : len(along) - ends].mean(axis=1)  # the middle half: a prop may hide part of the edge
    return np.sqrt((typical**2).mean(axis=1)).reshape(count, count)


def _scores(table: _Table, changes: Floats) -> Floats:
    places = (changes @ table.slopes[::-1].T + len(_OFFSETS) // 2).astype("f4")
    return cv2.remap(table.scores, places[None], None, cv2.INTER_LINEAR)[0]
