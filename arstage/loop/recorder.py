"""Records the live loop by the wall clock, with the microphone and the voices."""

import math
import statistics
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

from arstage.base.arrays import Picture
from arstage.base.errors import ArstageError
from arstage.loop.soundtrack import Voices
from arstage.loop.staging import Staging
from arstage.loop.virtual_camera import Shot
from arstage.media import sound_devices
from arstage.media.clip import ClipWriter
from arstage.media.microphone import Microphone
from arstage.media.sound import RATE, Samples, Sound, mix_into, silence

_STALE_S = 0.25  # an older frame is being used again
_DELAYS_KEPT = 60  # frames
_JITTER_S = 0.02  # more is a jump of the playhead


@dataclass(frozen=True)
class _Cue:
    at: float  # on the monotonic clock
    staging: Staging
    scene_s: float


class Recorder:
    """`cue` and `add` are for the loop's thread, and the rest for the window's.

    `tell` is given news, and whether it is bad.
    """

    def __init__(self, tell: Callable[[str, bool], None], now: Callable[[], float] = time.monotonic) -> None:
        self._tell, self._now, self._lock = tell, now, threading.RLock()
        self._clip: ClipWriter | None = None
        self._began = 0.0
        self._cue: _Cue | None = None
        self._delays_s: deque[float] = deque([0.0], _DELAYS_KEPT)  # from a frame's coming to its being drawn on
        self._voices: _ShownVoices | None = None
        self._listening: tuple[Microphone, sound_devices.Device] | None = None
        self._deafness = ""  # why there is no microphone

    @property
    def is_recording(self) -> bool:
        return self._clip is not None

    @property
    def seconds(self) -> float:
        return self._now() - self._began

    def start(self, path: Path, microphone: str | None = None, voices: Callable[[], bool] | None = None) -> None:
        """`microphone` is a name from `sound_devices`. `voices` says whether those are to be heard just then."""
        self._voices, self._deafness = _ShownVoices(voices) if voices else None, ""
        if microphone is not None:
            try:
                self._listening = (heard := Microphone()), sound_devices.listen(microphone, heard.hear)
            except ArstageError as error:
                self._deafness = str(error)
                self._tell(f"Recording without a microphone. {error}", True)
        sounds = [sound for sound in (self._listening[0] if self._listening else None, self._voices) if sound]
        try:
            self._began, self._cue, self._clip = self._now(), None, ClipWriter(path, sounds=sounds)
        except ArstageError as error:
            self._stop_listening()
            self._tell(str(error), True)

    def cue(self, staging: Staging, scene_s: float, filmed: Shot | None) -> None:
        """What the next picture shows. `filmed` is the camera's frame, if that is in it."""
        self._cue = cue = _Cue(self._now(), staging, scene_s)
        arrived_at = filmed.frame.arrived_at if filmed else cue.at
        if arrived_at is not None and cue.at - arrived_at < _STALE_S:
            self._delays_s.append(cue.at - arrived_at)

    def add(self, picture: Picture) -> None:
        """Never waits: if the encoder is behind, the frame before stays up a little longer."""
        with self._lock:
            cue, self._cue = self._cue, None
            if self._clip and not self._clip.is_behind:
                at = cue.at if cue else self._now()
                if not self._clip.frame_count:
                    self._began = at
                if listening := self._listening:  # the sound waits for the picture, which took time to track
                    listening[0].zero_at = self._began - statistics.median(self._delays_s)
                if self._voices and cue:
                    self._voices.follow(cue, at - self._began)
                try:
                    self._clip.write(picture, at - self._began)
                except ArstageError:
                    self.stop()

    def stop(self) -> None:
        with self._lock:
            clip, self._clip = self._clip, None
        if clip is None:
            return
        fault = self._stop_listening() or self._deafness
        try:
            clip.close()
            failed = not clip.frame_count
            news = f"Saved the recording as {clip.path}" if clip.frame_count else "There was no picture to record."
        except ArstageError as error:
            failed = True
            news = f"The recording has stopped. {error} What was recorded until then has been kept."
        if not clip.frame_count:
            clip.path.unlink(missing_ok=True)
        self._tell(f"{news}\n{fault}" if fault and not failed else news, failed or bool(fault))

    def _stop_listening(self) -> str:
        """Returns what was wrong with the microphone, if anything."""
        listening, self._listening = self._listening, None
        if not listening:
            return ""
        fault = listening[0].fault(self._now())
        listening[1].close()
        return fault


class _ShownVoices(Sound):
    """The voices of whatever the pictures show, through pauses, jumps and edits."""

    def __init__(self, are_heard: Callable[[], bool]) -> None:
        self._are_heard = are_heard
        self._last_s, self._lead_s = 0.0, math.inf  # in the clip; how far the scene is ahead of that
        self._voices: Voices | None = None
        # From which sample of the clip to which, the voices then, and how many samples the scene is ahead.
        self._arriving: SimpleQueue[tuple[int, int, Voices, int]] = SimpleQueue()
        self._runs: deque[tuple[int, int, Voices, int]] = deque()  # the same, on the reader's thread

    def follow(self, cue: _Cue, clip_s: float) -> None:
        if not self._voices or self._voices.performance is not cue.staging.performance:
            self._voices = Voices(cue.staging.show, cue.staging.performance)
        # The two clocks are read a moment apart, and to follow that would crackle.
        if self._are_heard() and abs(cue.scene_s - clip_s - self._lead_s) < _JITTER_S:
            first, last, lead = (round(time_s * RATE) for time_s in (self._last_s, clip_s, self._lead_s))
            self._arriving.put((first, last, self._voices, lead))
        else:
            self._lead_s = cue.scene_s - clip_s
        self._last_s = clip_s

    def read(self, start: int, count: int) -> Samples:
        while not self._arriving.empty():
            self._runs.append(self._arriving.get())
        while self._runs and self._runs[0][1] <= start:
            self._runs.popleft()
        mixed = silence(count)
        for first, last, voices, lead in self._runs:
            if (first := max(first, start)) < (last := min(last, start + count)):
                mix_into(mixed, voices.read(first + lead, last - first), first - start)
        return mixed
