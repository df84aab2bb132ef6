"""Invented camera moves, seen through noisy points, and smoothed."""

import numpy as np
import pytest

from arstage.demo.webcam import LENS, hand_held_pose
from arstage.stage.stage import Stage
from arstage.tracking import smoothing
from arstage.tracking.fix import LOST, Fix, Sighting
from arstage.tracking.model import Model
from arstage.tracking.projection import CameraState
from arstage.tracking.smoothing import BRIDGED, smoothed
from arstage.tracking.solver import Normal
from tests.support.filming import overlay_error

MODEL, NOISE_PX = Model(Stage(11, 7)), 1.5
TIMES_S = np.arange(90) / 30


def tracked(poses, lost=(), fresh=()):
    """Each pose as one picture of the probes would give it."""
    random, track = np.random.default_rng(1), []
    for number, (time_s, pose) in enumerate(zip(TIMES_S, poses, strict=True)):
        rows = CameraState(pose, LENS).project(MODEL.probes)[1].reshape(-1, 15) / NOISE_PX
        seen = pose.moved(np.linalg.lstsq(rows[:, :6], random.normal(size=len(rows)), rcond=None)[0])
        sighting = Sighting(Normal(rows.T @ rows, np.zeros(15), 0), CameraState(seen, LENS), seen, number in fresh)
        fix = Fix(LOST, None, LENS) if number in lost else Fix("markers", seen, LENS, 0.6, sighting=sighting)
        track.append((time_s, fix))
    return track


def errors_px(fixes, poses):
    return np.array([overlay_error(fix, LENS, pose) for fix, pose in zip(fixes, poses, strict=True)])


def before_and_after(poses, **how):
    track = tracked(poses, **how)
    return errors_px([fix for _, fix in track], poses), errors_px(smoothed(track, MODEL), poses)


def panned(angles):
    return [hand_held_pose(0).moved(np.array([0, angle, 0, 0, 0, 0])) for angle in angles]


def test_a_tripod_is_averaged_from_its_first_frame():
    before, after = before_and_after(panned(0 * TIMES_S))
    assert after.max() < before.mean() / 2


def test_a_hand_is_followed_more_closely():
    before, after = before_and_after([hand_held_pose(time_s) for time_s in TIMES_S])
    assert after.mean() < 0.8 * before.mean()


def test_a_whip_pan_is_not_smeared():
    before, after = before_and_after(panned(0.2 * np.tanh((TIMES_S - 1.5) / 0.06)))  # over 100 px a frame
    assert after[35:55].max() < before[35:55].max()


def test_nothing_is_carried_across_a_cut():
    before, after = before_and_after(panned(0.004 * (TIMES_S > 1.49)), fresh=[45])
    assert after[40:50].max() < before.mean()


def test_a_short_loss_is_bridged_and_a_long_one_is_not():
    poses, left_lost = [hand_held_pose(time_s) for time_s in TIMES_S], [0, 1, *range(45, 70), 89]
    fixes = list(smoothed(tracked(poses, [*range(20, 25), *left_lost]), MODEL))
    assert {fix.status for fix in fixes[20:25]} == {BRIDGED}
    assert errors_px(fixes[20:25], poses[20:25]).max() < 1.5
    assert [number for number, fix in enumerate(fixes) if not fix.pose] == left_lost


def test_a_loss_amid_violent_shaking_is_not_guessed_at():
    fixes = list(smoothed(tracked(panned(0.1 * np.sin(20 * TIMES_S)), range(40, 50)), MODEL))
    assert not any(fix.pose for fix in fixes[40:50])


@pytest.mark.parametrize("count", [0, 1, 2, 3, 30, 31, 90])
def test_a_track_of_any_length_comes_out_whole_and_in_order(count, monkeypatch):
    monkeypatch.setattr(smoothing, "_BLOCK", 30)
    monkeypatch.setattr(smoothing, "_OVERLAP", 6)
    poses = panned(0.1 * TIMES_S)  # 3.5 px a frame
    assert (errors_px(smoothed(tracked(poses)[:count], MODEL), poses[:count]) < 1.5).all()
