"""Rotations as (frames, 3, 3) matrices, whose columns are a segment's x, y and z. Angles are degrees."""

import numpy as np
import scipy  # its parts are slow to load, and load on first use
from numpy.typing import ArrayLike

from arstage.base.arrays import Floats

LEFT, BACK, UP = np.eye(3)


def dot(one: Floats, other: Floats) -> Floats:
    return np.sum(one * other, axis=-1)


def unit(vectors: Floats) -> Floats:
    """Zero stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30)


def applied(turns: Floats, vectors: Floats) -> Floats:
    return (turns @ vectors[..., None])[..., 0]


def seen_from(turns: Floats, vectors: Floats) -> Floats:
    return applied(turns.mT, vectors)


def usual(directions: Floats) -> Floats:
    """One direction for all the frames, which a few wild ones do not move."""
    return unit(np.median(directions, axis=0))


def about(axis: Floats, degrees: Floats) -> Floats:
    return scipy.spatial.transform.Rotation.from_rotvec(degrees[..., None] * axis, degrees=True).as_matrix()


def axes_from(z: Floats, near_x: Floats) -> Floats:
    """The frame with that z, whose x is as near as can be to the one given."""
    z = unit(z + 1e-12 * UP)
    y = unit(np.cross(z, near_x + np.array([1e-9, 2e-10, 1e-10])))  # any frame will do where the two are parallel
    return np.stack([np.cross(y, z), y, np.broadcast_to(z, y.shape)], axis=-1)


def swing_to(z: Floats) -> Floats:
    """The shortest turn that takes the z axis to that direction, as degrees about x and y."""
    level = unit(np.stack([-z[..., 1], z[..., 0]], axis=-1))
    return level * np.degrees(np.arctan2(np.hypot(z[..., 0], z[..., 1]), z[..., 2]))[..., None]


def swung(swing: Floats) -> Floats:
    return scipy.spatial.transform.Rotation.from_rotvec(swing[..., :2] @ np.eye(2, 3), degrees=True).as_matrix()


def from_angles(angles: Floats) -> Floats:
    """A joint's rotation from its swing about x and y and its twist about z, as `joints.joint_rotation` makes it."""
    return swung(angles) @ about(UP, angles[..., 2])


def to_angles(turns: Floats) -> Floats:
    swing = swing_to(turns[..., 2])
    return np.column_stack([swing, twist_of(swung(swing).mT @ turns)])


def twist_of(turns: Floats) -> Floats:
    """The turn about z that comes nearest."""
    return np.degrees(np.arctan2(turns[..., 1, 0] - turns[..., 0, 1], turns[..., 0, 0] + turns[..., 1, 1]))


def heading_of(direction: Floats) -> Floats:
    """From x toward y."""
    return np.degrees(np.arctan2(direction[..., 1], direction[..., 0]))


def part_way(start: Floats, end: Floats, share: float) -> Floats:
    if share == 0:
        return start
    return (
        start
        @ scipy.spatial.transform.Rotation.from_rotvec(
            share * scipy.spatial.transform.Rotation.from_matrix(start.mT @ end).as_rotvec()
        ).as_matrix()
    )


def short_turns(degrees: Floats) -> Floats:
    return (degrees + 180) % 360 - 180


def eased(values: ArrayLike, start: float, end: float) -> Floats:
    """0 at `start` and 1 at `end`, at rest at both."""
    share = np.clip((np.asarray(values) - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)
