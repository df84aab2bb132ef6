"""Smoothing a finished track both ways: a Rauch-Tung-Striebel smoother over the evidence that each frame gave.

How hard the camera was jolted is learned from the track itself, moment by moment and for each of its six axes, by
MacKay's fixed-point rule. So a tripod is averaged over seconds, and a whip pan is left as the pictures have it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise

import numpy as np
import scipy  # its parts are slow to load, and load on first use

from arstage.base.arrays import Floats
from arstage.stage.pose import Pose
from arstage.tracking.fix import Fix, Sighting
from arstage.tracking.model import Model
from arstage.tracking.projection import MOTION, CameraState
from arstage.tracking.solver import invert

BRIDGED = "bridged"
Timed = tuple[float, Fix]

_LONGEST_BRIDGE_S, _WORST_BRIDGE_PX = 0.5, 4.0  # expected error, in a picture up to 1280 wide
_JOLTS_LAST_S, _ROUNDS = 0.4, 8  # the span over which jolts are pooled, and how often they are learned again
_LEAST_JOLT = 1e-3  # rad/s²
_CAUTION = 2.0  # on the jolts' variance: smoothing a real tremor away shows more than leaving a little noise
_MOST_CORRECTION = 4.0  # in the live pose's own expected errors; more is a jump in the film, not noise
_BLOCK, _OVERLAP = 1800, 120  # frames smoothed at once, which bounds the memory; and those seen on either side


def smoothed(track: Iterable[Timed], model: Model) -> Iterator[Fix]:
    """A fix for each of the tracker's, which must share one lens. They no longer hold their evidence."""
    rest, given = iter(track), 0
    block = list(islice(rest, _BLOCK))
    while block:
        later = list(islice(rest, _BLOCK))
        fixes, done = [fix for _, fix in block], len(block) - _OVERLAP * bool(later)
        for run in _runs(block):
            fixes[run] = _smooth_run(block[run], model)
        yield from (Fix(f.status, f.pose, f.lens, f.error_px, f.hint, f.markers) for f in fixes[given:done])
        block, given = block[done - _OVERLAP :] + later if later else [], _OVERLAP


def _runs(track: Sequence[Timed]) -> Iterator[slice]:
    """Stretches that start and end with evidence, and have no long loss or cut in them."""
    seen = [(number, time_s, fix.sighting) for number, (time_s, fix) in enumerate(track) if fix.sighting]
    first = 0
    for at, (number, time_s, _) in enumerate(seen):
        if at + 1 < len(seen):
            following, then_s, sighting = seen[at + 1]
            is_cut = sighting.is_fresh and following == number + 1
            if not is_cut and 0 < then_s - time_s <= _LONGEST_BRIDGE_S:
                continue
        if at > first + 1:
            yield slice(seen[first][0], number + 1)
        first = at + 1


def _smooth_run(track: Sequence[Timed], model: Model) -> list[Fix]:
    times_s, live = np.array([time_s for time_s, _ in track]), [fix for _, fix in track]
    sightings = [fix.sighting for fix in live]
    guesses = _guesses(times_s, sightings)
    chain = _Chain(times_s, guesses, sightings, model.distance_from(guesses[0]))
    fixes = []
    for fix, guess, state, covariance in zip(live, guesses, *chain.solve(), strict=True):
        pose = guess.moved(state[:6])
        error_px = _spread_px(CameraState(pose, fix.lens), covariance[:6, :6], model)
        if not fix.pose:
            fixes.append(Fix(BRIDGED, pose, fix.lens, error_px))
            continue
        correction_px = _spread_px(CameraState(pose, fix.lens), np.outer(state[:6], state[:6]), model)
        fixes.append(replace(fix, pose=pose) if correction_px < _MOST_CORRECTION * fix.error_px else fix)
    for was_lost, numbers in groupby(range(len(live)), lambda number: live[number].pose is None):
        gap = list(numbers)
        is_inside = gap[0] > 0 and gap[-1] < len(live) - 1
        if was_lost and not (is_inside and all(fixes[number].error_px < _WORST_BRIDGE_PX for number in gap)):
            fixes[gap[0] : gap[-1] + 1] = live[gap[0] : gap[-1] + 1]  # whole or not at all, so nobody blinks
    return fixes


def _guesses(times_s: Floats, sightings: Sequence[Sighting | None]) -> list[Pose]:
    """The live poses, and a straight line across each loss."""
    known = [(number, sighting.pose) for number, sighting in enumerate(sightings) if sighting]
    poses = []
    for (start, before), (end, after) in pairwise(known):
        shares = (times_s[start:end] - times_s[start]) / (times_s[end] - times_s[start])
        poses += [before.moved(share * before.step_to(after)) for share in shares]
    return [*poses, known[-1][1]]


