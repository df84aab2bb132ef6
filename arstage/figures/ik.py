"""Inverse kinematics for a limb of two bones."""

import math

import numpy as np

from arstage.base.arrays import Floats


def bend_leg(hip: Floats, ankle: Floats, forward: Floats, thigh_m: float, shin_m: float) -> Floats:
    """The stage rotations (2, 3, 3) of thigh and shin that put the ankle there, with the knee toward `forward`.

    Both bones hang along their own -z and hinge about their own x. A leg that cannot reach points straight at it.
    """
    up = hip - ankle
    reach = math.sqrt(up @ up)
    up = up / reach
    back = up * (forward @ up) - forward
    back /= math.sqrt(back @ back)
    hinge = (back[1] * up[2] - back[2] * up[1], back[2] * up[0] - back[0] * up[2], back[0] * up[1] - back[1] * up[0])
    at_hip, at_ankle = -_angle_opposite(shin_m, thigh_m, reach), _angle_opposite(thigh_m, shin_m, reach)
    bends = [((1, 0, 0), (0, math.cos(a), -math.sin(a)), (0, math.sin(a), math.cos(a))) for a in (at_hip, at_ankle)]
    return np.array([hinge, back, up]).T @ np.array(bends)


def _angle_opposite(side: float, one: float, other: float) -> float:
    return math.acos(min(max((one * one + other * other - side * side) / (2 * one * other), -1), 1))
