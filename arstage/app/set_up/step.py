"""What the guided set-up asks of each of its steps."""

from arstage.app.bench import Panel
from arstage.loop.live_camera import STARTING


class Step(Panel):
    """Its title is one short word. Any step may be skipped."""

    about: str
    needs_camera = True

    def done(self) -> str:
        """What the show has from this step, in a few words, or nothing if it has not been done."""
        return ""

    def is_under_way(self) -> bool:
        """Whether going on to another step would throw work away."""
        return False

    def is_findable(self) -> bool:
        document = self.desk.show.document
        return bool(document.markers or document.key_views or self.desk.staging.stage.as_built.pieces)

    def hides_status(self) -> bool:
        """A model cannot be lost while the show has nothing to find it by."""
        loop = self.bench.loop
        if loop.camera.is_failing or not loop.latest or loop.latest.fix.hint == STARTING:
            return False
        return self.is_under_way() or not (self.is_findable() or loop.latest.fix.pose)
