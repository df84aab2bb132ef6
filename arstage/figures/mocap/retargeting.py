"""From a BVH file to a phrase for the standard figure, which starts at the origin facing the audience."""

from pathlib import Path, PurePath

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats
from arstage.base.files import read_text
from arstage.figures.mocap.anatomy import find_anatomy, midway
from arstage.figures.mocap.angles import Angles
from arstage.figures.mocap.arms import turn_arm
from arstage.figures.mocap.footing import plant_feet
from arstage.figures.mocap.legs import turn_leg
from arstage.figures.mocap.parsing import parse_capture
from arstage.figures.mocap.rotations import UP, about
from arstage.figures.mocap.take import Take, make_take
from arstage.figures.mocap.trunk import turn_pelvis, turn_spine
from arstage.figures.motion.phrase import Key, Phrase
from arstage.figures.rig.skeleton import SEGMENTS, SIDES, STANDARD_JOINTS, STANDARD_OFFSETS

LARGEST_MB = 200  # an hour that this program exports is about 60
_FACING_SMOOTHED_S = 0.25  # enough to leave out the swing of the hips in a walk


def read_bvh(path: Path | str) -> Phrase:
    return parse_bvh(read_text(Path(path), "BVH file", LARGEST_MB), Path(path).name)


def parse_bvh(text: str, name: str) -> Phrase:
    """`name` is the file's, for messages. The phrase is named by its stem."""
    capture = parse_capture(text, name)
    take = make_take(capture, find_anatomy(capture))
    tracks = _tracks(take)
    rows = np.column_stack(list(tracks.values()))
    keys = (
        Key(time_s, dict(zip(tracks, row.tolist(), strict=True)))
        for time_s, row in zip(take.times_s.tolist(), rows, strict=True)
    )
    # Monotone curves overshoot neither a joint's limit nor a planted foot's place.
    return Phrase(PurePath(name).stem, keys, "monotone")


def _tracks(take: Take) -> dict[str, Floats]:
    angles = Angles(take.step_s)
    pelvis, heading = turn_pelvis(take, angles)
    chest = turn_spine(take, angles, pelvis)
    for side in range(2):
        turn_arm(take, angles, side, chest)
    hips = midway(take.places, take.anatomy.legs, 0)
    floor = plant_feet(take, angles, [turn_leg(take, angles, side, pelvis) for side in range(2)], pelvis, hips)

    x, y, z = (hips - pelvis[..., 2] * STANDARD_OFFSETS[SEGMENTS["left_thigh"], 2]).T
    facing = scipy.ndimage.gaussian_filter1d(heading, _FACING_SMOOTHED_S / take.step_s, mode="nearest")
    root = {"x": x, "y": y, "facing": facing, "pelvis.twist": heading - facing}
    return _from_origin(root | {"pelvis.rise": z - floor - STANDARD_JOINTS[0, 2]} | angles.tracks)


def _from_origin(tracks: dict[str, Floats]) -> dict[str, Floats]:
    start, facing = np.array([[tracks["x"][0]], [tracks["y"][0]]]), tracks["facing"][0]
    back = about(UP, -facing)[:2, :2]
    for part, heading in (("", "facing"), *((f"{side}_foot.", f"{side}_foot.heading") for side in SIDES)):
        tracks[f"{part}x"], tracks[f"{part}y"] = back @ (np.array([tracks[f"{part}x"], tracks[f"{part}y"]]) - start)
        tracks[heading] = tracks[heading] - facing - 360 * round((tracks[heading][0] - facing) / 360)
    return tracks
