"""Looks for a piece at every place and turn on the floor and its platforms, where the picture has changed."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.registration.footing import Floor
from arstage.registration.look import Look
from arstage.registration.piece_fit import Body, Fit, Unhidden, fitted
from arstage.stage.stance import Stance

_WIDTH, _STEP_PX, _MOST_PLACES = 640, 2, 4000  # of the picture that is searched, and between places in it
_TURNS, _POINTS, _DIRECTIONS = 48, 48, 8
_FULL_EDGE, _OLD_EDGE = 28.0, 0.35  # Sobel's answer that counts in full, and the worth of an edge that was there before
_ROUGH, _FINE = 20, 5  # candidates
_AS_GOOD, _WORTH_POLISHING = 0.9, 0.3  # of the best support, and support
_NUDGE = 0.005  # of the picture's width


def search(look: Look, body: Body, was: Stance, changed: Picture, floor: Floor, unhidden: Unhidden) -> list[Fit]:
    """Best first. `changed` is from `Look.changes_since`. One that looks the same turned round is turned least."""
    places = _places(look, body, was, changed, floor)
    starts = [was, *(_likeliest(look, body, places, changed) if len(places) else ())]
    rough = _ranked([fitted(look, body, start, unhidden, (1, 1)) for start in starts])
    fits = _ranked([fitted(look, body, fit.stance, unhidden, (0, 0)) for fit in rough[:_FINE]])
    if not fits or fits[0].support < _WORTH_POLISHING:
        return fits
    return [_least_turned(look, body, polished(look, body, fits[0], unhidden), was, unhidden), *fits[1:]]


def polished(look: Look, body: Body, fit: Fit, unhidden: Unhidden) -> Fit:
    """A sofa fits fairly well when it is out by an arm's width, so try it a little way off in each direction."""
    stance = fit.stance
    step_m = _NUDGE * math.dist(look.pose.eye, stance.place) * look.lens.width / look.lens.focal[0]
    shifts = [(times * step_m * stance.axes()[:, axis]) for axis in (0, 1) for times in (-3, -2, -1, 1, 2, 3)]
    starts = [Stance.of(stance.place + shift, stance.size, stance.turn_deg) for shift in shifts]
    best = _ranked([fit, *(fitted(look, body, start, unhidden, (0, 0)) for start in starts)])[0]
    return _ranked([best, fitted(look, body, best.stance, unhidden, (0, 0))])[0]


def _ranked(fits: Sequence[Fit | None]) -> list[Fit]:
    return sorted(filter(None, fits), key=lambda fit: -fit.support)


def _least_turned(look: Look, body: Body, best: Fit, was: Stance, unhidden: Unhidden) -> Fit:
    def turned_deg(turn_deg: float) -> float:
        return abs(math.remainder(turn_deg - was.turn_deg, 360))

    turns = [was.turn_deg, *(best.stance.turn_deg + quarter for quarter in (90, 180, 270))]
    for turn_deg in sorted(turns, key=turned_deg):
        if turned_deg(turn_deg) < turned_deg(best.stance.turn_deg) - 20:
            fit = fitted(look, body, Stance.of(best.stance.place, was.size, turn_deg), unhidden, (0, 0))
            if fit and fit.support > _AS_GOOD * best.support:
                return fit
    return best


def _places(look: Look, body: Body, was: Stance, changed: Picture, floor: Floor) -> Floats:
    """(N, 3): where it could stand with its middle among the changes."""
    scale, size = _WIDTH / _STEP_PX / look.lens.width, changed.shape[1::-1]
    px_per_m = look.lens.focal[0] / math.dist(look.pose.eye, was.place) * size[0] / look.lens.width
    window = [max(round(side * px_per_m), 3) for side in (1.5 * body.radius_m, body.size[2] + 0.3 * body.radius_m)]
    density = cv2.blur(changed.astype(np.float32), window)
    density = cv2.resize(density, (round(scale * look.lens.width), round(scale * look.lens.height)))
    rows, columns = np.nonzero(density > 0.08)
    rays, eye = look.rays((np.column_stack([columns, rows]) + 0.5) / scale - 0.5), look.pose.eye
    lift_m, places = floor.lift_m(was), []
    for height in floor.heights:
        reach = (height + lift_m + body.size[2] / 2 - eye[2]) / (rays[:, 2] + 1e-12)
        flat = eye[:2] + rays[:, :2] * reach[:, None]
        is_on = (reach > 0) & (floor.height_at(flat) == height)
        places.append(np.column_stack([flat[is_on], np.full(is_on.sum(), height + lift_m)]))
    return np.random.default_rng(0).permutation(np.concatenate(places))[:_MOST_PLACES]


