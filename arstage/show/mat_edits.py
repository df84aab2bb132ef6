"""A printed floor mat as the show's markers."""

import numpy as np

from arstage.base.errors import ArstageError
from arstage.registration.printed import BAR_MM, MATS
from arstage.show.edits import Edit
from arstage.show.key_views import with_key_views
from arstage.show.show import Show
from arstage.stage.markers import MarkerLayout


def lay_mat(show: Show, name: str, bar_mm: float = BAR_MM) -> Edit:
    """`bar_mm` is the measured length of the sheet's bar."""
    if not 0.5 <= bar_mm / BAR_MM <= 2.1:
        raise ArstageError(f"The bar cannot be {bar_mm:g} mm long. Measure it in millimetres: it should be {BAR_MM:g}.")
    before, layout = show.document.markers, MATS[name].layout(show.document.scale, bar_mm)
    if layout == before:
        return Edit(show)
    replaced = " It replaces the markers that the show had; Undo brings them back." * bool(before)
    return Edit(with_key_views(show, ()).changed(markers=layout), (f"The show now goes by the {name} mat.{replaced}",))


def at_scale(show: Show, scale: float) -> Show:
    """A mat stays the size that it was printed, so at another scale it covers more or less of the stage."""
    layout, factor = show.document.markers, scale / show.document.scale
    if layout and mat_in(layout) and factor != 1:
        markers = [each.changed(corners=np.multiply(each.corners, factor).round(6).tolist()) for each in layout.markers]
        show = with_key_views(show, ()).changed(markers=layout.changed(markers=markers))
    return show.changed(scale=scale)


def mat_in(layout: MarkerLayout | None) -> str | None:
    """The mat whose markers these are."""
    ids = {marker.id for marker in layout.markers} if layout else set()
    return next((name for name, mat in MATS.items() if ids == set(mat.centres_mm())), None)
