"""Plays the voices as the scene plays, and a sample of one when asked."""

from arstage.base.errors import ArstageError
from arstage.desk.desk import Desk
from arstage.loop.soundtrack import Voices, has_voices
from arstage.media import sound_devices
from arstage.media.sound import RATE, Samples, mix_into, silence

_JUMP_S = 0.15  # further from the playhead than the device's own unevenness can explain


class Loudspeaker:
    """For the window's thread. The device is opened when there is first something to hear."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self.is_on = desk, True
        self._device: sound_devices.Device | None = None
        self._has_failed = False
        self._voices: Voices | None = None
        self._sample: tuple[Samples, int] | None = None  # and how much of it has been played
        self._next, self._was_silent = 0, True  # the sample of the scene that follows the last one given

    @property
    def is_speaking(self) -> bool:
        """Whether the voices are to be heard just now. Any thread may ask."""
        transport = self._desk.transport
        return self.is_on and transport.is_playing and transport.speed == 1

    def update(self) -> None:
        staging = self._desk.staging
        if not self._voices or self._voices.performance is not staging.performance:
            self._voices = Voices(staging.show, staging.performance, hurry=True)
        if not (self._device or self._has_failed) and self.is_speaking and has_voices(staging.performance):
            self._open()

    def play(self, sample: Samples) -> None:
        self._sample = sample, 0
        if not self._device:
            self._open()

    def close(self) -> None:
        if self._device:
            self._device.close()
        self._device, self._has_failed = None, False

    def _open(self) -> None:
        try:
            self._device = sound_devices.play(self._fill)
        except ArstageError as error:
            self._has_failed, self._sample = True, None
            self._desk.complain(f"{error} Clips will still have the voices.")

    def _fill(self, count: int) -> Samples:
        """The sound runs on unbroken through a speech, and catches up with the playhead in any silence."""
        mixed = silence(count)
        if voices := self._voices:
            due = round((self._desk.transport.time_s + sound_devices.PLAYING_DELAY_S) * RATE)
            start = due if self._was_silent or abs(due - self._next) > _JUMP_S * RATE else self._next
            heard = voices.read(start, count)  # while paused too, so that the next speech is unpacked
            mixed = heard if self.is_speaking else mixed
            self._next, self._was_silent = start + count, bool(abs(mixed).max(initial=0) < 1e-3)
        if playing := self._sample:
            mix_into(mixed, playing[0], -playing[1])
            if self._sample is playing:
                self._sample = (playing[0], playing[1] + count) if playing[1] < playing[0].size else None
        return mixed
