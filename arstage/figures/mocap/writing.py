"""A figure's performance as a BVH file: centimetres, y up, and a T-pose at rest that faces +z."""

import math
import warnings
from collections.abc import Callable

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.figures.mocap.parsing import MOST_FRAMES
from arstage.figures.mocap.rotations import BACK, about, short_turns
from arstage.figures.rig.pose import BodyPose
from arstage.figures.rig.skeleton import CROWN, PARENTS, SEGMENTS, SIDE_SIGNS, SIDES, Skeleton

_TRUNK_NAMES = {"pelvis": "Hips", "waist": "Spine", "ribs": "Spine1", "chest": "Spine2", "neck": "Neck", "head": "Head"}
_ARM_NAMES = {
    "upper_arm": "Arm",
    "forearm": "ForeArm",
    "hand": "Hand",
    "fingers": "HandMiddle1",
    "index": "HandIndex1",
}
_LIMB_NAMES = _ARM_NAMES | {"collar": "Shoulder", "thigh": "UpLeg", "shin": "Leg", "foot": "Foot", "toes": "ToeBase"}
_NAMES = _TRUNK_NAMES | {f"{side}_{part}": side.title() + name for side in SIDES for part, name in _LIMB_NAMES.items()}
_TIPS = {"head": CROWN, "fingers": (0, 0, -0.085), "index": (0, 0, -0.085), "toes": (0, -0.07, 0)}  # standard metres
_FILE_FROM_STAGE = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])
_CM = 100


def bvh_text(pose_at: Callable[[float], BodyPose], seconds: float, rate: float = 30) -> str:
    """Frames from 0 to `seconds`, `rate` a second. The stage's origin is the file's."""
    if not (rate > 0 and seconds >= 0 and seconds * rate < MOST_FRAMES):
        raise ArstageError(
            f"A BVH file cannot hold {seconds:g} seconds at {rate:g} frames a second. "
            f"Choose a rate above 0 and a length that come to under {MOST_FRAMES:,} frames."
        )
    frames = math.floor(seconds * rate + 1e-6) + 1
    turns, hips = np.empty((len(SEGMENTS), frames, 3, 3)), np.empty((frames, 3))
    for frame in range(frames):
        pose = pose_at(frame / rate)
        turns[:, frame], hips[frame] = pose.rotations, pose.joints[0]

    rest = np.array([_FILE_FROM_STAGE @ _in_t_pose(name) for name in SEGMENTS])  # each one's axes in the file
    columns = [_CM * hips @ _FILE_FROM_STAGE.T]
    for segment in _depth_first(0):
        parent = PARENTS[segment]
        above = rest[parent] @ turns[parent].mT if segment else _FILE_FROM_STAGE
        columns.append(_euler_channels(above @ turns[segment] @ rest[segment].T))
    motion = np.hstack(columns).round(3) + 0.0  # adding zero turns -0 into 0
    row = " ".join(["%.3f"] * motion.shape[1])
    header = ["HIERARCHY", *_joint_lines(pose.skeleton, rest, 0), "MOTION", f"Frames: {frames}"]
    return "\n".join([*header, f"Frame Time: {1 / rate:.8f}", *(row % tuple(frame.tolist()) for frame in motion), ""])


def _children(segment: int) -> list[int]:
    return [child for child, parent in enumerate(PARENTS) if parent == segment]


def _depth_first(segment: int) -> list[int]:
    return [segment, *(below for child in _children(segment) for below in _depth_first(child))]


def _in_t_pose(segment: str) -> Floats:
    side, _, part = segment.partition("_")
    return about(BACK, np.array(-90.0 * SIDE_SIGNS[SIDES.index(side)])) if part in _ARM_NAMES else np.eye(3)


def _joint_lines(skeleton: Skeleton, rest: Floats, segment: int) -> list[str]:
    name, channels = list(SEGMENTS)[segment], "Zrotation Xrotation Yrotation"
    if segment:
        inside = [_offset(rest[PARENTS[segment]] @ skeleton.offsets[segment]), f"CHANNELS 3 {channels}"]
    else:
        inside = [_offset(np.zeros(3)), f"CHANNELS 6 Xposition Yposition Zposition {channels}"]
    for child in _children(segment):
        inside += _joint_lines(skeleton, rest, child)
    if tip := _TIPS.get(name.split("_")[-1]):
        inside += _block("End Site", [_offset(rest[segment] @ (skeleton.scales[segment] * tip))])
    return _block(f"{'JOINT' if segment else 'ROOT'} {_NAMES[name]}", inside)


def _block(title: str, lines: list[str]) -> list[str]:
    return [title, "{", *(f"\t{line}" for line in lines), "}"]


def _offset(metres: Floats) -> str:
    return "OFFSET " + " ".join(f"{value:.4f}" for value in (_CM * metres).round(4) + 0.0)


def _euler_channels(turns: Floats) -> Floats:
    """Every rotation has two sets of angles. Each frame takes the one nearer the last, and runs on past 180."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # in gimbal lock the angles are still right
        angles = scipy.spatial.transform.Rotation.from_matrix(turns).as_euler("ZXY", degrees=True)
    others = angles * (1, -1, 1) + 180
    straight_on, across = (np.abs(short_turns(after[1:] - angles[:-1])).sum(axis=1) for after in (angles, others))
    swapped = np.cumsum(np.r_[False, across < straight_on]) % 2 == 1
    return np.unwrap(np.where(swapped[:, None], others, angles), period=360, axis=0)
