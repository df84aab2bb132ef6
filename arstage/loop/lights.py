"""How each frame is lit and exposed: from the picture, the director's choices and the scene's cues."""

from collections.abc import Sequence

import numpy as np

from arstage.appearance.light_meter import LightMeter
from arstage.base.arrays import Floats, Picture
from arstage.figures.figure import Figure
from arstage.loop.unbuilt import built_pieces
from arstage.loop.virtual_camera import VIRTUAL, Shot
from arstage.overlay.detail import Detail
from arstage.overlay.lighting import Lighting, dimmed
from arstage.overlay.renderer import Renderer
from arstage.overlay.smear import Exposure
from arstage.stage.lamps import StageLight
from arstage.stage.real_light import LightChoice, RealLight

_WORKING_LIGHT = 0.1  # enough to aim the camera by
_PLAYING_S, _FASTEST_M_S = 0.15, 10.0  # a longer step is a jump of the playhead, and a faster one is an edit


class Lights:
    """For one stage's frames, in order."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self._built = renderer, built_pieces(renderer.stage)
        self._meter: LightMeter | None = None
        self._is_carried_over = False  # whether the meter still has another stage's set
        self._places: tuple[float, dict[str, Floats]] = 0.0, {}

    @property
    def reading(self) -> RealLight | None:
        return self._meter.light if self._meter else None

    def go_on_from(self, earlier: "Lights") -> None:
        """Which saw the same camera's pictures, until the set was edited."""
        self._meter, self._is_carried_over = earlier._meter, True

    def of(
        self,
        shot: Shot,
        figures: Sequence[Figure],
        time_s: float,
        cues: StageLight | None,
        choice: LightChoice,
        detail: Detail,
    ) -> tuple[Lighting, Exposure | None]:
        """For a shot that has a pose."""
        lens, pose = shot.fix.lens, shot.fix.pose
        assert pose
        if shot.fix.status == VIRTUAL:
            return Lighting(self._renderer.rig(shot.pieces), lens, pose, None, cues, detail), None
        rig = self._renderer.rig(self._built)
        self._meter = meter = self._meter or LightMeter(rig.facets)
        if self._is_carried_over:
            meter.change_set(rig.facets)
            self._is_carried_over = False
        meter.see(shot.frame.picture, lens, pose, shot.frame.time_s)
        lighting = Lighting(rig, lens, pose, choice.over(meter.light), cues, detail)
        return lighting, Exposure(meter.blur, meter.before, self._velocities(figures, time_s))

    def _velocities(self, figures: Sequence[Figure], time_s: float) -> dict[str, Floats]:
        (then_s, then), now = self._places, {figure.character: figure.pose.joints[0].copy() for figure in figures}
        self._places = time_s, now
        if not 0 < time_s - then_s < _PLAYING_S:
            return {}
        velocities = {who: (place - then[who]) / (time_s - then_s) for who, place in now.items() if who in then}
        return {who: velocity for who, velocity in velocities.items() if velocity @ velocity < _FASTEST_M_S**2}


def while_lost(picture: Picture, cues: StageLight) -> Picture:
    """A copy under the general light alone, since nothing is known of where the beams fall."""
    return dimmed(picture, np.maximum(cues.general[::-1], _WORKING_LIGHT))
