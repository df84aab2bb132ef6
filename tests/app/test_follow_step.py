"""The Follow step in the real window, with a video of the model in which a sofa and a counter move."""

from contextlib import closing

import pytest

from arstage.demo.scene import demo_room
from arstage.demo.webcam import hand_held_pose
from arstage.media.clip import ClipWriter
from arstage.show.archive import save_show
from arstage.show.casting import set_cast
from arstage.stage.stance import Stance
from tests.support.moving_model import HOMES, MovingModel
from tests.support.window import opened

HERE, THERE = (2, 1.2, 0), (1.3, 3.9, 0)


@pytest.fixture
def video(tmp_path):
    """It plays round and round: the counter waits at one place for long enough to be clicked."""
    with closing(MovingModel()) as model, closing(ClipWriter(path := tmp_path / "model.mp4")) as clip:
        model.put("counter", "green", HERE)
        first = model.photograph(hand_held_pose(0))
        model.put("counter", "green", THERE)
        model.stances["sofa"] = Stance.of((-1.5, 2.2, 0), HOMES["sofa"].size, 30)
        second = model.photograph(hand_held_pose(0))
        for number in range(36):
            clip.write(first if number < 18 else second, number / 6)
    return path


def test_the_show_follows_the_model_with_the_set_up_closed(video, tmp_path):
    save_show(path := tmp_path / "room.arstage", set_cast(demo_room(), ["Anna"]).show)
    with opened("open", path, "--source", video) as window:
        pixel = window.pixel(HERE)
        window.click("Camera", "Set up the model...", "Follow##step", "Follow all the furniture", "tie Anna")
        window.says("Click Anna's counter")
        window.move(pixel)
        for _ in range(100):
            window.send("click", 1)
            if any(label == "Untie" for label, *_ in window.seen["controls"]):
                break
        window.click("set-up")
        window.says("The sofa has moved")
        window.until(lambda seen: seen["moves"], "the counter has placed Anna")
