"""This computer's choices about sound. They are a convenience, so trouble with their file is never an error."""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from arstage.base.errors import ArstageError
from arstage.base.files import read_bytes, save_atomically
from arstage.base.folders import data_folder
from arstage.base.records import Record
from arstage.media.voice_models import models_in


class SoundSettings(Record):
    microphone: str | None = None  # a name from `sound_devices`; None not to listen
    hears_voices: bool = True
    voice_folders: tuple[Path, ...] = ()

    @staticmethod
    def load() -> "SoundSettings":
        try:
            return SoundSettings.model_validate_json(read_bytes(_file(), "sound settings", 1))
        except (ArstageError, ValidationError):
            return SoundSettings()

    def save(self) -> None:
        with suppress(OSError, ValueError, ArstageError):
            _file().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            save_atomically(_file(), self.model_dump_json(indent=1).encode())

    def with_folder(self, folder: Path) -> "SoundSettings":
        if not models_in(folder):
            raise ArstageError(f"There is no Piper voice in {folder}. Each is two files: NAME.onnx and NAME.onnx.json.")
        return self.changed(voice_folders=tuple(dict.fromkeys((*self.voice_folders, folder.absolute()))))


def _file() -> Path:
    return data_folder() / "sound.json"
