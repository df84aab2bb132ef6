"""A reference video, held in memory so that any frame is at hand."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from arstage.base.arrays import Floats, Picture
from arstage.base.progress import Progress, go_on, unwatched
from arstage.media.pictures import STILL_SUFFIXES, Still
from arstage.media.video import VideoFile

_MOST_FRAMES, _LONGEST_SIDE_PX = 5400, 854  # three minutes, in some 150 MB


@dataclass(frozen=True, eq=False)
class Footage:
    times_s: Floats
    jpegs: list[Picture]
    size: tuple[int, int]
    is_whole: bool

    def frame_at(self, time_s: float) -> int:
        return int(np.abs(self.times_s - time_s).argmin())

    def picture(self, frame: int) -> Picture:
        return np.asarray(cv2.imdecode(self.jpegs[frame], cv2.IMREAD_COLOR))


def read_footage(path: Path, progress: Progress = unwatched) -> Footage:
    source = Still(path) if path.suffix.lower() in STILL_SUFFIXES else VideoFile(path)
    times_s, jpegs, count = list[float](), list[Picture](), source.frame_count or 1
    with closing(source.frames()) as frames:
        for done, frame in zip(range(_MOST_FRAMES), frames, strict=False):
            go_on(progress, done, min(count, _MOST_FRAMES))
            scale = min(_LONGEST_SIDE_PX / max(frame.picture.shape), 1)
            size = max(round(frame.picture.shape[1] * scale), 1), max(round(frame.picture.shape[0] * scale), 1)
            small = cv2.resize(frame.picture, size, interpolation=cv2.INTER_AREA)
            jpegs.append(cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 80))[1])
            times_s.append(frame.time_s)
    return Footage(np.array(times_s), jpegs, size, count <= _MOST_FRAMES)