def _spread_px(camera: CameraState, covariance: Floats, model: Model) -> float:
    """A pose's covariance, carried to the places in view where figures may be. With none in view, it is endless."""
    lens, (pixels, jacobians) = camera.lens, camera.project(model.probes)
    jacobians = jacobians[((pixels > 0) & (pixels < (lens.width, lens.height))).all(axis=1), :, :6]
    if not len(jacobians):
        return np.inf
    spreads_px = np.sqrt(np.abs(((jacobians @ covariance) * jacobians).sum(axis=(1, 2))))
    return float(spreads_px.mean()) / max(1.0, max(lens.width, lens.height) / 1280)


class _Chain:
    """The frames as a linear system. Each one's state is a step from its guess, and then its velocity."""

    def __init__(
        self, times_s: Floats, guesses: Sequence[Pose], sightings: Sequence[Sighting | None], distance: float
    ) -> None:
        count, gaps_s, six = len(guesses), np.maximum(np.diff(times_s), 1e-3), np.eye(6)
        self._sharpness, self._pulls = np.zeros((count, MOTION, MOTION)), np.zeros((count, MOTION))
        readout_s = next(sighting for sighting in reversed(sightings) if sighting).camera.readout_s
        for number, (guess, sighting) in enumerate(zip(guesses, sightings, strict=True)):
            if sighting:
                camera, hessian = sighting.camera, sighting.evidence.hessian[:MOTION, :MOTION]
                pull = hessian @ [*guess.step_to(camera.pose), *camera.velocity] - sighting.evidence.gradient[:MOTION]
                # A picture shows only velocity times readout time, and the latter was best known at the end.
                scales = np.repeat([1, readout_s / camera.readout_s if camera.readout_s > 1e-6 else 0], 6)
                self._sharpness[number], self._pulls[number] = hessian * np.outer(scales, scales), pull * scales
        self._strides = np.pad([a.step_to(b) for a, b in pairwise(guesses)], ((0, 0), (0, 6)))
        self._carries = np.kron([[[1, gap], [0, 1]] for gap in gaps_s], six)
        self._shapes = np.kron([[[0.27 * gap**4, gap**3 / 2], [gap**3 / 2, gap**2]] for gap in gaps_s], six)
        self._scales = np.repeat([1.0, distance**2], 3)  # a shift shows as much as a turn through shift / distance
        self._pooled = _JOLTS_LAST_S / float(np.median(gaps_s))

    def solve(self) -> tuple[Floats, Floats]:
        """Each frame's state, and its covariance."""
        jolts = np.tile(self._scales, (len(self._strides), 1))  # variances of acceleration
        for _ in range(_ROUNDS):
            used, freedom = self._sweep(jolts)[2:]
            used, freedom = (
                scipy.ndimage.gaussian_filter1d(each, self._pooled, axis=0) for each in (used * jolts, freedom)
            )
            jolts = np.maximum(used / np.maximum(freedom, 1e-12), _LEAST_JOLT**2 * self._scales)
        return self._sweep(_CAUTION * jolts)[:2]

    def _sweep(self, jolts: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """States and covariances; then for each step and axis, its jolt's squared size in standard deviations, and
        how many degrees of freedom the evidence fixed in it."""
        count, noises = len(self._pulls), self._shapes * np.tile(jolts, 2)[:, :, None]
        states, expected = np.zeros((2, count, MOTION))
        covariances, sureness = np.zeros((2, count, MOTION, MOTION))
        spread = np.diag(np.tile(self._scales, 2))
        for at in range(count):
            if at:
                carry = self._carries[at - 1]
                expected[at] = carry @ states[at - 1] - self._strides[at - 1]
                spread = carry @ covariances[at - 1] @ carry.T + noises[at - 1]
            sureness[at] = invert(spread)[0]
            covariance = invert(sureness[at] + self._sharpness[at])[0]
            covariances[at] = (covariance + covariance.T) / 2
            states[at] = expected[at] + covariances[at] @ (self._pulls[at] - self._sharpness[at] @ expected[at])
        surprises, gains = np.zeros((count - 1, MOTION)), np.zeros((count - 1, MOTION, MOTION))
        for at in reversed(range(count - 1)):
            sure, back = sureness[at + 1], covariances[at] @ self._carries[at].T
            surprises[at] = sure @ (states[at + 1] - expected[at + 1])
            gains[at] = sure - sure @ covariances[at + 1] @ sure
            states[at] += back @ surprises[at]
            covariances[at] -= back @ gains[at] @ back.T
        used, freedom = surprises * np.einsum("nij,nj->ni", noises, surprises), (gains * noises).sum(axis=2)
        return states, covariances, used[:, :6] + used[:, 6:], freedom[:, :6] + freedom[:, 6:]
