"""The pose editor's state: the open phrase, the playhead, the chosen part, and the gesture under way."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.desk.desk import Desk
from arstage.desk.poses.footage import Footage
from arstage.desk.poses.parts import PARAMETERS, part_of
from arstage.desk.poses.take import Take
from arstage.figures.rig.pose import BodyPose
from arstage.show import key_edits
from arstage.show.motion_edits import named_motion, put_motion, remove_motion, unused_name
from arstage.show.motions import Motion
from arstage.show.pose_keys import LONGEST_S, SAME_TIME_S, AttachedLaw, PoseKey
from arstage.stage.viewpoint import Viewpoint

FRONT = Viewpoint(eye=(0, -4.8, 1.55), target=(0, 0, 0.95))
_RATE = 30  # frames a second, where there is no video
_FIRST_POSE_S = 1.0  # a new phrase stands at ease at its start, and opens here

Change = Callable[[Motion], Motion]


class Workshop:
    """A gesture is a draft until it is let go, and only then an edit of the show, which plays the scene again.

    A new phrase joins the show at its first edit, so looking into the editor changes nothing.
    """

    def __init__(self, desk: Desk, motion_id: str | None = None) -> None:
        self.desk, self.time_s, self.view = desk, 0.0, FRONT
        self.part, self.parameter = "right_upper_arm", "right_upper_arm.forward"
        self.shows_ghosts, self.opacity = True, 0.65  # of the figure, over a video
        self.copied: BodyPose | None = None
        self.refused: tuple[AttachedLaw, str] | None = None  # a formula, kept to be corrected
        self._footage: tuple[str, Footage] | None = None
        self._draft: tuple[str, Motion] | None = None
        self._playing_since: float | None = None
        self._known, self._id = desk.show.document.motions, ""
        self.begin_phrase()
        self._take = Take(self._blank, {})
        if self._known:
            self.open(motion_id or self._known[-1].id)

    @property
    def saved(self) -> Motion:
        return next((motion for motion in self.desk.show.document.motions if motion.id == self._id), self._blank)

    @property
    def is_new(self) -> bool:
        return self.saved is self._blank

    @property
    def motion(self) -> Motion:
        return self._draft[1] if self._draft else self.saved

    @property
    def take(self) -> Take:
        if self._take.motion is not self.motion:
            self._take = Take(self.motion, self.desk.show.assets)
        return self._take

    @property
    def key(self) -> int | None:
        """The one at the playhead."""
        return key_edits.key_at(self.motion, self.time_s)

    @property
    def neighbours_s(self) -> tuple[float | None, float | None]:
        """Of the keys before and after the playhead."""
        times_s = [key.time_s for key in self.motion.poses]
        return (
            max((time_s for time_s in times_s if time_s <= self.time_s - SAME_TIME_S), default=None),
            min((time_s for time_s in times_s if time_s >= self.time_s + SAME_TIME_S), default=None),
        )

    @property
    def is_playing(self) -> bool:
        return self._playing_since is not None

    @property
    def footage(self) -> Footage | None:
        reference, held = self.motion.reference, self._footage
        return held[1] if reference and held and held[0] == reference.path else None

    @property
    def video_start_s(self) -> float:
        return self.motion.reference.start_s if self.motion.reference else 0.0

    def update(self) -> None:
        """Moves the playhead, and turns to a phrase that an undo or an import has changed."""
        motions, known = self.desk.show.document.motions, self._known
        if motions is not known:
            self._known, changed = motions, [motion.id for motion in motions if motion not in known]
            if changed and changed[-1] != self._id:
                self.open(changed[-1])
            elif self.is_new:  # the open one may have been undone
                self._id = self._blank.id
        if self._playing_since is not None:
            self.time_s = min((time.monotonic() - self._playing_since) % (self.take.seconds + 0.4), self.take.seconds)

    def begin_phrase(self) -> None:
        name = unused_name(self.desk.show, "new phrase")
        self._blank = Motion(id=new_id("motion"), name=name, poses=(PoseKey(time_s=0),))
        self._id, self.time_s, self._draft, self._playing_since = self._blank.id, _FIRST_POSE_S, None, None

    def open(self, motion_id: str) -> None:
        self.begin_phrase()
        self._id, self.time_s = motion_id, 0.0
        self.view = (self.motion.reference and self.motion.reference.view) or self.view

    def choose(self, part: str) -> None:
        if part != self.part:
            self.part, self.parameter = part, PARAMETERS[part][0]

    def choose_parameter(self, parameter: str) -> None:
        self.part, self.parameter = part_of(parameter), parameter

    def look_from(self, view: Viewpoint) -> None:
        """As that view does, but at where the figure is now."""
        shift = (self.take.played(self.time_s).joints[0] - view.target) * (1, 1, 0)
        self.view = view.changed(eye=(shift + view.eye).tolist(), target=(shift + view.target).tolist())

    def hold_footage(self, path: Path, footage: Footage) -> None:
        self._footage = str(path), footage

    def snapped(self, time_s: float, frames_on: int = 0) -> float:
        """The nearest frame's time, or that of one so many frames on: the video's frames, as far as it lasts."""
        longest_s = LONGEST_S if self.motion.poses else self.take.seconds
        if (footage := self.footage) and len(frames_s := footage.times_s - self.video_start_s) > 1:
            frame = footage.frame_at(time_s + self.video_start_s) + frames_on
            if time_s <= frames_s[-1] + SAME_TIME_S and frame < len(frames_s):
                return round(float(np.clip(frames_s[max(frame, 0)], 0, longest_s)), 4)
        return round(min(max((round(time_s * _RATE) + frames_on) / _RATE, 0), longest_s), 4)

    def go_to(self, time_s: float, frames_on: int = 0) -> None:
        """And pause. A key that lies between frames counts as on the nearest."""
        self._playing_since, frame_s = None, self.snapped(time_s, frames_on)
        near = (key.time_s for key in self.motion.poses if abs(key.time_s - frame_s) < 0.5)
        keys_s = [at_s for at_s in near if self.snapped(at_s) == frame_s]
        self.time_s = min(keys_s, key=lambda at_s: abs(at_s - time_s), default=frame_s)

    def go_to_neighbour(self, later: bool) -> None:
        if (time_s := self.neighbours_s[later]) is not None:
            self.go_to(time_s)

    def toggle_playing(self) -> None:
        if self.is_playing:
            self.go_to(self.time_s)
        else:
            self._playing_since = time.monotonic() - self.time_s * (self.time_s < self.take.seconds)

    def pause(self) -> None:
        if self.is_playing:
            self.go_to(self.time_s)

    def draft(self, label: str, change: Change) -> None:
        """Shows what `change` makes of the saved phrase, until `finish`."""
        self._draft = label, change(self._with_keys())

    def draft_pose(self, label: str, change: Callable[[BodyPose], BodyPose]) -> None:
        """Of the pose at the playhead, where it sets a key."""
        self.pause()
        pose = change(Take(self._with_keys(), {}).to_key(self.time_s))
        self.draft(label, lambda motion: key_edits.with_pose(motion, self.time_s, pose.values))

    def finish(self) -> None:
        if draft := self._draft:
            self._draft = None
            self.edit(draft[0], lambda _: draft[1])

    def abandon(self) -> None:
        self._draft = None

    def edit(self, label: str, change: Change) -> bool:
        return self.desk.edit(label, lambda show: put_motion(show, change(self.saved)))

    def edit_pose(self, label: str, change: Callable[[BodyPose], BodyPose]) -> None:
        self.draft_pose(label, change)
        self.finish()

    def set_key(self) -> None:
        self.edit_pose("setting a key", lambda pose: pose)

    def delete_key(self) -> None:
        if (index := self.key) is not None:
            self.edit("deleting a key", lambda motion: key_edits.without_key(motion, index))

    def rename(self, name: str) -> bool:
        return self.edit("naming the phrase", lambda motion: named_motion(self.desk.show, motion, name))

    def copy_phrase(self, keys: tuple[PoseKey, ...] = ()) -> None:
        """And open the copy. A captured motion's needs `keys`."""
        name = unused_name(self.desk.show, self.saved.name)
        # Curves that may overshoot would swing wide between the uneven keys of a capture.
        fields = {"asset": None, "poses": keys, "interpolation": "monotone"} if keys else {}
        copy = self.saved.changed(id=new_id("motion"), name=name, **fields)
        if self.edit("copying the phrase", lambda _: copy):
            self.open(copy.id)

    def delete_phrase(self) -> None:
        if self.desk.edit("deleting the phrase", lambda show: remove_motion(show, self.saved)):
            motions = self.desk.show.document.motions
            self.open(motions[-1].id) if motions else self.begin_phrase()

    def _with_keys(self) -> Motion:
        if not self.saved.poses:
            raise ArstageError("This is motion capture, which has no keys to change. Make a copy with keys first.")
        return self.saved
