"""What the guided set-up asks of each of its steps."""

from arstage.app.bench import Panel


class Step(Panel):
    """Its title is one short word. Any step may be skipped."""

    about: str

    def done(self) -> str:
        """What the show has from this step, in a few words, or nothing if it has not been done."""
        return ""
