"""Seeing the scene without its light cues, so as to block in a blackout."""

from dataclasses import replace

from arstage.loop.staging import Staging

_DARK = 0.03  # of the model's light; with less, figures can hardly be made out


class WorkingLight:
    def __init__(self) -> None:
        self.is_on = False  # by the director's choice
        self.is_needed = False  # by a job that must see the model
        self._last: tuple[Staging, Staging] | None = None  # with its cues, and without

    def over(self, staging: Staging) -> Staging:
        """As it is to be drawn. The same one is given again, since the loop redraws whatever is new."""
        if not ((self.is_on or self.is_needed) and staging.performance.board):
            return staging
        if not ((last := self._last) and last[0] is staging):
            last = self._last = staging, replace(staging, performance=staging.performance.relit(()))
        return last[1]

    def remark(self, staging: Staging, time_s: float) -> str:
        """Why the picture is black, or why the cues do not show."""
        if self.is_needed or not (light := staging.performance.light_at(time_s)):
            return ""
        if self.is_on:
            return "Working light. Press W to see the cues."
        brightest = max(*light.general, *(max(beam.colour) for beam in light.beams))
        return "Blackout. Press W for working light." if brightest < _DARK else ""
