"""Edits that tracing makes: a traced piece, a single model as a piece, and the ground plan that is traced over."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.errors import ArstageError
from arstage.blocking.furniture import plain_name
from arstage.show.edits import Edit
from arstage.show.layout import free_place
from arstage.show.piece_edits import add_parts, change_parts, found
from arstage.show.sets import GroundPlan, SetPiece
from arstage.show.show import Show, add_array, asset_name
from arstage.stage.mesh import Mesh
from arstage.stage.shapes import CATALOGUE, Shape
from arstage.stage.stage import Piece
from arstage.stage.stance import Stance

_Z_FROM_Y_UP = np.array([(1.0, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0)])
_UNITS = {"metres": 1.0, "centimetres": 0.01, "millimetres": 0.001}
_USUAL_M, _LIKELY_M = 1.3, (0.15, 8.0)  # a piece's longest side
_LARGEST_PLAN_PX, _NARROWEST_PLAN_PX = 2000, 20


def add_traced(show: Show, scene: int, shape: Shape, stance: Stance, name: str = "") -> Show:
    """The model has it, so it is not drawn. It becomes the set's last piece."""
    piece = SetPiece(id="", name=name or CATALOGUE[shape.kind].name, shape=shape, stance=stance)
    return add_parts(show, scene, [piece], False)


def add_model(show: Show, scene: int, file_name: str, parts: Sequence[Piece]) -> Edit:
    """A file's objects as one piece, where there is room. It is drawn until the director says that the model has it."""
    path, mesh = PurePath(file_name), Mesh.joined([part.mesh for part in parts])
    if path.suffix.lower() != ".stl":
        mesh = mesh.transformed(_Z_FROM_Y_UP)
    longest = float(np.ptp(mesh.bounds, axis=0).max())
    units = min(_UNITS, key=lambda name: abs(math.log(longest * _UNITS[name] / _USUAL_M)))
    factor, reading = _UNITS[units], f"It was read as {units}"
    if not _LIKELY_M[0] <= longest * factor <= _LIKELY_M[1]:
        factor, reading = _USUAL_M / longest, "Its units are unknown, so it was given a usual size"
    mesh = Mesh((mesh.vertices - mesh.bounds.mean(axis=0)) * factor, mesh.faces)
    own = Stance.round(mesh.vertices)
    stance = Stance.of((*free_place(show, scene, own.size), 0), own.size, own.turn_deg)
    name = " ".join(plain_name(path.stem).split()[:4])[:40].strip() or "piece"
    piece = SetPiece(id="", name=name, stance=stance, virtual=True, own_file=path.name)
    show, piece = _with_mesh(show, piece, mesh)
    width, depth, height = own.size
    remark = f"{reading}: {width:.2f} m wide, {depth:.2f} m deep and {height:.2f} m high. Change its size if need be."
    return Edit(add_parts(show, scene, [piece], False), (remark,))


def tip_model(show: Show, scene: int, piece: str) -> Show:
    """A quarter turn about its width, for a model that came in lying down."""
    thing = found(show, scene, piece)
    if len(thing.parts) > 1 or not thing.parts[0].own_file:
        raise ArstageError(f"The {thing.name} did not come from a model file of its own.")
    width, depth, height = thing.stance.size
    stance = Stance.of(thing.stance.place, (width, height, depth), thing.stance.turn_deg)
    show, tipped = _with_mesh(show, thing.parts[0], show.mesh_of(thing.parts[0]).transformed(_Z_FROM_Y_UP))
    return change_parts(show, scene, thing, lambda _: tipped.changed(stance=stance))


def _with_mesh(show: Show, piece: SetPiece, mesh: Mesh) -> tuple[Show, SetPiece]:
    assets = dict(show.assets)
    vertices = add_array(assets, np.ascontiguousarray(mesh.vertices, "<f8"))
    faces = add_array(assets, np.ascontiguousarray(mesh.faces, "<i4"))
    return replace(show, assets=assets), piece.changed(vertices=vertices, faces=faces)


def small_plan(picture: Picture) -> Picture:
    """At the size that a show keeps."""
    factor = _LARGEST_PLAN_PX / max(picture.shape)
    size = [max(round(side * factor), 1) for side in picture.shape[1::-1]]
    return picture if factor >= 1 else cv2.resize(picture, size, interpolation=cv2.INTER_AREA)


def lay_plan(show: Show, picture: Picture, left: Floats, right: Floats) -> Show:
    """`left` and `right` are the pixels of the floor's front corners, as the audience sees them."""
    if math.dist(left, right) < _NARROWEST_PLAN_PX:
        raise ArstageError("Those two corners are too close together. Click the two ends of the floor's front edge.")
    data, show = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 88))[1].tobytes(), take_plan_up(show)
    plan = GroundPlan(picture=asset_name(data), front_corners=(left.tolist(), right.tolist()))
    return Show(show.document.changed(ground_plan=plan), {**show.assets, plan.picture: data})


def take_plan_up(show: Show) -> Show:
    old = show.document.ground_plan
    assets = {name: data for name, data in show.assets.items() if not old or name != old.picture}
    return Show(show.document.changed(ground_plan=None), assets)


def plan_picture(show: Show) -> Picture | None:
    """None too if it cannot be read: a show works without it."""
    data = (plan := show.document.ground_plan) and show.assets.get(plan.picture)
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR) if data else None


def plan_on_stage(plan: GroundPlan, width_m: float, pixels: Floats) -> Floats:
    """Points (..., 3) on a floor of that width, for pixels (..., 2) of the plan."""
    left, right = (complex(x, -y) for x, y in plan.front_corners)
    places = (pixels[..., 0] - 1j * pixels[..., 1] - left) / (right - left or 1) * width_m - width_m / 2
    return np.stack([places.real, places.imag, np.zeros(places.shape)], axis=-1)
