"""The pose editor's mode."""

from arstage.app.bench import Bench
from arstage.app.picture_view import PictureView
from arstage.app.widgets import Box


class PoseEditor:
    def __init__(self, bench: Bench, motion: str | None = None) -> None:
        self._bench = bench

    def update(self, picture: PictureView, area: Box) -> bool:
        return False

    def close(self) -> None:
        pass
