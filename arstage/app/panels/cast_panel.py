"""The Cast tab."""

from arstage.app.bench import Panel


class CastPanel(Panel):
    title = "Cast"

    def update(self) -> None:
        pass
