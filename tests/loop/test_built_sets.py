"""How pieces from the catalogue look: on the plan, in the virtual set and in the camera's picture."""

from contextlib import closing

import numpy as np

from arstage.loop.composite import Compositor, Drawing
from arstage.loop.plan import draw_plan, plan_view
from arstage.loop.virtual_camera import Shot, VirtualCamera
from arstage.media.source import Frame
from arstage.overlay.renderer import Renderer
from arstage.show.edits import empty_show
from arstage.show.piece_edits import add_piece, add_room, mark_virtual
from arstage.stage.stance import Stance
from arstage.stage.viewpoint import Viewpoint
from arstage.tracking.fix import Fix


def test_the_plan_fills_a_wall_and_leaves_its_doorway_open():
    stance = Stance.of((0, 4, 0), (6, 0.6, 3), 30)
    stage = add_piece(empty_show(""), 1, "doorway", stance).stage(1)
    view = plan_view(stage, 4 / 3)
    lens, pose = view.lens(640, 480), view.pose()
    columns, rows = lens.project(pose.apply(stance.at([(0.3, 0, 0), (0, 0, 0), (0, 2, 0)]))).round().astype(int).T
    wall, doorway, floor = draw_plan(stage, lens, pose)[rows, columns, 1]
    assert wall > 2 * floor
    assert doorway == floor


def test_a_piece_is_drawn_into_the_cameras_picture_until_the_model_has_it():
    show, view = add_piece(empty_show(""), 1, "box"), Viewpoint(eye=(0, -4, 2), target=(0, 4.5, 0.4))
    shot = Shot(Frame(np.zeros((120, 160, 3), np.uint8), 0), Fix("markers", view.pose(), view.lens(160, 120)))
    for virtual in (True, False):
        show = mark_virtual(show, 1, show.design(1).pieces[0].id, virtual)
        with closing(Compositor(stage := show.stage(1))) as compositor:
            picture = compositor.compose(shot, show.performance(1), 0, Drawing()).picture
        assert picture[60, 80].any() == virtual
        assert len(stage.as_built.pieces) == (not virtual)


def test_the_wall_between_the_eye_and_the_room_is_cut_away():
    with closing(Renderer(stage := add_room(empty_show(""), 1).stage(1))) as renderer:
        for eye, cut in (((16, 4, 3), "left wall"), ((-16, 4, 3), "right wall"), ((0, 20, 3), "back wall")):
            shot = VirtualCamera(renderer).shot(Viewpoint(eye=eye, target=(0, 4, 1), cutaway=True), (64, 64))
            assert [piece.name for at, piece in enumerate(stage.pieces) if at not in shot.pieces] == [cut]
