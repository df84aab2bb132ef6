"""The Set tab."""

from arstage.app.bench import Panel


class SetPanel(Panel):
    title = "Set"

    def update(self) -> None:
        pass
