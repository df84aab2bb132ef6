from contextlib import closing

import cv2
import numpy as np
import pytest

from arstage.appearance.hands import HandWatch
from arstage.demo.webcam import LENS
from arstage.media.clip import ClipWriter
from arstage.media.sources import open_source
from arstage.stage.stage import Stage
from tests.support.running import arstage

WIDTH, HEIGHT = SIZE = 640, 360
SMALL = LENS.for_picture(*SIZE)
TONES = {"pale": (160, 180, 225), "brown": (70, 105, 160), "dark": (35, 48, 75), "blue sleeve": (150, 90, 60)}


@pytest.fixture(scope="module")
def frames(footage):
    return [(cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA), pose) for picture, pose in footage]


@pytest.fixture
def watch(demo):
    return HandWatch(demo.stage(1))


def arm(reach, row=250):
    """From the left edge, with three fingers."""
    mask = np.zeros((HEIGHT, WIDTH), np.uint8)
    cv2.line(mask, (-60, row + 40), (reach - 90, row), 255, 70, cv2.LINE_AA)
    for spread in (-1, 0, 1):
        cv2.line(mask, (reach - 80, row + 20 * spread), (reach, row + 38 * spread), 255, 16, cv2.LINE_AA)
    return mask


def covered(picture, mask, colour):
    share = mask.astype(np.float32) / 255
    return cv2.blendLinear(np.full_like(picture, colour), picture, share, 1 - share)


def shaded(picture, mask, depth=0.4):
    return (picture * (1 - depth / 255 * cv2.GaussianBlur(mask, (0, 0), 5))[..., None]).astype(np.uint8)


def hidden(watch, picture, pose, time_s):
    drawn = np.zeros((HEIGHT, WIDTH), np.uint8)
    if matte := watch.see(picture, SMALL, pose, time_s):
        matte.rub_out(drawn, np.full_like(drawn[matte.slices], 255))
    return drawn / 255


def leak_and_holes(found, mask):
    near = np.ones((5, 5), np.uint8)
    return 1 - found[cv2.erode(mask, near) == 255].mean(), found[cv2.dilate(mask, near) == 0].mean()


@pytest.mark.parametrize("tone", TONES)
def test_a_hand_of_any_tone_hides_and_its_shadow_does_not(watch, frames, tone):
    for number, (picture, pose) in enumerate(frames):
        mask = arm(25 * number - 200)
        picture = covered(shaded(picture, np.roll(mask, 45, axis=0)), mask, TONES[tone])
        found = hidden(watch, picture, pose, number / 30)
    leak, holes = leak_and_holes(found, mask)
    assert leak < 0.03 and holes < 0.01


def test_a_hand_in_the_floors_own_colour_is_told_by_its_lack_of_grain(frames):
    random, pose = np.random.default_rng(0), frames[0][1]
    grain = cv2.resize(random.uniform(0.85, 1.15, (90, 40)), SIZE, interpolation=cv2.INTER_NEAREST)
    floor, watch = (grain[..., None] * TONES["brown"]).astype(np.uint8), HandWatch(Stage(12, 9))
    floor[:, :120] = 200  # the table
    for number in range(20):
        mask = arm(25 * number - 100)
        found = hidden(watch, covered(floor, mask, TONES["brown"]), pose, number / 30)
    leak, holes = leak_and_holes(found, mask)
    assert leak < 0.15 and holes < 0.02  # with no shading at all, it cannot be seen on boards of just its tone


@pytest.mark.parametrize("has_set", [True, False])
def test_shake_noise_and_exposure_hide_nothing(demo, frames, has_set):
    watch, random = HandWatch(demo.stage(1) if has_set else Stage(12, 9)), np.random.default_rng(0)
    noise = random.normal(0, 3, (HEIGHT + 30, WIDTH, 3)).astype(np.float32)
    for number, (picture, pose) in enumerate(frames):
        picture = cv2.convertScaleAbs(picture * np.float32(1 - number / 80) + noise[number : number + HEIGHT])
        assert watch.see(picture, SMALL, pose, number / 30) is None


