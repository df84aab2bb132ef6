"""The skeleton: 24 segments in flat arrays, parents first.

A figure's own frame is the stage's when it faces the audience: x to its left, y behind it, z up. In the rest pose
it stands straight with its arms hanging, and every segment's frame is parallel to that one.
"""

from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.compiled import kernel

STANDARD_HEIGHT_M = 1.75

# Each segment, its parent, and where its joint is in the rest pose of a figure of standard height.
_TRUNK = (
    ("pelvis", None, (0, 0, 0.95)),
    ("waist", "pelvis", (0, 0.01, 1.05)),
    ("ribs", "waist", (0, 0.01, 1.17)),
    ("chest", "ribs", (0, 0.01, 1.30)),
    ("neck", "chest", (0, 0.02, 1.48)),
    ("head", "neck", (0, 0.005, 1.57)),
)
_LEFT_LIMBS = (
    ("collar", "chest", (0.03, 0.01, 1.43)),
    ("upper_arm", "collar", (0.18, 0.012, 1.405)),
    ("forearm", "upper_arm", (0.222, 0.022, 1.12)),
    ("hand", "forearm", (0.245, 0.012, 0.875)),
    ("fingers", "hand", (0.25, 0.008, 0.785)),
    ("thigh", "pelvis", (0.09, 0, 0.91)),
    ("shin", "thigh", (0.09, 0, 0.49)),
    ("foot", "shin", (0.09, 0, 0.08)),
    ("toes", "foot", (0.09, -0.125, 0.0)),
)
SIDES = ("left", "right")
SIDE_SIGNS = (1, -1)
_LIMB_NAMES = {name for name, _, _ in _LEFT_LIMBS}
_ROWS = _TRUNK + tuple(
    (f"{side}_{name}", f"{side}_{parent}" if parent in _LIMB_NAMES else parent, (sign * x, y, z))
    for side, sign in zip(SIDES, SIDE_SIGNS, strict=True)
    for name, parent, (x, y, z) in _LEFT_LIMBS
)

SEGMENTS = {name: index for index, (name, _, _) in enumerate(_ROWS)}
PARENTS = np.array([SEGMENTS[parent] if parent else -1 for _, parent, _ in _ROWS])
REST_JOINTS = np.array([joint for _, _, joint in _ROWS], float)
_FROM_PARENT = REST_JOINTS - np.vstack([np.zeros(3), REST_JOINTS[PARENTS[1:]]])


@dataclass(frozen=True, eq=False)
class BodyPose:
    """A whole figure at one moment, in the stage frame."""

    rotations: Floats  # (segments, 3, 3), stage_from_segment
    joints: Floats  # (segments, 3)
    size: float  # height over the standard height
    ground: Floats  # (3,), the floor under the pelvis
    facing: float  # radians: 0 toward the audience, a quarter turn toward stage left

    def skin_matrices(self) -> Floats:
        """(segments, 3, 4): from the standard rest pose to the stage."""
        linear = self.rotations * self.size
        return np.concatenate([linear, self.joints[..., None] - linear @ REST_JOINTS[..., None]], axis=2)


@kernel
def rotations_from_angles(angles: Floats) -> Floats:
    """(N, 3) radians about x, y and z to (N, 3, 3) matrices, applied in that order."""
    rotations = np.empty((len(angles), 3, 3))
    for i in range(len(angles)):
        sx, sy, sz = np.sin(angles[i, 0]), np.sin(angles[i, 1]), np.sin(angles[i, 2])
        cx, cy, cz = np.cos(angles[i, 0]), np.cos(angles[i, 1]), np.cos(angles[i, 2])
        rows = (
            (cy * cz, sx * sy * cz - cx * sz, cx * sy * cz + sx * sz),
            (cy * sz, sx * sy * sz + cx * cz, cx * sy * sz - sx * cz),
            (-sy, sx * cy, cx * cy),
        )
        for row in range(3):
            rotations[i, row, 0], rotations[i, row, 1], rotations[i, row, 2] = rows[row]
    return rotations


@kernel
def chain_rotations(local: Floats) -> Floats:
    """From each segment's rotation on its parent to its rotation on the stage. The pelvis's parent is the stage."""
    rotations = local.copy()
    for segment in range(1, len(PARENTS)):
        for row in range(3):
            for column in range(3):
                rotations[segment, row, column] = 0.0
                for k in range(3):
                    rotations[segment, row, column] += rotations[PARENTS[segment], row, k] * local[segment, k, column]
    return rotations


@kernel
def chain_joints(rotations: Floats, pelvis: Floats, size: float) -> Floats:
    joints = np.empty((len(PARENTS), 3))
    for axis in range(3):
        joints[0, axis] = pelvis[axis]
        for segment in range(1, len(PARENTS)):
            joints[segment, axis] = joints[PARENTS[segment], axis]
            for k in range(3):
                joints[segment, axis] += rotations[PARENTS[segment], axis, k] * _FROM_PARENT[segment, k] * size
    return joints
