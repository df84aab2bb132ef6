"""Finds Piper's voice models in folders, and fetches them from the Hugging Face hub."""

import importlib.util
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from arstage.base.errors import ArstageError
from arstage.base.files import read_bytes, write_failure
from arstage.base.folders import data_folder
from arstage.base.progress import Progress, go_on

HUB = "rhasspy/piper-voices"
STARTERS = ("en_US-john-medium", "en_US-ljspeech-medium")  # a man and a woman
NOT_INSTALLED = (
    "The voices are an optional extra, and it is not installed. Run 'python3 run.py voices' in arstage's folder."
)
_BROKEN = (ArstageError, ValueError, TypeError, KeyError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Model:
    path: Path  # NAME.onnx, with NAME.onnx.json beside it
    language: str
    speakers: int


@dataclass(frozen=True)
class Offer:
    """A model on the hub."""

    language: str  # in English
    speakers: int
    files: tuple[str, ...]
    size: int  # bytes


def is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def own_folder() -> Path:
    return data_folder() / "voices"


def find_models(folders: Iterable[Path] = ()) -> dict[str, Model]:
    """By name, in arstage's own folder and these."""
    return {name: model for folder in (own_folder(), *folders) for name, model in models_in(folder).items()}


def models_in(folder: Path) -> dict[str, Model]:
    """At the top, or as deep as the hub keeps them."""
    models = {}
    with suppress(OSError):
        for path in sorted([*folder.glob("*.onnx"), *folder.glob("*/*/*/*/*.onnx")]):
            with suppress(*_BROKEN):
                settings = json.loads(read_bytes(path.with_name(f"{path.name}.json"), "voice's settings", 5))
                language = settings.get("language", {}).get("family") or settings["espeak"]["voice"].partition("-")[0]
                models[path.stem] = Model(path, str(language), max(int(settings["num_speakers"]), 1))
    return models


def offers() -> dict[str, Offer]:
    """By name."""
    try:
        return {name: _offer(entry) for name, entry in json.loads(_fetched("voices.json").read_bytes()).items()}
    except _BROKEN[1:]:
        raise ArstageError(f"The list of voices at {HUB} cannot be read. Update arstage, or use a folder.") from None


def download(names: Sequence[str], progress: Progress) -> None:
    offered = offers()
    if unknown := [name for name in names if name not in offered]:
        nearest = "".join(f" The nearest name is {name}." for name in get_close_matches(unknown[0], offered, 1))
        raise ArstageError(f"There is no voice {unknown[0]} at {HUB}.{nearest}")
    for done, name in enumerate(names):
        go_on(progress, done, len(names))
        for file in offered[name].files:
            _fetched(file)


def _offer(entry: dict) -> Offer:
    files = {name: about["size_bytes"] for name, about in entry["files"].items() if ".onnx" in name}
    return Offer(entry["language"]["name_english"], entry["num_speakers"], tuple(files), sum(files.values()))


def _fetched(file: str) -> Path:
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise ArstageError(NOT_INSTALLED) from None
    try:
        return Path(hf_hub_download(HUB, file, local_dir=own_folder()))
    except Exception as error:  # each version of the client has its own family of them
        if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError | TimeoutError):
            raise write_failure(own_folder(), error) from None
        raise ArstageError(
            f"Cannot fetch {Path(file).name} from {HUB} on the Hugging Face hub. Check the internet connection, "
            "or use voices from a folder."
        ) from None
