"""Edits of a show's motions."""

from pathlib import Path

from arstage.base.errors import ArstageError
from arstage.base.files import read_text
from arstage.base.ids import new_id
from arstage.base.text import folded
from arstage.blocking.moves import Play
from arstage.figures.mocap import LARGEST_MB
from arstage.show.motions import Motion, captured_phrase
from arstage.show.show import Show, asset_name


def with_motion(show: Show, wanted: str) -> tuple[Show, Play]:
    """A BVH file is copied into the show, in which it is then known by its name."""
    path, known = Path(wanted).expanduser(), {folded(motion.name): motion for motion in show.document.motions}
    if not path.is_file() and (motion := known.get(folded(wanted).rstrip(".").removesuffix(".bvh"))):
        return show, Play(motion=motion.id)
    if not (path.is_file() or path.suffix or path.parent.name):
        names = f"The show has: {', '.join(known)}. " if known else ""
        raise ArstageError(f"There is no motion called '{wanted}'. {names}To bring one in, give its BVH file's name.")
    data = read_text(path, "BVH file", LARGEST_MB).encode()
    captured_phrase(data, path.name)
    asset = asset_name(data)
    if motion := next((motion for motion in show.document.motions if motion.asset == asset), None):
        return show, Play(motion=motion.id)
    motion = Motion(id=new_id("motion"), name=path.stem, asset=asset)
    show = Show(show.document.changed(motions=(*show.document.motions, motion)), {**show.assets, asset: data})
    return show, Play(motion=motion.id)
