"""Pictures with known poses, and the measure of a pose's error."""

from contextlib import closing

import av
import cv2
import numpy as np

from arstage.demo.webcam import ModelCamera
from arstage.stage.markers import Marker, MarkerLayout, opencv_dictionary
from arstage.stage.stage import Stage

PROBES = Stage(11, 7).acting_space()


def film(lens, poses, markers=True):
    with closing(ModelCamera(markers=markers)) as camera:
        return [camera.photograph(lens, pose) for pose in poses]


def overlay_offsets(fix, lens, pose, probes=PROBES):
    """Where feet and heads in view are drawn, less where they belong, in pixels."""
    probes = probes[lens.sees(pose.apply(probes))]
    return fix.lens.project(fix.pose.apply(probes)) - lens.project(pose.apply(probes))


def overlay_error(fix, lens, pose, probes=PROBES):
    return np.linalg.norm(overlay_offsets(fix, lens, pose, probes), axis=1).mean()


def floor_layout(dictionary, places, side=1.0):
    around = np.array([(-1, 1, 0), (1, 1, 0), (1, -1, 0), (-1, -1, 0)]) * side / 2
    markers = [Marker(id=i, corners=(around + np.append(place, 0)).tolist()) for i, place in enumerate(places)]
    return MarkerLayout(dictionary=dictionary, markers=markers)


def film_markers(layout, lens, pose):
    """Markers on white, warped by OpenCV alone. The lens must have no distortion."""
    factor, picture = 4, np.full((4 * lens.height, 4 * lens.width), 225, np.uint8)
    for marker in layout.markers:
        dictionary = opencv_dictionary(layout.dictionary)
        side = 20 * (dictionary.markerSize + 2)
        pattern = cv2.aruco.generateImageMarker(dictionary, marker.id, side).clip(30, 225)
        corners = (lens.project(pose.apply(marker.corners)) + 0.5) * factor - 0.5
        square = np.array([(0, 0), (side, 0), (side, side), (0, side)]) - 0.5
        warp = cv2.getPerspectiveTransform(square.astype("f4"), corners.astype("f4"))
        picture = np.minimum(picture, cv2.warpPerspective(pattern, warp, picture.shape[::-1], borderValue=225))
    return cv2.GaussianBlur(cv2.resize(picture, lens.size, interpolation=cv2.INTER_AREA), (0, 0), 0.7)


def read_clip(path, pixel_format="bgr24"):
    """(time, picture) for each frame, read without the project's own reader."""
    with av.open(str(path)) as container:
        return [(frame.time, frame.to_ndarray(format=pixel_format)) for frame in container.decode(video=0)]
