"""Saved viewpoints, and the cuts between them."""

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.base.text import folded
from arstage.show.document import Cut
from arstage.show.edits import change_scene
from arstage.show.show import Show
from arstage.stage.viewpoint import Viewpoint


def save_viewpoint(show: Show, view: Viewpoint, name: str) -> Show:
    """It is the show's last. One that has that name already is replaced, and keeps its cuts."""
    if not (name := " ".join(name.split())):
        raise ArstageError("Give the viewpoint a name, such as 'From the circle'.")
    old = next((kept for kept in show.document.viewpoints if folded(kept.name) == folded(name)), None)
    others = tuple(kept for kept in show.document.viewpoints if kept is not old)
    return show.changed(viewpoints=(*others, view.changed(id=old.id if old else new_id("view"), name=name)))


def forget_viewpoint(show: Show, view_id: str) -> Show:
    document = show.document
    scenes = (s.changed(cuts=tuple(cut for cut in s.cuts if cut.viewpoint != view_id)) for s in document.scenes)
    return show.changed(scenes=tuple(scenes), viewpoints=tuple(v for v in document.viewpoints if v.id != view_id))


def add_cut(show: Show, scene: int, cut: Cut) -> Show:
    """In place of any at the same moment."""
    others = (c for c in show.scene(scene).cuts if c.line != cut.line or abs(c.offset_s - cut.offset_s) > 0.1)
    return change_scene(show, scene, cuts=(*others, cut))


def remove_cut(show: Show, scene: int, cut: Cut) -> Show:
    return change_scene(show, scene, cuts=tuple(other for other in show.scene(scene).cuts if other != cut))
