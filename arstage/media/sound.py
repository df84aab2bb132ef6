"""Sound on a clip's clock: what every source of it gives, and the tape that holds a source to its timestamps."""

from collections import deque

import av
import numpy as np
from numpy.typing import NDArray

RATE = 48_000  # samples a second
Samples = NDArray[np.float32]  # (1 or 2 channels, N), from -1 to 1

_SLACK, _GAP = round(0.002 * RATE), round(0.025 * RATE)
_MOST_STRETCH = 0.005  # a twelfth of a semitone, and fifty times a poor sound card's drift


class Sound:
    """It is read from start to end, by one thread."""

    lag_s = 0.0  # how long after a moment its sound can be read
    problem = ""  # why some of it was silent

    def read(self, start: int, count: int) -> Samples:
        """`start` counts samples from the clip's first picture. Silence where there is nothing."""
        raise NotImplementedError

    def close(self) -> None:
        pass


class Tape:
    """Blocks laid end to end. One that is a little off its time is stretched toward it, and one far off is moved."""

    def __init__(self) -> None:
        self.end: int | None = None
        self._blocks: deque[tuple[int, Samples]] = deque()

    def lay(self, time_s: float, block: Samples) -> None:
        start, count = round(time_s * RATE), block.shape[1]
        end = start if self.end is None else self.end
        if (late := start - end) > _GAP:
            end = start
        elif late < -_GAP:
            block = block[:, -late:]
        elif abs(late) > _SLACK and count > 1:
            change = min(abs(late), max(round(count * _MOST_STRETCH), 1))
            at = np.linspace(0, count - 1, count + (change if late > 0 else -change))
            block = np.array([np.interp(at, np.arange(count), channel) for channel in block], np.float32)
        if block.size:
            self._blocks.append((end, block))
            self.end = end + block.shape[1]

    def read(self, start: int, count: int) -> Samples:
        """All that comes before `start` is forgotten."""
        while self._blocks and self._blocks[0][0] + self._blocks[0][1].shape[1] <= start:
            self._blocks.popleft()
        mixed = silence(count)
        for at, block in self._blocks:
            if at >= start + count:
                break
            mix_into(mixed, block, at - start)
        return mixed


class Converter:
    """Decoded frames of any rate and layout, as `Samples`."""

    def __init__(self) -> None:
        self._kind: tuple[object, ...] = ()
        self._resampler = av.AudioResampler()

    def convert(self, frame: av.AudioFrame) -> Samples:
        channels = min(frame.layout.nb_channels, 2)
        if self._kind != (kind := (frame.format.name, frame.layout.name, frame.sample_rate)):
            self._kind, self._resampler = kind, av.AudioResampler("fltp", "mono" if channels == 1 else "stereo", RATE)
        return joined(self._resampler.resample(frame), channels)


def silence(count: int, channels: int = 2) -> Samples:
    return np.zeros((channels, count), np.float32)


def mix_into(mixed: Samples, block: Samples, at: int) -> None:
    """Whatever falls outside is left out."""
    first, last = max(at, 0), min(at + block.shape[1], mixed.shape[1])
    if first < last:
        mixed[:, first:last] += block[:, first - at : last - at]


def joined(frames: list[av.AudioFrame], channels: int) -> Samples:
    return np.hstack([silence(0, channels), *(frame.to_ndarray() for frame in frames)], dtype=np.float32)


def as_frame(samples: Samples, rate: int = RATE) -> av.AudioFrame:
    frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "fltp", "mono" if len(samples) == 1 else "stereo")
    frame.sample_rate = rate
    return frame
