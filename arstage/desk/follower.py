"""Turns what the camera sees of furniture and counters into edits, and ties them to pieces and characters."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.blocking.moves import Cross
from arstage.desk import dropping
from arstage.desk.desk import Desk
from arstage.loop.virtual_camera import Shot
from arstage.loop.watching import Seen, Watcher, look_of
from arstage.registration.counters import disc_at
from arstage.registration.look import Look
from arstage.registration.piece_fit import gap_m
from arstage.registration.piece_marker import marker_on
from arstage.show import following
from arstage.show.layout import Thing, thing_of
from arstage.show.piece_edits import found, place_piece
from arstage.show.show import Show
from arstage.stage.stance import Stance
from arstage.stage.tokens import Disc

_SAME_GO_S = 3.0  # something that moves on within this long had only paused
_IN_PLACE_M = 0.002  # of the model


@dataclass(frozen=True, eq=False)
class _Go:
    """The last thing that was followed."""

    subject: str
    ended_s: float
    gesture: object
    show: Show  # as it was left
    held: str | None = None  # the line
    move: str | None = None


class Follower:
    """For the window's thread."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._watcher = desk, Watcher(lambda: desk.wake())
        self.seen, self.is_paused = Seen(), False
        self.only_here = True  # where scenes share a set, furniture moves in the open scene alone
        self._shot: Shot | None = None
        self._go: _Go | None = None
        self._now_s = 0.0  # by the camera

    @property
    def shares_the_set(self) -> bool:
        return sum(scene.set == self._desk.played.set for scene in self._desk.show.document.scenes) > 1

    def update(self, shot: Shot | None, is_busy: bool = False) -> None:
        """With the camera's latest. While the director `is_busy`, what has moved waits its turn."""
        desk, wanted = self._desk, self._desk.show.document.following
        while not (is_busy or self._watcher.reports.empty()):
            scene, report = self._watcher.reports.get()
            if isinstance(report, Exception):
                self.pause(True)
                desk.complain(f"Following the model is paused ({report}). Camera > Set up the model resumes it.")
            elif not self.is_paused:
                self.seen = report
                if scene == desk.scene:
                    self._act_on(report)
        if shot and shot is not self._shot and (wanted.pieces or wanted.counters) and not self.is_paused:
            self._watcher.offer(desk.show, desk.scene, shot)
        self._shot, self._now_s = shot, shot.frame.time_s if shot else self._now_s

    def wait(self) -> None:
        self._watcher.wait()

    def pause(self, is_paused: bool) -> None:
        """Whatever is moved meanwhile is no move, as when the counters are set out again for another scene."""
        self._watcher.wait()
        self.is_paused, self.seen, self._watcher = is_paused, Seen(), Watcher(lambda: self._desk.wake())

    def stands_elsewhere(self, thing: Thing) -> Stance | None:
        """Where the real piece is, if the show does not have it there."""
        state, real = self.seen.pieces.get(thing.id, ("unseen", thing.stance))
        return (
            real
            if state == "seen" and gap_m(real, thing.stance) > _IN_PLACE_M * self._desk.show.document.scale
            else None
        )

    def place(self, piece: str, stance: Stance) -> None:
        desk = self._desk
        if thing := thing_of(desk.show, desk.scene, piece):
            go, there = self._going_on(piece), stance.changed(size=thing.stance.size)
            gesture, here = go.gesture if go else object(), self.only_here and self.shares_the_set
            change = partial(place_piece, scene=desk.scene, piece=piece, stance=there, here=here)
            if desk.edit(f"moving the {thing.name}", change, gesture):
                self._go = _Go(piece, self._now_s, gesture, desk.show)
                desk.tell("" if go else f"The {thing.name} has moved with the model.")

    def tie_marker(self, piece: str, shot: Shot, pixel: Floats) -> bool:
        def change(show: Show, look: Look) -> Show:
            thing = found(show, self._desk.scene, piece)
            marker = marker_on(look, pixel, thing.mesh, thing.stance, show.document.markers)
            return following.tie_marker(show, piece, marker)

        return self._edit("tying the marker", shot, change)

    def tie_counter(self, who: str, shot: Shot, pixel: Floats) -> bool:
        def change(show: Show, look: Look) -> Show:
            disc = disc_at(look, pixel, self._desk.ground.stage.as_built)
            if disc.normal[2] < 0.9:
                raise ArstageError("A counter must lie flat on the floor. Put it down in the open, and click again.")
            return following.tie_counter(
                show, who, Disc(colour=disc.colour, diameter_m=disc.diameter_m, place=disc.place)
            )

        return self._edit("tying the counter", shot, change)

    def mark_dot(self, shot: Shot, pixel: Floats) -> bool:
        """One that is clicked again is measured again."""

        def change(show: Show, look: Look) -> Show:
            dot = disc_at(look, pixel, self._desk.ground.stage.as_built)
            others = [old for old in show.document.following.dots if math.dist(old.place, dot.place) > dot.diameter_m]
            return following.with_dots(show, [*others, dot])

        return self._edit("marking the dot", shot, change)

    def _edit(self, label: str, shot: Shot, change: Callable[[Show, Look], Show]) -> bool:
        if look := look_of(shot):
            return self._desk.edit(label, lambda show: change(show, look))
        self._desk.complain(
            "The camera is not well placed yet. Hold it still with all the model in view, and click again."
        )
        return False

    def _act_on(self, seen: Seen) -> None:
        wanted = self._desk.show.document.following
        for piece in seen.moved.keys() & wanted.pieces:
            self.place(piece, seen.moved[piece])
        for who, place in seen.pushed.items():
            if who in wanted.counters and who in self._desk.listing.cast:
                self._push(who, place)

    def _push(self, who: str, place: Floats) -> None:
        desk, go = self._desk, self._going_on(who)
        if not (landing := dropping.landing_at(desk.staging, place)):
            return
        move = desk.listing.moves.get(go.move or "") if go and go.held == desk.transport.held else None
        if move and isinstance(move.action, Cross):
            is_done = dropping.send_elsewhere(desk, move, landing)
        else:
            is_done = dropping.drop(desk, [(who, landing)])
        if is_done:
            self._go = _Go(who, self._now_s, None, desk.show, desk.transport.held, desk.selected_move)

    def _going_on(self, subject: str) -> _Go | None:
        go = self._go
        is_same = go and go.subject == subject and go.show is self._desk.show
        return go if go and is_same and abs(self._now_s - go.ended_s) < _SAME_GO_S else None
