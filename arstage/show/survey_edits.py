"""Edits that a survey of the markers leads to."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.show.document import LARGEST_STAGE_M, Camera
from arstage.show.following import with_dots
from arstage.show.key_views import with_key_views
from arstage.show.show import Show
from arstage.stage.lens import Lens
from arstage.stage.markers import Marker, MarkerLayout
from arstage.stage.stance import Stance


def with_survey(show: Show, layout: MarkerLayout, lens: Lens | None) -> Show:
    return with_key_views(show, ()).changed(markers=layout, camera=Camera.of(lens) if lens else show.document.camera)


def without_markers(show: Show, ids: Collection[int]) -> Show:
    layout = show.document.markers
    kept = tuple(marker for marker in layout.markers if marker.id not in ids) if layout else ()
    return show.changed(markers=layout.changed(markers=kept) if layout and kept else None)


def with_front_edge(show: Show, ends: Sequence[Floats], keeps_pieces: bool = False) -> Show:
    """Moves the stage under the markers, so that its front edge runs between two points on the floor.

    They may come in either order: the markers are upstage. A floor whose size is still a guess takes their width.
    The dots stay on the real model, and with `keeps_pieces` so do the pieces that have been traced on it.
    """
    layout, floor = show.document.markers, show.document.floor
    if not layout:
        raise ArstageError("The show has no markers yet. Survey them first.")
    corners, (one, other) = np.array([marker.corners for marker in layout.markers]), np.array(ends) * (1, 1, 0)
    width, middle = float(np.linalg.norm(other - one)), (one + other) / 2
    if not 2 * np.linalg.norm(corners[0, 1] - corners[0, 0]) < width < LARGEST_STAGE_M:
        raise ArstageError("Those two clicks do not span a stage. Click the two ends of the floor's front edge.")
    across = (other - one) / width
    upstage = np.cross((0, 0, 1), across)
    sign = 1 if (corners.mean(axis=(0, 1)) - middle) @ upstage > 0 else -1
    axes = np.array([sign * across, sign * upstage, (0, 0, 1)])
    placed = (corners - middle) @ axes.T
    markers = [
        Marker(id=old.id, corners=new.round(5).tolist()) for old, new in zip(layout.markers, placed, strict=True)
    ]
    if not (floor.chosen or show.document.sets):
        show = show.changed(floor=floor.changed(width_m=round(width, 2), chosen=True))
    dots = [
        dot.changed(place=(axes @ (dot.place - middle)).round(4).tolist(), normal=(axes @ dot.normal).round(4).tolist())
        for dot in show.document.following.dots
    ]
    show = with_dots(_with_pieces_carried(show, middle, axes) if keeps_pieces else show, dots)
    return with_survey(show, layout.changed(markers=tuple(markers)), None)


def _with_pieces_carried(show: Show, origin: Floats, axes: Floats) -> Show:
    """Into the frame whose axes are those rows. Pieces from a set file, and those not yet built, stay behind."""

    def carried(stance: Stance) -> Stance:
        turn_deg = stance.turn_deg - math.degrees(math.atan2(axes[0, 1], axes[0, 0]))
        return Stance.of(axes @ (stance.place - origin), stance.size, turn_deg)

    sets, scenes = [], []
    real = {p.id for design in show.document.sets for p in design.pieces if not (p.is_the_files or p.virtual)}
    for design in show.document.sets:
        pieces = (p.changed(stance=carried(p.stance)) if p.stance and p.id in real else p for p in design.pieces)
        sets.append(design.changed(pieces=tuple(pieces)))
    for scene in show.document.scenes:
        own = {
            piece: carried(stance) if piece in real else stance for piece, stance in scene.arrangement.stances.items()
        }
        scenes.append(scene.changed(arrangement=scene.arrangement.changed(stances=own)))
    return show.changed(sets=tuple(sets), scenes=tuple(scenes))
