"""The motions that a show keeps, which a direction plays by name: captured in a BVH file, or keyed in the editor."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Self

from pydantic import Field, model_validator

from arstage.base.records import Record
from arstage.base.text import decode_text
from arstage.figures.mocap import parse_bvh
from arstage.figures.motion.curves import Interpolation
from arstage.figures.motion.phrase import Phrase
from arstage.show.keyed_playback import KeyedPlayback
from arstage.show.pose_keys import AttachedLaw, PoseKey
from arstage.stage.viewpoint import Viewpoint


class Reference(Record):
    """The video or photograph that a phrase is posed over. It stays outside the show, and playing does not need it."""

    path: str
    start_s: float = Field(default=0.0, ge=0)  # in the video, of the phrase's start
    view: Viewpoint | None = None  # from which the figure lines up with it


class Motion(Record):
    id: str
    name: str
    asset: str | None = None  # a BVH file, in UTF-8
    poses: tuple[PoseKey, ...] = ()  # its keys: a field of that name would break `dict(record)`
    laws: tuple[AttachedLaw, ...] = ()  # a later one sees the earlier as its keys
    interpolation: Interpolation = "kochanek-bartels"
    reference: Reference | None = None

    def phrase(self, assets: Mapping[str, bytes]) -> Phrase:
        if self.asset is None:
            return _keyed_phrase(self.model_dump_json(exclude={"reference"}))
        return captured_phrase(assets[self.asset], f"{self.name}.bvh")

    def playback(self) -> KeyedPlayback:
        """Of a motion that has keys."""
        return KeyedPlayback(self.name, self.poses, self.laws, self.interpolation)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if (self.asset is None) != bool(self.poses):
            raise ValueError("a motion has either a BVH file or keys")
        if any(later.time_s <= earlier.time_s for earlier, later in pairwise(self.poses)):
            raise ValueError("a motion's keys are out of order")
        following = [law for law in self.laws if law.kind == "follow"]
        if {law.parameter for law in following} & {law.leader for law in following}:
            raise ValueError("a part cannot follow itself, or one that follows another")
        return self


@lru_cache(maxsize=16)
def captured_phrase(bvh: bytes, file_name: str) -> Phrase:
    return parse_bvh(decode_text(bvh), file_name)


@lru_cache(maxsize=32)
def _keyed_phrase(saved: str) -> Phrase:
    return Motion.model_validate_json(saved).playback().phrase()