def _likeliest(look: Look, body: Body, places: Floats, changed: Picture) -> list[Stance]:
    """Turns are counted from the line of sight, so that one set of edges serves for a turn at every place."""
    maps, scale = _edge_maps(look, changed), _WIDTH / look.lens.width
    sights = places - look.pose.eye
    bearings = np.arctan2(sights[:, 1], sights[:, 0]) - np.pi / 2
    cos, sin, zero = np.cos(bearings), np.sin(bearings), np.zeros(len(places))
    axes = np.array([(cos, -sin, zero), (sin, cos, zero), (zero, zero, zero + 1)]).transpose(2, 0, 1)
    # Each place has a 3×4 projection of its own, which takes in the lens's distortion there.
    pixels, jacobians = look.camera.project(places)
    pixels = (pixels + 0.5) * scale - 0.5
    slopes = scale * jacobians[..., 3:6] @ look.pose.rotation @ axes
    deeper = np.column_stack([look.pose.rotation[2] @ axes / look.pose.apply(places)[:, 2:], zero + 1])
    across, down = (np.column_stack([slopes[:, axis], zero]) + pixels[:, axis, None] * deeper for axis in (0, 1))
    projections = np.array([across, down, deeper], np.float32)
    eye = -np.median((sights[:, None] @ axes)[:, 0], axis=0)
    slope, height = np.median(slopes, axis=0), len(maps) // _DIRECTIONS
    scores = np.zeros((_TURNS, len(places)), np.float32)
    for step in range(_TURNS):
        turn = Stance.of((0, 0, 0), body.size, 360 * step / _TURNS).axes()
        if not len(samples := body.seen_from(eye @ turn)):
            continue
        samples = samples[np.linspace(0, len(samples), _POINTS, endpoint=False).astype(int)]
        points = np.vstack([turn @ samples.points.T, np.ones(_POINTS)]).astype(np.float32)
        along_x, along_y = slope @ turn @ samples.tangents.T
        directions = np.round(np.arctan2(along_x, -along_y) / np.pi * _DIRECTIONS) % _DIRECTIONS
        xs, ys, depths = projections @ points
        rows = (ys / depths).clip(0, height - 1) + (directions * height).astype(np.float32)
        is_upright = (np.abs(along_y) > 0.5 * np.hypot(along_x, along_y)).astype(int)
        weights = 1 / np.maximum(np.bincount(is_upright), _POINTS / 5)[is_upright]
        found = cv2.remap(maps, xs / depths, rows, cv2.INTER_NEAREST)
        scores[step] = found @ (weights / weights.sum()).astype(np.float32)
    stances = []
    for _ in range(_ROUGH):
        step, at = divmod(int(scores.argmax()), len(places))
        stances.append(Stance.of(places[at], body.size, math.degrees(bearings[at]) + 360 * step / _TURNS))
        near = np.flatnonzero(
            (np.abs(pixels - pixels[at]).max(axis=1) < 2.5 * _STEP_PX) & (places[:, 2] == places[at, 2])
        )
        scores[np.ix_(np.arange(step - 1, step + 2) % _TURNS, near)] = 0
    return stances


def _edge_maps(look: Look, changed: Picture) -> Floats:
    """One below another for each direction: how near a pixel is to an edge whose normal runs that way."""
    size = _WIDTH, round(_WIDTH * look.lens.height / look.lens.width)
    grey = cv2.resize(look.pyramid.grey, size, interpolation=cv2.INTER_AREA)
    strength, angle = cv2.cartToPolar(cv2.Sobel(grey, cv2.CV_32F, 1, 0), cv2.Sobel(grey, cv2.CV_32F, 0, 1))
    is_new = cv2.resize(cv2.dilate(changed, np.ones((3, 3), np.uint8)), size).astype(np.float32)
    strength = strength / (strength + _FULL_EDGE) * (_OLD_EDGE + (1 - _OLD_EDGE) * is_new)
    steps, maps = angle * np.float32(_DIRECTIONS / np.pi), []
    steps[steps >= _DIRECTIONS] -= _DIRECTIONS
    for direction in range(_DIRECTIONS):
        off = np.abs(steps - direction)
        facing = strength * (1.5 - np.minimum(off, _DIRECTIONS - off)).clip(0, 1)
        near = cv2.GaussianBlur(cv2.dilate(facing, np.ones((3, 3), np.uint8)), (3, 3), 0)
        maps.append(near - 0.5 * cv2.blur(near, (11, 11)))  # in a pattern, some edge is always near
    return np.vstack(maps)
