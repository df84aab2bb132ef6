"""The lens last measured for each camera on this computer, as camera files in arstage's own folder."""

import hashlib
from pathlib import Path

from arstage.base.errors import ArstageError
from arstage.base.files import write_failure
from arstage.base.folders import data_folder
from arstage.stage.lens import Lens
from arstage.stage.lens_file import read_lens, write_lens


def remember_lens(camera: str, lens: Lens) -> None:
    path = _file(camera, lens.width, lens.height)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_failure(path, error) from None
    write_lens(path, lens)


def remembered_lens(camera: str, width: int, height: int) -> Lens | None:
    """A damaged file is as good as none."""
    try:
        return read_lens(_file(camera, width, height)).for_picture(width, height)
    except ArstageError:
        return None


def _file(camera: str, width: int, height: int) -> Path:
    """One for each shape of picture, since a camera crops its sensor differently for each."""
    name = hashlib.sha256(camera.encode(errors="replace")).hexdigest()[:16]
    return data_folder() / "lenses" / f"{name}-{round(100 * width / height)}.yml"