def test_a_hand_at_rest_stays_and_a_pencil_put_down_joins_the_model(watch, frames):
    (picture, pose), hand = frames[0], arm(250)
    pencil = cv2.line(np.zeros_like(hand), (380, 260), (500, 220), 255, 7)
    hidden(watch, picture, pose, 0)
    picture = covered(covered(picture, hand, TONES["pale"]), pencil, (20, 200, 230))
    assert hidden(watch, picture, pose, 0.2)[pencil > 0].mean() > 0.8
    for step in range(2, 100):
        found = hidden(watch, picture, pose, step / 5)
    assert leak_and_holes(found, hand)[0] < 0.01
    assert found[pencil > 0].max() == 0


@pytest.mark.parametrize("tone", ["pale", "dark"])
def test_a_hand_in_the_first_frame_leaves_no_ghost(watch, frames, tone):
    (picture, pose), hand = frames[0], arm(420)
    for number in range(5):
        hidden(watch, covered(picture, hand, TONES[tone]), pose, number / 15)
    ghosts = [hidden(watch, picture, pose, number / 15).mean() for number in range(5, 35)]
    assert max(ghosts[-10:]) == 0
    again = [hidden(watch, covered(picture, hand, TONES[tone]), pose, time_s) for time_s in (3, 3.03)]
    assert leak_and_holes(again[-1], hand)[0] < 0.03


def test_a_lamp_switched_on_is_soon_learnt(watch, frames):
    (picture, pose), hand = frames[0], arm(420)
    gloom = np.linspace(0.3, 0.7, WIDTH)[:, None] * (1.25, 1, 0.8)
    for number in range(5):
        hidden(watch, shaded((picture * gloom).astype(np.uint8), arm(500, 100)), pose, number / 15)
    lit = [hidden(watch, picture, pose, number / 15).mean() for number in range(5, 35)]
    assert max(lit[-10:]) == 0
    leak, holes = leak_and_holes(hidden(watch, covered(picture, hand, TONES["pale"]), pose, 3), hand)
    assert leak < 0.03 and holes < 0.01


def test_a_hand_outlasts_an_edit_to_the_set_and_a_new_size_starts_afresh(watch, frames):
    (picture, pose), hand = frames[0], arm(420)
    hidden(watch, picture, pose, 0)
    picture, watch.stage = covered(picture, hand, TONES["pale"]), Stage(12, 9, watch.stage.pieces[:-1])
    assert leak_and_holes(hidden(watch, picture, pose, 0.1), hand)[0] < 0.03
    assert watch.see(picture[::4, ::4], LENS.for_picture(160, 90), pose, 0.2) is None


@pytest.mark.parametrize(("occlusion", "shown"), [("all", False), ("set", True)])
def test_render_draws_figures_behind_a_hand_unless_told_not_to(demo_file, footage, tmp_path, occlusion, shown):
    picture, hand = footage[0][0], np.zeros((720, 1280), np.uint8)
    hand[250:620, :1000] = 255
    with closing(ClipWriter(tmp_path / "in.mp4")) as clip:
        for number in range(5):
            clip.write(covered(picture, hand * (number > 1), TONES["pale"]), number / 30)
    poses = "frame,time,status,rx,ry,rz,tx,ty,tz,ms\n"
    poses += "".join(f"{n},{n / 30},given,{','.join(map(str, footage[0][1].vector()))},0\n" for n in range(5))
    (tmp_path / "poses.csv").write_text(poses)
    files = {"--source": "in.mp4", "--poses": "poses.csv", "--out": "out.mp4", "--matte": "matte.mkv"}
    flags = [part for flag, name in files.items() for part in (flag, str(tmp_path / name))]
    assert arstage("render", demo_file, *flags, "--occlusion", occlusion).returncode == 0
    out, matte = ([*open_source(str(tmp_path / name)).frames()][-1].picture for name in ("out.mp4", "matte.mkv"))
    under = np.s_[260:610, :990]
    assert (matte[under].max() > 200) == shown
    assert (np.abs(out[under].astype(int) - TONES["pale"]).max() > 30) == shown
