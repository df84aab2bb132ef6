from contextlib import closing

import cv2
import numpy as np
import pytest

from arstage.figures.looks import skin_of
from arstage.overlay.renderer import Renderer
from arstage.overlay.set_pass import SetPass
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage
from tests.support.occlusion import aimed, coverage, cut_errors_px, opencv_pixels, standing

BARREL = Lens((1280, 720), (1000.0, 1000.0), (650.0, 350.0), (-0.4, 0.2, 0.003, -0.002, 0, 0, 0, 0))
PINCUSHION = Lens((1280, 720), (920.0, 920.0), (637.0, 358.0), (0.08, 0.035, 0, 0, 0, 0, 0, 0))
PLACES = [(640, 360), (50, 50), (1230, 50), (50, 670), (1230, 670)]
FRONT = Pose.looking((0, -8, 4), (0, 3, 1))


@pytest.fixture
def renderer():
    with closing(Renderer(Stage(12, 9))) as renderer:
        yield renderer


@pytest.mark.parametrize("lens", [BARREL, PINCUSHION])
@pytest.mark.parametrize("pixel", PLACES)
def test_figures_are_cut_at_the_sets_true_edge(lens, pixel):
    errors = cut_errors_px(lens, pixel)
    assert len(errors) > 20
    assert np.abs(errors).max() < 0.6


@pytest.mark.parametrize("pixel", [(640, 360), (110, 130), (1170, 600)])
def test_the_gpu_projects_as_opencv_does(renderer, pixel):
    figure = standing(1, 3, 45)
    skin = skin_of(figure.look, fine=False)
    pose = aimed((0, -6, 3), (1, 3, 0.9), BARREL, pixel)
    corners = ((opencv_pixels(skin.posed(figure.pose), BARREL, pose) + 0.5) * 8 - 0.5).round().astype(np.int32)
    expected = np.zeros((720 * 8, 1280 * 8), np.uint8)
    for face in skin.faces:
        cv2.fillConvexPoly(expected, corners[face], 255)
    expected, drawn = (
        cv2.resize(expected, (1280, 720), interpolation=cv2.INTER_AREA) / 255,
        coverage(renderer, [figure], BARREL, pose),
    )
    assert np.abs(drawn - expected).max() < 0.6
    assert ((drawn > 0) & (drawn < 1)).sum() > 200  # anti-aliased


def test_a_sofa_hides_the_shadow_behind_it_and_nothing_is_lightened(demo):
    picture, figure = np.random.default_rng(0).integers(60, 200, (720, 1280, 3), np.uint8), standing(-2.2, 4.4)
    with closing(Renderer(demo.stage(1))) as renderer:
        layer, body = renderer.draw([figure], PINCUSHION, FRONT), coverage(renderer, [figure], PINCUSHION, FRONT)
    result = picture.copy()
    layer.blend_into(result)
    assert body.sum() > 300
    assert (result <= picture)[body == 0].all()
    column, row = opencv_pixels([(-2.2, 4.4, 0)], PINCUSHION, FRONT)[0].astype(int)
    assert (result == picture)[row - 12 : row + 12, column - 40 : column + 40].all()


def test_a_shadow_darkens_the_floor_round_the_feet(renderer):
    picture, figure = np.full((720, 1280, 3), 200, np.uint8), standing(0, 2)
    renderer.draw([figure], PINCUSHION, FRONT).blend_into(picture)
    beside, clear = opencv_pixels([(-0.2, 1.93, 0), (-0.7, 1.5, 0)], PINCUSHION, FRONT).astype(int)
    assert 100 < picture[beside[1], beside[0], 0] < 190
    assert picture[clear[1], clear[0], 0] == 200


def test_figures_out_of_view_or_behind_the_camera_draw_nothing(renderer):
    for figures in ([], [standing(40, 3)], [standing(0, -15)]):
        assert renderer.draw(figures, BARREL, FRONT) is None


def test_leaving_out_the_parts_of_the_set_that_are_not_in_the_way_changes_nothing(demo, monkeypatch):
    figures, random = demo.performance(1).figures_at(7), np.random.default_rng(0)
    poses = [Pose.looking(eye, (0, 4, 1)) for eye in random.uniform((-12, -9, 0.5), (12, 5, 8), (12, 3))]
    with closing(Renderer(demo.stage(1))) as renderer:
        culled = [coverage(renderer, figures, BARREL, pose) for pose in poses]
        monkeypatch.setattr(SetPass, "_in_the_way", lambda self, *_: np.ones(len(self._bounds), bool))
        for pose, matte in zip(poses, culled, strict=True):
            assert np.abs(coverage(renderer, figures, BARREL, pose) - matte).sum() < 0.005 * matte.sum() + 1
