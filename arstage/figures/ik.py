"""Inverse kinematics for a limb of two bones."""

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel


@kernel
def bend_leg(hip: Floats, ankle: Floats, knee_facing: float, thigh_m: float, shin_m: float) -> Floats:
    """The stage rotations (2, 3, 3) of thigh and shin that put the ankle there, with the knee facing that way.

    Both bones hang along their own -z and hinge about their own x. A leg that cannot reach points straight at it.
    """
    up, reach = _unit(hip[0] - ankle[0], hip[1] - ankle[1], hip[2] - ankle[2])
    hinge, _ = _unit(*_cross((-np.sin(knee_facing), np.cos(knee_facing), 0.0), up))
    back = _cross(up, hinge)
    rotations = np.empty((2, 3, 3))
    for bone, bend in enumerate((-_angle_opposite(shin_m, thigh_m, reach), _angle_opposite(thigh_m, shin_m, reach))):
        for axis in range(3):
            rotations[bone, axis, 0] = hinge[axis]
            rotations[bone, axis, 1] = back[axis] * np.cos(bend) + up[axis] * np.sin(bend)
            rotations[bone, axis, 2] = up[axis] * np.cos(bend) - back[axis] * np.sin(bend)
    return rotations


@kernel
def _unit(x: float, y: float, z: float) -> tuple[tuple[float, float, float], float]:
    length = np.sqrt(x * x + y * y + z * z)
    return (x / length, y / length, z / length), length


@kernel
def _cross(a: tuple[float, float, float], b: tuple[float, float, float]) -> tuple[float, float, float]:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@kernel
def _angle_opposite(side: float, one: float, other: float) -> float:
    return np.arccos(min(max((one * one + other * other - side * side) / (2 * one * other), -1.0), 1.0))
