"""Cameras in a glTF scene. They are pinholes with the axis in the middle of the picture, and cannot zoom."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from arstage.exports.gltf import keys
from arstage.exports.gltf.document import GLTF_FROM_STAGE, Document, in_gltf, quaternions
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

_NEAR_M, _FAR_M = 0.1, 5000.0
_PLACE_M, _TURN_DEG = 0.0002, 0.002  # hundredths of a pixel
_FLIPPED = np.diag([1.0, -1, -1])  # OpenCV's camera looks along z with y down, and glTF's along -z with y up


@dataclass(frozen=True)
class Filming:
    """One camera, and where it is through the file's time."""

    name: str
    lens: Lens
    times_s: Sequence[float]  # rising
    poses: Sequence[Pose]  # camera_from_stage
    cuts_s: Sequence[float] = ()  # when the picture cuts to it, if there are several


def add_camera(document: Document, filming: Filming) -> None:
    lens, times_s = filming.lens, np.array(filming.times_s, float)
    across, down = lens.width / lens.focal[0], lens.height / lens.focal[1]
    perspective = {"yfov": 2 * math.atan(down / 2), "aspectRatio": across / down, "znear": _NEAR_M, "zfar": _FAR_M}
    camera = document.add("cameras", name=filming.name, type="perspective", perspective=perspective)
    extras = {
        "picture_px": [lens.width, lens.height],
        "focal_px": list(lens.focal),
        "centre_px": list(lens.centre),
        "distortion": list(lens.distortion),
    } | ({"cuts_s": list(filming.cuts_s)} if filming.cuts_s else {})
    node = document.add("nodes", name=filming.name, camera=camera, extras=extras)
    turns = quaternions(np.array([pose.rotation.T for pose in filming.poses]) @ _FLIPPED @ GLTF_FROM_STAGE)
    keys.key_places(document, node, times_s, in_gltf([pose.eye for pose in filming.poses]), _PLACE_M)
    keys.key_turns(document, node, times_s, turns, _TURN_DEG)


def lens_remark(lens: Lens) -> str:
    """What glTF loses of a real lens, if that is over a pixel."""
    middle = np.array([lens.width - 1, lens.height - 1]) / 2
    pixels = np.reshape([(x, y) for x in (0, 1, 2) for y in (0, 1, 2)], (-1, 2)) * middle
    bent_px = np.linalg.norm(lens.rays(pixels)[:, :2] * lens.focal + lens.centre - pixels, axis=1).max()
    x, y = (middle - lens.centre) / lens.height  # Blender fits a glTF camera to the picture's height
    shift = f" To match the picture in Blender, set the camera's Shift X to {x:.4f} and Y to {-y:.4f}."
    bend = f" glTF has no lens distortion, which here is {bent_px:.0f} px at the picture's edge."
    return shift * (math.dist(middle, lens.centre) > 1) + bend * bool(bent_px > 1)
