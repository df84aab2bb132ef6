"""The Theatre tab."""

from arstage.app.bench import Panel


class TheatrePanel(Panel):
    title = "Theatre"

    def update(self) -> None:
        pass
