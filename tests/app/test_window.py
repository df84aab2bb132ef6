"""The real window under Xvfb, worked with real mouse and key events."""

import shutil
import subprocess
import sys
import time

import av
import cv2
import numpy as np
import pytest

from arstage.demo.webcam import LENS
from arstage.show.archive import load_show, save_show
from arstage.show.edits import change_scene
from tests.support.filming import read_clip
from tests.support.running import virtual_display, wait_until

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")

PLAY, PLAYHEAD_START, OUTLINE, RECORD = (55, 744), (118, 744), (933, 781), (1200, 744)


class Window:
    """At the top left of the screen, with the picture pixel for pixel."""

    def __init__(self, environment):
        self._environment = environment

    def send(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)
        time.sleep(0.3)

    def click(self, at):
        self.send("mousemove", round(at[0]), round(at[1]), "sleep", 0.2, "click", 1)

    def screenshot(self):
        with av.open(self._environment["DISPLAY"], format="x11grab", options={"draw_mouse": "0"}) as screen:
            return next(screen.decode(video=0)).to_ndarray(format="bgr24")

    def shows(self, at, colour):
        """Whether the pixel has the hue of this blue, green and red."""
        pixel = self.screenshot()[round(at[1]), round(at[0])].astype(float)
        return pixel @ colour > 0.985 * np.linalg.norm(pixel) * np.linalg.norm(colour)


@pytest.fixture
def window(demo, demo_file, footage, tmp_path):
    save_show(demo_file, change_scene(demo, 1, moves=demo.scene(1).moves[:4]))
    cv2.imwrite(str(tmp_path / "still.png"), footage[0][0])
    command = [sys.executable, "-m", "arstage", "open", demo_file, "--source", tmp_path / "still.png"]
    with virtual_display() as environment, subprocess.Popen(command, env=environment) as process:
        window = Window(environment)
        window.process = process
        yield window
        process.kill()


def test_blocking_scrubbing_outline_and_a_recording_that_survives_a_kill(window, demo_file, footage, tmp_path):
    def pixel(*point):
        return LENS.project(footage[0][1].apply(point))

    def moves():
        return load_show(demo_file).scene(1).moves

    ben_blue, ben_at_first, ben_at_last = (180, 123, 23), pixel(2.9, 3.6, 1.25), pixel(1, 1.5, 1.25)
    wait_until(lambda: window.shows(ben_at_first, ben_blue), "Ben is drawn")
    window.click(ben_at_first)
    window.click(pixel(1, 1.5, 0))
    place = wait_until(lambda: moves()[4:], "the cross is saved")[0].action.place
    assert (place.x, place.y) == pytest.approx((1, 1.5), abs=0.05)
    wait_until(lambda: window.shows(ben_at_last, ben_blue), "Ben arrives")

    window.click(PLAYHEAD_START)
    wait_until(lambda: window.shows(ben_at_first, ben_blue), "the playhead is back at the start")
    window.click(PLAY)
    wait_until(lambda: window.shows(ben_at_last, ben_blue), "Ben arrives again")

    stage_edge = pixel(2, 0, -0.45)
    window.click(OUTLINE)
    wait_until(
        lambda: cv2.getRectSubPix(window.screenshot(), (3, 3), stage_edge)[..., 2].max() > 200, "the outline shows"
    )

    window.send("key", "ctrl+z")
    wait_until(lambda: len(moves()) == 4, "the cross is undone")

    window.click(RECORD)
    wait_until((tmp_path / "demo-take.mp4").exists, "recording starts")
    time.sleep(3)
    window.process.kill()
    window.process.wait()
    recorded = read_clip(tmp_path / "demo-take.mp4")
    assert recorded[-1][0] > 2
    assert recorded[-1][1].shape == (720, 1280, 3)
