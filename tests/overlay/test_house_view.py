import numpy as np
import pytest

from arstage.overlay.virtual_set import house_viewpoint
from arstage.show.edits import empty_show


@pytest.mark.parametrize("size", [(915, 525), (1456, 819), (620, 410), (400, 900), (1900, 300)])
def test_the_usual_view_takes_in_the_walls_and_wastes_no_room(demo, size):
    for stage in (demo.stage(1), empty_show("bare").stage(1)):
        view = house_viewpoint(stage, size)
        heads = np.add(stage.floor.vertices, (0, 0, 2))
        points = np.concatenate([stage.floor.vertices, heads, *(piece.mesh.vertices for piece in stage.pieces)])
        seen, lens = view.pose().apply(points), view.lens(*size)
        assert lens.sees(seen).all()
        assert (np.ptp(lens.project(seen), axis=0) / size).max() > 0.75
