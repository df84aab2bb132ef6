"""What the mouse takes hold of on the figure, and the pose that dragging it makes."""

from dataclasses import dataclass

import numpy as np

from arstage.base.arrays import Floats
from arstage.desk.poses import footing, posing
from arstage.figures.rig.pose import BodyPose
from arstage.figures.rig.skeleton import CROWN, PALM, PARENTS, SEGMENTS, SIDES, STANDARD_OFFSETS
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose

KNOBS = {"pelvis": (0.0, 0.0, 0.0)} | {
    f"{side}_{part}": point for side in SIDES for part, point in (("hand", PALM), ("foot", (0.0, 0.0, 0.0)))
}
_TIPS = {"head": CROWN, "fingers": (0, 0, -0.09), "index": (0, 0, -0.09), "toes": (0, -0.07, 0.01)}
_RADII_M = {"pelvis": 0.15, "waist": 0.14, "ribs": 0.15, "chest": 0.14, "head": 0.1, "thigh": 0.085, "shin": 0.06}
_RADII_M |= {"fingers": 0.025, "index": 0.015, "toes": 0.04}
_STEEP = 0.75  # sine of the angle from which a view counts as from above


def _limb(segment: str) -> str:
    return segment.removeprefix("left_").removeprefix("right_")


# From each joint to the segment's far end, in its own frame.
_ENDS = np.array(
    [_TIPS.get(_limb(name)) or STANDARD_OFFSETS[list(PARENTS).index(index)] for name, index in SEGMENTS.items()], float
)
_RADII = np.array([_RADII_M.get(_limb(name), 0.05) for name in SEGMENTS])


@dataclass(frozen=True, eq=False)
class Grip:
    segment: str
    held: Floats  # in the segment's frame
    is_knob: bool = False  # which is carried, where a segment is turned

    def point(self, pose: BodyPose) -> Floats:
        return pose.point(self.segment, self.held)


def bones(pose: BodyPose) -> Floats:
    """(segments, 2, 3): the ends of each."""
    return np.stack([pose.joints, pose.joints + (pose.rotations @ _ENDS[..., None])[..., 0]], axis=1)


def grip_under(pixel: Floats, pose: BodyPose, lens: Lens, camera: Pose, knob_px: float) -> Grip | None:
    """A knob comes first, and then the segment whose flesh is nearest the eye."""
    knobs = [Grip(segment, np.array(point), True) for segment, point in KNOBS.items()]
    gaps_px = np.linalg.norm(lens.project(camera.apply([knob.point(pose) for knob in knobs])) - pixel, axis=1)
    if gaps_px.min() < knob_px:
        return knobs[gaps_px.argmin()]
    seen = camera.apply(bones(pose))
    ends, depths = lens.project(seen), np.maximum(seen[..., 2].mean(axis=1), 1e-3)
    along = ends[:, 1] - ends[:, 0]
    shares = np.clip(((pixel - ends[:, 0]) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9), 0, 1)
    off_axis = np.linalg.norm(ends[:, 0] + shares[:, None] * along - pixel, axis=1) * depths / lens.focal[0] / _RADII
    hits = np.flatnonzero((off_axis < 1.15) & (seen[..., 2].min(axis=1) > 0))
    if not len(hits):
        return None
    # Where neighbours overlap end to end, the one that the pixel lies beside wins.
    index = min(hits, key=lambda at: depths[at] + 0.05 * off_axis[at] + 0.12 * (shares[at] in (0, 1)))
    return Grip(list(SEGMENTS)[index], _ENDS[index] * max(shares[index], 0.5))


class Drag:
    """The point held moves in an upright plane that faces the eye, or in a level one if it is seen from above."""

    def __init__(self, pose: BodyPose, grip: Grip, pixel: Floats, lens: Lens, camera: Pose) -> None:
        self.grip, self._lens, self._camera = grip, lens, camera
        self._first = self._latest = pose
        self._start, ahead = grip.point(pose), camera.rotation[2]
        self._normal = np.array([0.0, 0, 1]) if abs(ahead[2]) > _STEEP else ahead * (1, 1, 0)
        self._offset_px = lens.project(camera.apply(self._start)) - pixel

    def pose_for(self, pixel: Floats, whole_body: bool = False) -> BodyPose:
        eye, ray = self._camera.eye, (self._lens.rays(pixel + self._offset_px) @ self._camera.rotation)[0]
        gap, closing = (self._start - eye) @ self._normal, ray @ self._normal
        if gap * closing > 1e-3:
            shift = eye + ray * gap / closing - self._start
            self._latest = self._moved(shift * (4 / max(float(np.linalg.norm(shift)), 4)), whole_body)
        return self._latest

    def _moved(self, shift: Floats, whole_body: bool) -> BodyPose:
        pose, segment, target = self._first, self.grip.segment, self._start + shift
        side, limb = int(segment.startswith("right")), _limb(segment)
        if self.grip.is_knob and limb == "hand":
            return posing.with_hand_at(pose, side, target, whole_body)
        if self.grip.is_knob and limb == "foot":
            return footing.with_foot_at(pose, side, target)
        is_support = limb in ("thigh", "shin", "foot", "toes") and footing.support_of(pose) == SIDES[side]
        if segment == "pelvis" or is_support:
            return footing.with_hips_at(pose, pose.joints[0] + shift)
        return posing.aimed(self._latest, segment, self.grip.held, target)
