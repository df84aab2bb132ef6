"""Films of a camera carried round markers."""

from contextlib import closing
from functools import cache

import cv2
import numpy as np

from arstage.media.clip import ClipWriter
from arstage.stage.lens import Lens
from arstage.stage.markers import opencv_dictionary
from arstage.stage.pose import Pose
from tests.support.filming import floor_layout

PINHOLE = Lens((640, 360), (480.0, 480.0), (319.5, 179.5))
PLACES = (-3.5, 0.8), (3.5, 0.8), (0, 2.5), (-3, 5), (3, 5)  # with sides of 1.6 m, the front ones touch y = 0
LAYOUT = floor_layout("4X4_50", PLACES, 1.6)


def orbit(count, distance=11.0, height=7.0):
    turns = np.linspace(-0.4, 0.4, count)
    eyes = [(distance * np.sin(a), 3 - distance * np.cos(a), height + 1.2 * np.cos(9 * a)) for a in turns]
    return [Pose.looking(eye, (0, 2.8, 0.4)) for eye in eyes]


def photograph(markers, pose, dictionary="4X4_50"):
    """Of loose markers, which need not make a layout."""
    picture, side = np.full((720, 1280), 225, np.uint8), 12 * (opencv_dictionary(dictionary).markerSize + 2)
    square = np.array([(0, 0), (side, 0), (side, side), (0, side)], "f4") - 0.5
    for marker in markers:
        pattern = cv2.aruco.generateImageMarker(opencv_dictionary(dictionary), marker.id, side).clip(30, 225)
        corners = (PINHOLE.project(pose.apply(marker.corners)) + 0.5) * 2 - 0.5
        warp = cv2.getPerspectiveTransform(square, corners.astype("f4"))
        picture = np.minimum(picture, cv2.warpPerspective(pattern, warp, (1280, 720), borderValue=225))
    small = cv2.resize(picture, PINHOLE.size, interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(cv2.GaussianBlur(small, (0, 0), 0.6), cv2.COLOR_GRAY2BGR)


@cache
def carried_round(markers=LAYOUT.markers, dictionary="4X4_50"):
    return [photograph(markers, pose, dictionary) for pose in orbit(14)]


def knocked(marker_id, by):
    return tuple(
        marker.changed(corners=np.add(marker.corners, by).tolist()) if marker.id == marker_id else marker
        for marker in LAYOUT.markers
    )


def write_clip(path, pictures, rate=10):
    with closing(ClipWriter(path)) as clip:
        for number, picture in enumerate(pictures):
            clip.write(picture, number / rate)
    return path


def worst_corner_m(layout, markers):
    found = {marker.id: marker.corners for marker in layout.markers}
    return max(np.linalg.norm(np.subtract(found[marker.id], marker.corners), axis=1).max() for marker in markers)
