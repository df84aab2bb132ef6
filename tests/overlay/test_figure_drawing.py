from contextlib import closing

import cv2
import numpy as np
import pytest

from arstage.figures.figure import Figure, Item, Look
from arstage.figures.looks import skin_of
from arstage.figures.rig.parameters import FIGURE
from arstage.figures.rig.physique import Physique
from arstage.figures.rig.pose import posed
from arstage.overlay import renderer as renderer_module
from arstage.overlay.detail import USUAL
from arstage.overlay.lighting import Lighting
from arstage.overlay.renderer import Renderer
from arstage.stage.lens import Lens
from arstage.stage.pose import Pose
from arstage.stage.stage import Stage

LENS = Lens((640, 480), (600.0, 600.0), (320.0, 240.0))
FRONT, ABOVE = Pose.looking((0, -5, 2.5), (0, 0, 1)), Pose.looking((0, -0.01, 6), (0, 0, 0))
DRESS = Look("#0072b2", body="woman", costume="skirt", hairstyle="long")
FREE = {"left_foot.pin": 0, "right_foot.pin": 0}
POSES = {
    "standing": {},
    "striding": {"left_foot.y": -0.4, "right_foot.y": 0.4, "left_upper_arm.out": 170},
    "sitting": {"pelvis.rise": -0.38, "pelvis.ahead": -0.4},
    "lying": FREE | {"facing": 90, "pelvis.rise": -0.78, "pelvis.bend": -90},
    "flipping": FREE | {"facing": 60, "pelvis.rise": 0.7, "pelvis.bend": 150},
}


@pytest.fixture
def renderer():
    with closing(Renderer(Stage(12, 9))) as renderer:
        yield renderer


def figure(values=None, look=DRESS, name="a"):
    return Figure(name, look, posed(Physique(look.body).skeleton, FIGURE.values(values or {})))


def drawn(renderer, figures, camera=FRONT, lens=LENS, **options):
    """The whole picture's premultiplied colours and alpha, and the bodies' coverage, from 0 to 1."""
    layer = renderer.draw(figures, lens, camera, coverage=True, **options)
    pixels, bodies = np.zeros((lens.height, lens.width, 4)), np.zeros((lens.height, lens.width))
    pixels[layer.rect.slices], bodies[layer.rect.slices] = layer.pixels / 255, layer.coverage / 255
    return pixels, bodies


def shadow_at(renderer, figures, point, **options):
    pixels, bodies = drawn(renderer, figures, **options)
    column, row = LENS.project(FRONT.apply(point)).round().astype(int)
    assert bodies[row, column] == 0
    return pixels[row, column, 3]


@pytest.mark.parametrize("display", ["skin", "solid", "sticks"])
@pytest.mark.parametrize("name", POSES)
def test_the_whole_posed_skin_is_drawn_and_no_shadow_is_cut_off(renderer, name, display):
    one, skin = figure(POSES[name]), skin_of(DRESS, display, fine=False)
    corners = ((LENS.project(FRONT.apply(skin.posed(one.pose))) + 0.5) * 8 - 0.5).round().astype(np.int32)
    expected = np.zeros((480 * 8, 640 * 8), np.uint8)
    for face in skin.faces:
        cv2.fillConvexPoly(expected, corners[face], 255)
    expected = cv2.resize(expected, (640, 480), interpolation=cv2.INTER_AREA) / 255
    assert np.abs(drawn(renderer, [one], display=display)[1] - expected).max() < 0.7
    alpha = renderer.draw([one], LENS, FRONT, display=display).pixels[..., 3]
    assert not alpha[[0, -1]].any() and not alpha[:, [0, -1]].any()


@pytest.mark.parametrize("display", ["skin", "solid", "sticks"])
@pytest.mark.parametrize("costume", ["trousers", "skirt", "coat"])
def test_the_characters_colour_covers_most_of_the_figure(renderer, costume, display):
    pixels, bodies = drawn(renderer, [figure(look=Look("#0072b2", costume=costume))], display=display)
    blue, _, red, _ = pixels[bodies == 1].T
    assert (blue > 1.15 * red).mean() > 0.6


@pytest.mark.parametrize("display", ["skin", "solid", "sticks"])
def test_a_small_head_shows_which_way_it_looks(renderer, display):
    far, look = Pose.looking((0, -9.5, 1.7), (0, 0, 1.6)), Look()
    left, right = (drawn(renderer, [figure({"head.twist": turn}, look)], far, display=display)[0] for turn in (40, -40))
    assert (np.abs(left - right).max(axis=2) > 0.15).sum() >= 6


@pytest.mark.parametrize("look", [Look(), DRESS, Look(body="child", costume="coat", hairstyle="bun")])
def test_changing_to_the_fine_skin_hardly_changes_the_picture(renderer, look):
    one = figure(POSES["striding"] | {"facing": 30}, look)
    lean, bodies = drawn(renderer, [one])
    fine = Lighting(renderer.rig(), LENS, FRONT, detail=USUAL._replace(fine_from_px=1))
    change = np.abs(drawn(renderer, [one], lighting=fine)[0] - lean).max(axis=2)
    assert 0 < change.sum() < 0.06 * bodies.sum()


def test_a_near_figure_keeps_its_fine_skin_while_the_camera_shakes(renderer, monkeypatch):
    chosen, solid_of = [], renderer_module.figure_solid
    monkeypatch.setattr(renderer_module, "figure_solid", lambda *given: chosen.append(given[2]) or solid_of(*given))
    for height_px in (330, 350, 330, 350, 250):
        renderer.draw([figure()], LENS, Pose.looking((0, -1.66 * 600 / height_px, 1), (0, 0, 1)))
    assert chosen == [False, True, True, True, False]


def test_a_lying_figure_has_a_shadow_beside_its_head(renderer):
    lying = figure(POSES["lying"], Look())
    beside = lying.pose.point("neck") * (1, 1, 0) - (0, 0.25, 0)
    assert shadow_at(renderer, [lying], beside) > 0.1
    assert shadow_at(renderer, [figure(look=Look())], beside) == 0


def test_a_jump_leaves_a_fainter_shadow_on_the_floor(renderer):
    standing, jumping = (figure(FREE | {"pelvis.rise": rise}, Look()) for rise in (0, 0.5))
    assert 0.05 < shadow_at(renderer, [jumping], (0.2, -0.1, 0)) < 0.7 * shadow_at(renderer, [standing], (0.2, -0.1, 0))


def test_an_item_is_a_box_of_its_own_size_and_colour(renderer):
    quarter_turn = np.array([(0.0, -1, 0), (1, 0, 0), (0, 0, 1)])
    pixels, box = drawn(
        renderer, [], ABOVE, items=[Item("tray", (1, 0.5, 0.2), "#ff0000", quarter_turn, np.array([0, 0, 0.9]))]
    )
    assert (box.max(axis=0).sum(), box.max(axis=1).sum()) == pytest.approx((60, 120), abs=1)
    assert pixels[240, 320, 2] > 0.8 and not pixels[240, 320, :2].any()


def test_an_item_has_a_shadow_only_near_the_floor(renderer):
    low, high = ([Item("case", (0.4, 0.4, 0.2), "#884422", np.eye(3), np.array([0, 0, z]))] for z in (0.1, 1.2))
    assert shadow_at(renderer, [], (0.24, 0, 0), items=low) > 0.1
    assert shadow_at(renderer, [], (0.24, 0, 0), items=high) == 0
