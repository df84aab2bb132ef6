"""The demo's show: a page of script, blocked by the apprentice with the same edits as anybody's."""

from pathlib import Path

from arstage.apprentice.engine.rulebook import Rulebook
from arstage.apprentice.knowledge import standard_rules
from arstage.apprentice.ways import TERMS
from arstage.blocking.grammar import Scope, standard_vocabulary
from arstage.blocking.stretches import speech_numbered
from arstage.demo import model_box
from arstage.demo.webcam import LENS
from arstage.script import read_play
from arstage.show.apprenticeship import block_scene
from arstage.show.briefing import with_busyness
from arstage.show.document import Camera, Floor
from arstage.show.edits import empty_show
from arstage.show.light_calls import call_lights
from arstage.show.script_edits import load_script
from arstage.show.set_edits import load_set
from arstage.show.show import Show

_SCRIPT = Path(__file__).with_name("the_lodger.txt")
_LIGHTS = {9: "lights to moonlight at 60% over 3 seconds, warm follow-spot on Dmitri", 10: "restore quickly"}


def demo_room(markers: bool = True) -> Show:
    floor = Floor(width_m=model_box.WIDTH_M, depth_m=model_box.DEPTH_M, chosen=True)
    show = empty_show("Demo").changed(
        floor=floor, markers=model_box.layout() if markers else None, camera=Camera.of(LENS)
    )
    return load_set(show, "drawing room", model_box.pieces(), "m", "z").show


def demo_show(markers: bool = True) -> Show:
    """By the standard rules alone, so that it is the same for everyone."""
    show = load_script(demo_room(markers), read_play(_SCRIPT), "actor").show
    blocked = block_scene(with_busyness(show, 0.8), 1, Rulebook(standard_rules(), TERMS))
    show, ground = blocked.show, blocked.performance.company.ground
    scope = Scope(show.document.cast, (), standard_vocabulary())
    for speech, sentence in _LIGHTS.items():
        show, _ = call_lights(show, 1, sentence, scope, ground, speech_numbered(show.scene(1).lines, speech), None)
    return show
