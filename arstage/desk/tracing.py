"""Tracing the open scene's set: the piece under way, the one just traced, and what the script still needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.blocking.grammar.vocabulary import standard_vocabulary
from arstage.desk.desk import Desk
from arstage.desk.workshop import Workshop
from arstage.registration.further_views import FurtherViews
from arstage.registration.sketch import Look, Part, Pin, Sketch
from arstage.registration.snapping import snapped
from arstage.show.edits import piece_names
from arstage.show.key_views import with_key_views
from arstage.show.layout import Thing
from arstage.show.piece_edits import place_piece
from arstage.show.script_edits import missing_pieces
from arstage.show.show import Show
from arstage.show.traced_edits import add_traced
from arstage.stage.key_view import KeyView
from arstage.stage.mesh import Mesh
from arstage.stage.raycast import RayCaster
from arstage.stage.shapes import CATALOGUE, Kind, Shape
from arstage.stage.stance import Stance

_ON_THE_FLOOR = ("wall", "doorway", "platform", "stairs")
_LEVELS = {"platform", "rostrum", "dais", "level", "landing"}
_KINDS: dict[str, Kind] = {kind: kind for kind in CATALOGUE} | {"desk": "table", "column": "cylinder", "stool": "bench"}
_KINDS |= {"pillar": "cylinder", "staircase": "stairs", "steps": "stairs", "door": "doorway", "screen": "wall"}
_ASKS: dict[Part, str] = {
    "start": "Click one end of the {}'s front, where it meets the floor.",
    "end": "Click the other end of the {}'s front, at the floor.",
    "depth": "Click a back corner of the {}, at the floor.",
    "height": "Pull the {} up: click the top of one of its corners.",
    "door foot": "Click the foot of one side of the doorway.",
    "door head": "Click the top of the doorway's other side.",
}
_ASKS_IF_ROUND: dict[Part, str] = {
    "start": "Click the left side of the {}, where it meets the floor.",
    "end": "Click the right side of the {}, at the floor.",
    "height": "Pull the {} up: click the top of one side.",
}
Finish = Callable[[], object]


@dataclass(frozen=True, eq=False)
class _Traced:
    piece: str
    stance: Stance  # as tracing left it. Once the director has moved it, the clicks no longer hold.
    shape: Shape
    pins: Sequence[Pin]
    views: FurtherViews
    used: int = 1  # of those views


class Tracer:
    """Snapping is slow for a frame, so `work` and `refinement` run on any thread, and return what finishes them."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self.shop = desk, Workshop(desk)
        self.sketch: Sketch | None = None
        self.name = ""  # the script's, for the piece under way
        self.snaps = True
        self._last: _Traced | None = None
        self._needed: tuple[Show, int, dict[str, bool]] | None = None

    @property
    def asks(self) -> str:
        if not (self.sketch and (part := self.sketch.wanted)):
            return ""
        words = (_ASKS_IF_ROUND if self.sketch.kind == "cylinder" else _ASKS)[part]
        if part == "depth" and self.sketch.rises_first:
            words = "Click a back corner of the {}, on its top."
        elif part == "door head" and self.sketch.is_flat:
            words = "Click the doorway's other side."
        return words.format(self.name or CATALOGUE[self.sketch.kind].name)

    @property
    def checklist(self) -> dict[str, bool]:
        """The pieces that the script needs, or needed a while ago, and whether the scene's set has each."""
        show, scene = self._desk.show, self._desk.scene
        if not self._needed or self._needed[0] is not show or self._needed[1] != scene:
            earlier = self._needed[2] if self._needed and self._needed[1] == scene else {}
            missing, known = missing_pieces(show), piece_names(show, scene)
            names = {name: any(f"{own} ".startswith(f"{name} ") for own in known) for name in (*earlier, *missing)}
            self._needed = show, scene, {name: has for name, has in names.items() if has or name in missing}
        return self._needed[2]

    @property
    def views(self) -> FurtherViews | None:
        """Of the piece just traced, while it is chosen and as tracing left it."""
        last, thing = self._last, self.shop.thing
        return last.views if last and thing and (thing.id, thing.stance) == (last.piece, last.stance) else None

    @property
    def new_views(self) -> int:
        return len(self.views.looks) - self._last.used if self.views and self._last else 0

    def begin(self, kind: Kind | None = None, name: str = "") -> None:
        """With no kind, the name suggests one."""
        word = name.rpartition(" ")[2]
        likely = _KINDS.get(word) or _KINDS.get(standard_vocabulary().kind_of(name) or "", "box")
        self.sketch, self.name = Sketch(kind or likely), name

    def cancel(self) -> None:
        self.sketch, self.name = None, ""

    def take_back(self) -> None:
        if self.sketch and self.sketch.clicks:
            self.sketch = self.sketch.taken_back()
        else:
            self.cancel()

    def rise_first(self, wanted: bool) -> None:
        if self.sketch:
            self.sketch = replace(self.sketch, rises_first=wanted, clicks=self.sketch.clicks[:2])

    def foreseen(self, look: Look, pixel: Floats, is_plan: bool = False) -> Sketch:
        """As a click there would leave it."""
        sketch = self.sketch
        assert sketch
        if not sketch.clicks:
            base_m = 0.0 if sketch.kind in _ON_THE_FLOOR else self._level_under(look, pixel)
            sketch = replace(sketch, base_m=base_m, is_flat=is_plan)
        return sketch.clicked(look, pixel)

    def click(self, look: Look, pixel: Floats, is_plan: bool = False) -> bool:
        """Returns whether that was the last, so that `work` is due."""
        try:
            self.sketch = self.foreseen(look, pixel, is_plan)
        except ArstageError as error:
            self._desk.complain(str(error))
            return False
        return self.sketch.wanted is None

    def work(self, key_views: Sequence[KeyView] = ()) -> Callable[[], Finish]:
        """For the finished sketch. The key views are kept in the show, so that the model is found the next time."""
        desk, sketch, name, snaps, things = self._desk, self.sketch, self.name, self.snaps, self.shop.things
        assert sketch
        show, scene, look = desk.show, desk.scene, sketch.clicks[0][0]
        self.cancel()

        def run() -> Finish:
            shape, stance, pins = sketch.solid()
            if look.picture is not None:
                stance = snapped(shape, stance, pins, [look] * snaps, _in_the_way(things))
            traced = add_traced(with_key_views(show, key_views) if key_views else show, scene, shape, stance, name)
            design = traced.design(scene)
            assert design
            piece = design.pieces[-1]

            def finish() -> None:
                if desk.show is show and desk.edit(f"tracing the {piece.name}", lambda _: traced):
                    self.shop.choose(piece.id)
                    is_seen = look.picture is not None
                    self._last = _Traced(piece.id, stance, shape, pins, FurtherViews(stance, look)) if is_seen else None

            return finish

        return run

    def refinement(self) -> Callable[[], Finish]:
        """From all the `views`."""
        desk, last, thing = self._desk, self._last, self.shop.thing
        assert last and thing
        looks, others = list(last.views.looks), [other for other in self.shop.things if other is not thing]

        def run() -> Finish:
            stance = snapped(last.shape, last.stance, last.pins, looks, _in_the_way(others))
            moved_mm = 1000 * np.linalg.norm(stance.corners() - last.stance.corners(), axis=1).max()

            def finish() -> None:
                if desk.edit(f"refining the {thing.name}", lambda s: place_piece(s, desk.scene, thing.id, stance)):
                    self._last = replace(last, stance=stance, used=len(looks))
                    on_model = moved_mm / desk.show.document.scale
                    desk.tell(f"From {len(looks)} views, the {thing.name} has moved by {on_model:.1f} mm on the model.")

            return finish

        return run

    def _level_under(self, look: Look, pixel: Floats) -> float:
        levels = [thing.stance for thing in self.shop.things if thing.is_any_of(_LEVELS) and not thing.is_struck]
        tops = [(level.at((0, 0, 1)), level) for level in levels if level.at((0, 0, 1))[2] < look.pose.eye[2]]
        return max((float(top[2]) for top, level in tops if level.covers(look.on_plane(pixel, top))), default=0.0)


def _in_the_way(things: Sequence[Thing]) -> RayCaster | None:
    meshes = [thing.mesh for thing in things if not (thing.is_struck or thing.parts[0].virtual)]
    return RayCaster(Mesh.joined(meshes)) if meshes else None
