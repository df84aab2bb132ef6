"""The Script tab."""

from arstage.app.bench import Panel


class ScriptPanel(Panel):
    title = "Script"

    def update(self) -> None:
        pass
