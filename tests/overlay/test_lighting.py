from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from arstage.appearance.light_blur import Blur
from arstage.overlay.detail import DETAILS, USUAL
from arstage.overlay.lighting import Lighting
from arstage.overlay.renderer import Renderer
from arstage.overlay.smear import Exposure
from arstage.stage.lamps import Beam, StageLight
from arstage.stage.lens import Lens
from arstage.stage.mesh import Mesh
from arstage.stage.pose import Pose
from arstage.stage.real_light import RealLight
from arstage.stage.stage import Piece, Stage
from tests.support.lamplight import toward
from tests.support.occlusion import standing

LENS = Lens((643, 361), (560.0, 560.0), (320.0, 180.0), (-0.2, 0.05, 0, 0, 0, 0, 0, 0))
FRONT = Pose.looking((0, -6, 4.5), (0, 3, 0.5))
BOXES = {"wall": ((-5, 6, 0), (5, 6.1, 4)), "flat": ((-3.1, 1, 0), (-3, 4, 3.5)), "table": ((2, 3, 0), (3.5, 4, 0.7))}
FROM_LEFT, FROM_FRONT = (RealLight(tuple(toward(bearing, 35)), spread=0.02) for bearing in (-90, 0))
GREY, DARK = 160, (0.02, 0.02, 0.02)


@pytest.fixture(scope="module")
def renderer():
    with closing(Renderer(Stage(10, 7, tuple(Piece(name, Mesh.box(*box)) for name, box in BOXES.items())))) as made:
        yield made


def drawn(renderer, figures, real=FROM_LEFT, cues=None, detail=USUAL, **options):
    lighting = Lighting(renderer.rig(), LENS, FRONT, real, cues, detail)
    layer = renderer.draw(figures, LENS, FRONT, lighting=lighting, **options)
    picture = lighting.relit(np.full((LENS.height, LENS.width, 3), GREY, np.uint8))
    if layer:
        layer.blend_into(picture)
    return picture


def at(picture, *point):
    column, row = LENS.project(FRONT.apply(point)).round().astype(int)
    return picture[row, column].astype(float)


def body(renderer, figure, others=(), **options):
    """Its mean colour."""
    layer, picture = renderer.draw([figure], LENS, FRONT, coverage=True), drawn(renderer, [figure, *others], **options)
    return picture[layer.rect.slices][layer.coverage == 255].mean(axis=0)


def spot(x, y, colour=(1.0, 1.0, 1.0)):
    return Beam((x, y - 6, 8.0), (x, y, 0.0), 1.2, 0.1, colour)


@pytest.mark.parametrize("detail", DETAILS[1:])
def test_a_shadow_falls_away_from_the_lamp_as_far_as_the_head_throws_it(renderer, detail):
    picture, length_m = drawn(renderer, [standing(0, 1)], detail=detail), 1.75 / np.tan(np.radians(35))
    assert at(picture, 0.65 * length_m, 1, 0).max() < 0.85 * GREY
    assert at(picture, 1.15 * length_m, 1, 0).min() == at(picture, -1, 1, 0).min() == GREY


def test_the_cheapest_drawing_keeps_the_shadow_under_the_feet(renderer):
    picture = drawn(renderer, [standing(0, 1)], detail=DETAILS[0])
    assert at(picture, 0.25, 1, 0).max() < GREY == at(picture, 1.6, 1, 0).min()


def test_shadows_fall_on_furniture_and_climb_walls(renderer):
    assert at(drawn(renderer, [standing(1.6, 3.5)]), 2.5, 3.5, 0.7).max() < 0.85 * GREY
    slanting = replace(FROM_FRONT, toward=tuple(toward(45, 25)))
    assert at(drawn(renderer, [standing(0, 5.2)], slanting), -0.8, 6, 0.75).max() < 0.85 * GREY


def test_a_wider_lamp_softens_the_far_end_of_a_shadow(renderer):
    hard, soft = (drawn(renderer, [standing(0, 1)], replace(FROM_LEFT, spread=spread)) for spread in (0.0, 0.25))
    assert at(hard, 1.8, 1, 0)[0] < at(soft, 1.8, 1, 0)[0] < GREY
    assert at(soft, 1.8, 1.45, 0)[0] < at(hard, 1.8, 1.45, 0)[0]


