"""Where this user's things go, by the habits of each system."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """For what arstage keeps by itself. It may not exist yet: whoever writes there makes it."""
    if chosen := os.environ.get("ARSTAGE_HOME"):
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("arstage", appauthor=False)


def documents_folder() -> Path:
    return _first_existing(platformdirs.user_documents_path(), Path.home())


def videos_folder() -> Path:
    return _first_existing(platformdirs.user_videos_path(), documents_folder())


def _first_existing(*folders: Path) -> Path:
    return next(filter(os.path.isdir, folders), None) or Path.cwd()
