"""Watches the tracked frames for furniture and counters that have moved, a few times a second, on its own thread."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from arstage.base.arrays import Floats
from arstage.loop.virtual_camera import Shot
from arstage.registration.counters import CounterWatch
from arstage.registration.furniture_watch import FurnitureWatch, Movable, State
from arstage.registration.look import Look
from arstage.show.following import can_move, levels_of
from arstage.show.layout import things_of
from arstage.show.show import Show
from arstage.stage.mesh import Mesh
from arstage.stage.stage import Stage
from arstage.stage.stance import Stance

EVERY_S = 0.2
_GOOD_PX = 1.2  # of the camera's pose


@dataclass(frozen=True, eq=False)
class Seen:
    """By the ids of pieces and characters."""

    moved: dict[str, Stance] = field(default_factory=dict)
    pushed: dict[str, Floats] = field(default_factory=dict)
    pieces: dict[str, tuple[State, Stance]] = field(default_factory=dict)
    counters: dict[str, Floats] = field(default_factory=dict)  # those in view


def look_of(shot: Shot) -> Look | None:
    """None unless the camera is well placed."""
    fix = shot.fix
    return (
        Look(shot.frame.picture, fix.lens, fix.pose, shot.frame.time_s)
        if fix.pose and fix.error_px < _GOOD_PX
        else None
    )


class Watch:
    """The work itself, for one thread."""

    def __init__(self) -> None:
        self._furniture, self._counters = FurnitureWatch(), CounterWatch()
        self._arranged: tuple[object, ...] = ()
        self._frame_of_reference: tuple[object, ...] = ()

    def see(self, show: Show, scene: int, look: Look) -> Seen:
        document = show.document
        # With a new survey or lens everything seems to shift, though nothing has moved.
        if (reference := (document.markers, document.camera, look.picture.shape)) != self._frame_of_reference:
            self._furniture, self._counters = FurnitureWatch(), CounterWatch()
            self._frame_of_reference, self._arranged = reference, ()
        if (key := (*show.stage_key(scene), document.following, document.cast)) != self._arranged:
            self._arranged = key
            self._arrange(show, scene)
        moved, pushed = self._furniture.see(look), self._counters.see(look)
        return Seen(moved, pushed, self._furniture.states, self._counters.in_view)

    def _arrange(self, show: Show, scene: int) -> None:
        following, floor, things = show.document.following, show.document.floor, things_of(show, scene)
        movables = {
            thing.id: Movable(thing.mesh, thing.stance, following.markers.get(thing.id))
            for thing in things
            if thing.id in following.pieces and can_move(thing)
        }
        rest = [t.mesh for t in things if not (t.id in movables or t.is_struck or t.parts[0].virtual)]
        fixed = Mesh.joined([*rest, Stage(floor.width_m, floor.depth_m).floor])
        self._furniture.arrange(movables, fixed, levels_of(things))
        cast = {member.id for member in show.document.cast}
        counters = {who: disc for who, disc in following.counters.items() if who in cast}
        self._counters.arrange(counters, show.stage(scene).as_built)


class Watcher:
    """Offer it every frame, and it takes one when it is ready. Its thread lasts only while it is working."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self.reports: queue.SimpleQueue[tuple[int, Seen | Exception]] = queue.SimpleQueue()  # with their scenes
        self._wake, self._watch = wake, Watch()
        self._thread: threading.Thread | None = None
        self._taken_s, self._rested_at = -EVERY_S, 0.0

    def offer(self, show: Show, scene: int, shot: Shot) -> None:
        is_early = 0 <= shot.frame.time_s - self._taken_s < EVERY_S - 0.01 or time.monotonic() < self._rested_at
        if is_early or (self._thread and self._thread.is_alive()) or not (look := look_of(shot)):
            return
        self._taken_s = look.time_s
        self._thread = threading.Thread(target=self._work, args=(show, scene, look), name="watcher", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        if self._thread:
            self._thread.join()
        self._rested_at = 0.0

    def _work(self, show: Show, scene: int, look: Look) -> None:
        began_s = time.thread_time()
        try:
            self.reports.put((scene, self._watch.see(show, scene, look)))
        except Exception as error:
            self.reports.put((scene, error))
        # A search is followed by a rest, which leaves the window its share of two cores.
        self._rested_at = time.monotonic() + min(time.thread_time() - began_s, EVERY_S)
        self._wake()
