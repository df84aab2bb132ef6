"""What can be done to a light cue, wherever it is clicked."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.toolkit import imgui
from arstage.blocking.lighting.cues import LightCue
from arstage.blocking.lighting.telling import cue_label
from arstage.desk import lighting


def open_cue(bench: Bench, cue: LightCue) -> None:
    lighting.play_cue(bench.desk, cue)
    bench.tab = "Light"


def cue_menu(bench: Bench) -> None:
    """Inside a menu, for the chosen cue."""
    desk, cue = bench.desk, bench.desk.chosen_cue
    if cue is None:
        imgui.close_current_popup()
        return
    imgui.text_disabled(f"{cue_label(cue)}: {desk.listing.told_cue(cue)}"[:70])
    if widgets.item("Play it"):
        lighting.play_cue(desk, cue)
    if widgets.item("Change it in the Light tab"):
        open_cue(bench, cue)
    imgui.separator()
    if widgets.item("Delete the cue"):
        lighting.delete_cue(desk, cue)
