from dataclasses import replace

import numpy as np
import pytest

from arstage.demo.model_box import layout
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.tracking.calibration import Calibration
from arstage.tracking.marker_finder import Sighting
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.motion import MotionFilter, vague_prior
from arstage.tracking.projection import MOTION, CameraState
from arstage.tracking.solver import invert, solve
from tests.support.filming import PROBES

CORNERS = np.array([marker.corners for marker in layout().markers])
CAMERA = CameraState(hand_held_pose(0), LENS)


def seen_by(camera, noise_px=0.0, random=None):
    pixels = camera.project(CORNERS)[0] + (random.normal(0, noise_px, (len(CORNERS), 4, 2)) if random else 0)
    return MarkerTerm([Sighting(i, at, np.eye(8) * 2 / 0.1**2, True) for i, at in enumerate(pixels)], CORNERS)


def error_px(camera, truth):
    return np.linalg.norm(camera.project(PROBES)[0] - truth.project(PROBES)[0], axis=1).mean()


def test_the_jacobian_matches_finite_differences():
    camera, nudge = replace(CAMERA, velocity=np.array([0.1, -0.2, 0.05, 1, 0.5, -1]), readout_s=0.02), 1e-6
    lenses = [
        replace(LENS, focal=(LENS.focal[0] * (1 + nudge),) * 2),
        replace(LENS, distortion=(LENS.distortion[0] + nudge, *LENS.distortion[1:])),
    ]
    nudged = [camera.moved(step) for step in np.eye(MOTION) * nudge]
    nudged += [replace(camera, readout_s=0.02 + nudge), *(replace(camera, lens=lens) for lens in lenses)]
    pixels, jacobians = camera.project(PROBES)
    for column, other in enumerate(nudged):
        numeric = (other.project(PROBES)[0] - pixels) / nudge
        # The analytic form leaves out that a point's row, and so its moment, moves too: under 2% at this speed.
        assert jacobians[..., column] == pytest.approx(numeric, abs=0.02 * np.abs(numeric).max())
    assert CAMERA.project(PROBES)[0] == pytest.approx(LENS.project(CAMERA.pose.apply(PROBES)))


def test_invert_agrees_with_numpy():
    root = np.random.default_rng(0).normal(size=(12, 12)) * np.logspace(-3, 3, 12)
    inverse, log_determinant = invert(root.T @ root)
    assert inverse == pytest.approx(np.linalg.inv(root.T @ root), rel=1e-6)
    assert log_determinant == pytest.approx(np.linalg.slogdet(root.T @ root)[1])


def test_a_misplaced_marker_is_outvoted():
    term = seen_by(CAMERA)
    term.pixels[1] += (6, -4)
    start = CAMERA.moved(np.append([0.01, -0.01, 0.01, 0.1, 0.1, -0.2], np.zeros(6)))
    assert error_px(solve([term], vague_prior(start, 12), start, 30).camera, CAMERA) < 0.02


def filtered_errors(pose_at, frames=90):
    random, motion, raw, smooth = np.random.default_rng(1), None, [], []
    for number in range(frames):
        truth = CameraState(pose_at(number / 30), LENS)
        prior = motion.predict(number / 30) if motion else vague_prior(truth, 12)
        solution = solve([seen_by(truth, 0.1, random)], prior, prior.expected)
        if motion:
            motion.update(solution)
        motion = motion or MotionFilter(solution, 0, 12)
        raw.append(error_px(solution.camera, truth))
        smooth.append(error_px(motion.camera, truth))
    return np.array(raw), np.array(smooth)


def test_a_still_camera_is_averaged():
    raw, smooth = filtered_errors(lambda _: CAMERA.pose)
    assert smooth[30:].mean() < raw[30:].mean() / 3


def test_a_camera_that_starts_to_move_is_not_followed_late():
    raw, smooth = filtered_errors(lambda time_s: hand_held_pose(max(time_s - 1.5, 0)))
    assert smooth[45:].mean() < 1.1 * raw[45:].mean()
    assert smooth.max() < 0.25


def test_the_rolling_shutter_is_learned():
    calibration = Calibration(LENS, learn_lens=False)
    for time_s in np.arange(60) / 30:
        velocity = hand_held_pose(time_s - 1e-3).step_to(hand_held_pose(time_s + 1e-3)) / 2e-3
        truth = CameraState(hand_held_pose(time_s), LENS, velocity, readout_s=0.028)
        calibration.observe([seen_by(truth)], truth, time_s)
    assert calibration.applied_to(CAMERA).readout_s == pytest.approx(0.028, abs=0.002)