def test_in_the_sets_shadow_a_figure_is_darker_and_casts_none(renderer):
    shaded = standing(-2, 2.5)
    assert body(renderer, shaded).sum() < 0.93 * body(renderer, standing(-2, 0.2)).sum()
    assert at(drawn(renderer, [shaded]), -0.6, 2.5, 0).min() == GREY


def test_a_figure_is_shaded_by_one_between_it_and_the_lamp_only(renderer):
    figure, low = standing(0, 0.5), replace(FROM_LEFT, toward=tuple(toward(-75, 10)), strength=0.8)
    alone = body(renderer, figure, real=low).sum()
    assert body(renderer, figure, [standing(-0.97, 0.24)], real=low).sum() < 0.93 * alone
    assert body(renderer, figure, [standing(0.97, 0.76)], real=low).sum() == pytest.approx(alone, rel=0.01)


def test_figures_take_the_lights_brightness_and_colour(renderer):
    plain, dim, warm = (
        body(renderer, standing(0, 1), real=replace(FROM_FRONT, **change))
        for change in ({}, {"brightness": 0.25}, {"tint": (1.3, 1.0, 0.6)})
    )
    assert dim == pytest.approx(plain / 2, rel=0.06)
    assert warm[2] > 1.05 * plain[2] and warm[0] < 0.85 * plain[0]


def test_a_spot_makes_a_pool_of_its_width_and_colour_with_nobody_there(renderer):
    picture = drawn(renderer, [], cues=StageLight(DARK, (spot(0, 2, (1.0, 0.0, 0.0)),)))
    assert at(picture, 0.95, 2, 0)[2] == pytest.approx(GREY, rel=0.1)
    assert at(picture, 0.95, 2, 0)[:2].max() < 0.2 * GREY
    assert at(picture, 1.5, 2, 0).max() < 0.2 * GREY


def test_a_spot_lights_furniture_and_walls_and_not_what_they_hide(renderer):
    picture = drawn(
        renderer, [], cues=StageLight(DARK, (spot(-1, 6), Beam((8, 3.5, 5), (2, 3.5, 0), 2, 0.1, (1, 1, 1))))
    )
    assert min(at(picture, -1, 6, 0.8).min(), at(picture, 2.7, 3.5, 0.7).min()) > 0.75 * GREY
    assert at(picture, 1.6, 3.5, 0).max() < 0.35 * GREY


def test_a_spot_lights_only_the_figure_in_it_which_casts_a_shadow(renderer):
    cues = StageLight(DARK, (Beam((6, 1, 7), (0, 1, 1), 1.5, 0.1, (1, 1, 1)),))
    assert body(renderer, standing(0, 1), cues=cues).sum() > 3 * body(renderer, standing(0, 4.5), cues=cues).sum()
    picture = drawn(renderer, [standing(0, 1)], cues=cues)
    assert at(picture, -1.2, 1, 0).max() < 0.5 * at(picture, -1.2, 0.3, 0).min()


def test_a_blackout_is_black_and_full_general_light_changes_nothing(renderer):
    figures = [standing(0, 1)]
    assert not drawn(renderer, figures, cues=StageLight((0, 0, 0))).any()
    assert (drawn(renderer, figures, cues=StageLight((1, 1, 1))) == drawn(renderer, figures)).all()


def test_a_moving_camera_or_figure_streaks_but_its_matte_stays_sharp(renderer):
    figure, blur = standing(0, 1), Blur(0.3, 1 / 30)
    panned = Exposure(blur, (1 / 30, FRONT.moved(np.array([0, 0.02, 0, 0, 0, 0]))))
    running = Exposure(blur, None, {figure.character: np.array([5.0, 0, 0])})
    still, *moving = (
        renderer.draw([figure], LENS, FRONT, coverage=True, exposure=exposure, shadows=False)
        for exposure in (Exposure(blur), panned, running)
    )
    for layer in moving:
        wider, taller = (layer.pixels[..., 3].any(axis).sum() - still.pixels[..., 3].any(axis).sum() for axis in (0, 1))
        assert 7 <= wider <= 13 and taller <= 2
        assert layer.pixels[..., 3].sum() / still.pixels[..., 3].sum() == pytest.approx(1, rel=0.02)
        assert layer.coverage.sum() == still.coverage.sum()
