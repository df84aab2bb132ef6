"""A video's own sound, timed from its first picture as its frames are."""

from collections.abc import Callable, Generator

import av
from av.container import InputContainer

from arstage.base.errors import ArstageError
from arstage.media.sound import RATE, Converter, Samples, Sound, Tape

_RESTART_S = 1.0  # a clock that goes back by more has started again, as in two recordings joined end to end


class FileSound(Sound):
    def __init__(self, name: str, opened: Callable[[], InputContainer], first_picture_s: float) -> None:
        self._name, self._tape = name, Tape()
        self._blocks = self._decoded(opened, first_picture_s)

    def read(self, start: int, count: int) -> Samples:
        while (self._tape.end is None or self._tape.end < start + count) and (block := next(self._blocks, None)):
            self._tape.lay(*block)
        return self._tape.read(start, count)

    def close(self) -> None:
        self._blocks.close()

    def _decoded(self, opened: Callable[[], InputContainer], zero_s: float) -> Generator[tuple[float, Samples]]:
        converter, next_s = Converter(), None
        try:
            with opened() as container:
                for frame in self._frames(container):
                    time_s = (next_s or 0.0) if frame.time is None else frame.time - zero_s
                    if next_s is not None and time_s < next_s - _RESTART_S:
                        zero_s, time_s = zero_s + time_s - next_s, next_s
                    block = converter.convert(frame)
                    next_s = time_s + block.shape[1] / RATE
                    yield time_s, block
        except (av.FFmpegError, ArstageError):
            self._complain()

    def _frames(self, container: InputContainer) -> Generator[av.AudioFrame]:
        # A phone's video may have a second track, in a form that only its maker can decode.
        streams = [stream for stream in container.streams.audio if stream.codec_context]
        if not streams:
            self._complain()
            return
        stream = next((each for each in streams if each.disposition & av.stream.Disposition.default), streams[0])
        for packet in container.demux(stream):
            try:
                yield from stream.decode(packet)
            except av.FFmpegError:
                self._complain()

    def _complain(self) -> None:
        self.problem = (
            f"Some or all of the sound in {self._name} could not be read, and is silent in the clip. "
            "Copy or export the video again."
        )
