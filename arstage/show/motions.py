"""The motions that a show keeps, which a direction plays by name."""

from collections.abc import Mapping
from functools import lru_cache

from arstage.base.records import Record
from arstage.base.text import decode_text
from arstage.figures.mocap import parse_bvh
from arstage.figures.motion.phrase import Phrase


class Motion(Record):
    id: str
    name: str
    asset: str  # a BVH file, in UTF-8

    def phrase(self, assets: Mapping[str, bytes]) -> Phrase:
        return captured_phrase(assets[self.asset], f"{self.name}.bvh")


@lru_cache(maxsize=16)
def captured_phrase(bvh: bytes, file_name: str) -> Phrase:
    return parse_bvh(decode_text(bvh), file_name)
