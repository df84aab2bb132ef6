"""Work on the open scene's set: which piece or spot is chosen, and the edits of it."""

from collections.abc import Callable

from arstage.blocking.moves import AtPoint
from arstage.desk.desk import Desk
from arstage.desk.handles import Picker
from arstage.show import piece_edits, place_names
from arstage.show.layout import Thing, resting, things_of
from arstage.show.show import Show
from arstage.stage.shapes import CATALOGUE, Kind
from arstage.stage.stance import Stance


class Workshop:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._only_here = desk, False
        self._chosen = ""  # a piece's id, or a spot's name
        self._known: tuple[object, list[Thing], Picker] | None = None

    @property
    def things(self) -> list[Thing]:
        return self._layout()[1]

    @property
    def picker(self) -> Picker:
        return self._layout()[2]

    @property
    def spots(self) -> dict[str, AtPoint]:
        return place_names.spots_of(self._desk.show)

    @property
    def thing(self) -> Thing | None:
        return next((thing for thing in self.things if thing.id == self._chosen), None)

    @property
    def spot(self) -> str | None:
        return self._chosen if self._chosen in self.spots else None

    @property
    def scenes_sharing(self) -> int:
        """How many have this scene's set, counting this one."""
        played = self._desk.played
        return sum(scene.set == played.set for scene in self._desk.show.document.scenes)

    @property
    def here(self) -> bool:
        """Whether edits are to this scene's arrangement alone."""
        return self._only_here and self.scenes_sharing > 1

    @here.setter
    def here(self, only_here: bool) -> None:
        self._only_here = only_here

    def choose(self, piece_or_spot: str) -> None:
        """Any move is let go, so that the Delete key has one meaning."""
        self._chosen, self._desk.selected_move = piece_or_spot, None

    def add(self, kind: Kind) -> None:
        label, scene = f"adding the {CATALOGUE[kind].name}", self._desk.scene
        self._add(label, lambda show: piece_edits.add_piece(show, scene, kind, None, self.here))

    def add_room(self) -> None:
        self._desk.edit("adding the walls", lambda show: piece_edits.add_room(show, self._desk.scene, self.here))

    def copy(self, thing: Thing) -> None:
        label, scene = f"copying the {thing.name}", self._desk.scene
        self._add(label, lambda show: piece_edits.copy_piece(show, scene, thing.id, self.here))

    def add_spot(self, name: str) -> None:
        if self._desk.edit("marking the spot", lambda show: place_names.add_spot(show, self._desk.scene, name)):
            self.choose(list(self.spots)[-1])

    def settled(self, thing: Thing, stance: Stance) -> Stance:
        return resting(thing, stance, self.things)

    def place(self, thing: Thing, stance: Stance, verb: str = "moving") -> None:
        label, scene = f"{verb} the {thing.name}", self._desk.scene
        self._desk.edit(label, lambda show: piece_edits.place_piece(show, scene, thing.id, stance, self.here))

    def move_spot(self, name: str, x: float, y: float) -> None:
        self._desk.edit("moving the spot", lambda show: place_names.move_spot(show, name, x, y))

    def rename(self, name: str) -> None:
        desk, thing, spot = self._desk, self.thing, self.spot
        if thing:
            desk.edit(f"renaming the {thing.name}", lambda s: place_names.rename_piece(s, desk.scene, thing.id, name))
        elif spot:
            position = list(self.spots).index(spot)
            desk.edit("renaming the spot", lambda show: place_names.rename_spot(show, spot, name))
            self._chosen = list(self.spots)[position]

    def delete(self) -> None:
        desk, thing, spot = self._desk, self.thing, self.spot
        if thing:
            label = f"{'striking' if self.here else 'deleting'} the {thing.name}"
            desk.edit(label, lambda show: piece_edits.delete_piece(show, desk.scene, thing.id, self.here))
        elif spot:
            desk.edit("deleting the spot", lambda show: place_names.forget_spot(show, spot))

    def _add(self, label: str, change: Callable[[Show], Show]) -> None:
        before = {thing.id for thing in self.things}
        if self._desk.edit(label, change):
            self.choose(next((thing.id for thing in self.things if thing.id not in before), ""))

    def _layout(self) -> tuple[object, list[Thing], Picker]:
        show, scene = self._desk.show, self._desk.scene
        if self._known is None or self._known[0] != show.stage_key(scene):
            things = things_of(show, scene)
            self._known = show.stage_key(scene), things, Picker(things)
        return self._known
