"""A first pose from markers alone, with the two-fold ambiguity of a flat target resolved or admitted."""

from dataclasses import replace

import cv2
import numpy as np

from arstage.base.arrays import Floats
from arstage.stage.pose import Pose
from arstage.tracking.calibration import Calibration
from arstage.tracking.marker_term import MarkerTerm
from arstage.tracking.motion import vague_prior
from arstage.tracking.projection import CameraState
from arstage.tracking.solver import Solution, solve

_SAME_POSE_RAD = np.radians(3)
_DECISIVE = 8.0  # difference in cost (χ²) that settles which of two poses is right
_HINT_RAD = np.radians(10)  # how rough a hint may be
_ROLL_RAD = np.radians(10)  # how far from level a camera is usually held
_MOST_SEEDS = 3  # markers tried on their own, in case the others are misplaced


def locate(term: MarkerTerm, calibration: Calibration, hint: Pose | None) -> CameraState | None:
    """The pose that fits best, or None while two different ones fit about equally well.

    `hint` is where the camera was last, or roughly is.
    """
    solution = _best(term, calibration.camera_at(Pose.from_vector(np.zeros(6))), hint)
    if solution and calibration.is_new and len(term.points) >= 3:
        return calibration.with_fitted_lens([term], solution.camera, rounds=6)
    return solution.camera if solution else None


def is_mirrored(term: MarkerTerm, solution: Solution) -> bool:
    """Whether a lone marker has been followed into the wrong one of its two poses."""
    if len(term.points) > 1 or solution.evidence.cost < 2 * _DECISIVE:
        return False
    afresh = _best(term, solution.camera, None)
    return afresh is not None and afresh.evidence.cost < solution.evidence.cost / 3


def _best(term: MarkerTerm, camera: CameraState, hint: Pose | None) -> Solution | None:
    ranked = []
    for pose in _candidates(term, camera):
        start = replace(camera, pose=pose, velocity=np.zeros(6))
        distance = float(np.linalg.norm(pose.apply(term.points), axis=2).mean())
        solution = solve([term], vague_prior(start, distance), start, iterations=20)
        if np.isfinite(solution.total.cost) and (solution.camera.pose.apply(term.points)[..., 2] > 0).all():
            ranked.append((solution.evidence.cost + _implausibility(solution.camera.pose, hint), solution))
    if not ranked:
        return None
    least, best = min(ranked, key=lambda entry: entry[0])
    rivals = (other for cost, other in ranked if cost < least + _DECISIVE)
    return None if any(_angle(best.camera.pose, other.camera.pose) > _SAME_POSE_RAD for other in rivals) else best


def _candidates(term: MarkerTerm, camera: CameraState) -> list[Pose]:
    rays = camera.lens.rays(term.pixels)[:, :2].reshape(-1, 4, 2)
    poses = solve_pnp(term.points.reshape(-1, 3), rays.reshape(-1, 2), cv2.SOLVEPNP_SQPNP)
    for index in np.argsort(-np.ptp(rays, axis=1).prod(axis=1))[:_MOST_SEEDS]:
        marker_from_stage = _marker_frame(term.points[index])
        flat = marker_from_stage.apply(term.points[index]) * (1, 1, 0)
        poses += [pose @ marker_from_stage for pose in solve_pnp(flat, rays[index], cv2.SOLVEPNP_IPPE)]
    return poses


def solve_pnp(points: Floats, rays: Floats, method: int) -> list[Pose]:
    try:
        _, turns, shifts, _ = cv2.solvePnPGeneric(points, np.ascontiguousarray(rays), np.eye(3), None, flags=method)
    except cv2.error:  # degenerate corners
        return []
    vectors = [np.append(turn, shift) for turn, shift in zip(turns, shifts, strict=True)]
    return [Pose.from_vector(vector) for vector in vectors if np.isfinite(vector).all()]


def _marker_frame(corners: Floats) -> Pose:
    across = corners[1] - corners[0]
    normal = np.cross(across, corners[0] - corners[3])
    rotation = np.array([across, np.cross(normal, across), normal])
    rotation /= np.linalg.norm(rotation, axis=1, keepdims=True)
    return Pose(rotation, -rotation @ corners.mean(axis=0))


def _implausibility(pose: Pose, hint: Pose | None) -> float:
    """A cost for being under the floor, upside down, off level or far from the hint. Capped, so clear evidence wins."""
    cap = 2 * _DECISIVE
    if hint:
        return min((_angle(pose, hint) / _HINT_RAD) ** 2, 2 * cap)
    up_in_camera = pose.rotation[:, 2]
    off_level = min(float(up_in_camera[0] / _ROLL_RAD) ** 2, cap)
    return off_level + cap * float(pose.eye[2] < 0) + cap * float(up_in_camera[1] > 0.2)


def _angle(one: Pose, other: Pose) -> float:
    return float(np.linalg.norm(one.step_to(other)[:3]))
