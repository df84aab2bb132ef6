"""All that the window does about sound: this computer's settings, its voice models and its loudspeaker."""

from pathlib import Path
from typing import Any

from arstage.base.errors import ArstageError
from arstage.blocking.readings import Voice
from arstage.desk.desk import Desk
from arstage.desk.loudspeaker import Loudspeaker
from arstage.loop.recorder import Recorder
from arstage.loop.soundtrack import has_voices, silent_lines
from arstage.loop.voicing import say
from arstage.media.sound import Samples
from arstage.media.sound_bytes import packed, unpacked
from arstage.media.sound_settings import SoundSettings
from arstage.media.voice_models import Model, find_models
from arstage.show.voice_edits import speeches_of

_SAMPLE_WORDS = 20


class SoundDesk:
    def __init__(self, desk: Desk) -> None:
        self._desk, self.settings = desk, SoundSettings.load()
        self.loudspeaker = Loudspeaker(desk)
        self.models: dict[str, Model] = {}  # as last looked for
        self._remark = ""

    def update(self) -> None:
        self.loudspeaker.is_on = self.settings.hears_voices
        self.loudspeaker.update()
        if self.loudspeaker.is_speaking and not self._desk.transport.held and not self._desk.is_compiling:
            last, self._remark = self._remark, silent_lines(self._desk.staging.performance)
            if self._remark and self._remark != last:
                self._desk.tell(f"{self._remark} Choose Sound > Speak this scene.")

    def choose(self, **settings: Any) -> None:
        self.settings = self.settings.changed(**settings)
        self.settings.save()

    def look_for_models(self) -> None:
        self.models = find_models(self.settings.voice_folders)

    def use_folder(self, folder: Path) -> None:
        try:
            self.choose(voice_folders=self.settings.with_folder(folder).voice_folders)
        except ArstageError as error:
            self._desk.complain(str(error))
        self.look_for_models()

    def record(self, recorder: Recorder, path: Path) -> None:
        is_voiced = self.settings.hears_voices and has_voices(self._desk.staging.performance)
        recorder.start(path, self.settings.microphone, (lambda: self.loudspeaker.is_speaking) if is_voiced else None)

    def sample_text(self, who: str) -> str:
        """The start of their longest speech in the scene, or else their name."""
        texts = [text for reader, text in speeches_of(self._desk.played) if reader == who]
        return " ".join(max(texts, key=len, default=self._desk.listing.cast[who].name).split()[:_SAMPLE_WORDS])

    def sample(self, voice: Voice, text: str) -> Samples:
        """As it would sound in the show. It takes a moment, and any thread may ask."""
        spoken = say(voice, text, self.models)
        return unpacked(packed(spoken.samples, spoken.rate))
