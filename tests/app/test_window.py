"""The real window under Xvfb, worked with real mouse and key events."""

import shutil
import time

import cv2
import numpy as np
import pytest
import trimesh

from arstage.demo.webcam import LENS
from arstage.loop.corner_clicks import CornerClicks
from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.document import Floor
from arstage.show.edits import direct, empty_show
from arstage.stage.lens_file import write_lens
from arstage.stage.pose import Pose
from tests.support.filming import film, read_clip
from tests.support.running import arstage
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")


def block_five_lines(window, names, places):
    """From the first speech on: two drags, and three typed directions."""
    one, other = names
    directions = (f"{other} crosses to DL", f"{one} waves", f"{other} kneels")
    while window.seen["line"] != 1:
        window.key("Down")
    for number in range(1, 6):
        window.until(lambda seen, number=number: seen["line"] == number, f"line {number} is current")
        if number <= 2:
            window.drag(window.figure(one), window.pixel(places[number - 1]))
        else:
            window.key("Return")
            window.type(directions[number - 3] + "\r")
        window.until(lambda seen, number=number: len(seen["moves"]) == number, f"move {number} is made")
        window.key("Down")
        while window.seen["line"] is None:  # a direction that stands alone
            window.key("Down")
    return window.seen["moves"]


def from_a_new_show_to_its_reopening(files, names, places, folder):
    path = folder / "first night.arstage"
    with opened() as window:
        window.click("new")
        for kind, file in files.items():
            window.click(f"Choose...##{kind}")
            window.choose_file(file)
            window.says(file.name)
        window.click("Create", "OK")
        window.until(lambda seen: seen["view"] == "markers", "the model is tracked")
        window.key("2")  # a frozen frame, since the camera moves
        moves = block_five_lines(window, names, places)
        assert moves[2:] == [f"{names[1]} crosses to DL", f"{names[0]} waves", f"{names[1]} kneels"]
        assert all(move.startswith(f"{names[0]} crosses to D") for move in moves[:2]), moves
        window.key("ctrl+z")
        window.until(lambda seen: seen["moves"] == moves[:4], "the last move is undone")
        window.key("ctrl+s")
        window.choose_file(path)
        window.says("Saved")
        window.key("1", "r")
        time.sleep(1.5)
        window.key("r")
        window.says("Saved the recording")
        window.key("ctrl+w")
        window.click(f"##{path}")
        window.until(lambda seen: seen["is_open"] and seen["view"] == "markers", "the show and its camera are back")
        assert window.seen["moves"] == moves[:4]
    own = [move for move in load_show(path).scene(1).moves if move.origin == "director"]
    crosses = [move.action.place for move in own[:2]]
    assert np.array([(place.x, place.y, 0) for place in crosses]) == pytest.approx(np.array(places), abs=0.15)
    clip = read_clip(folder / "first night-take.mp4")
    assert clip[-1][0] > 1
    assert clip[-1][1].shape == (720, 1280, 3)


def test_a_new_show_is_blocked_recorded_saved_and_reopened(demo, demo_video, play_file, tmp_path):
    scene = trimesh.Scene({p.name: trimesh.Trimesh(p.mesh.vertices, p.mesh.faces) for p in demo.stage(1).pieces})
    scene.export(tmp_path / "room.obj")
    (tmp_path / "layout.json").write_text(demo.document.markers.model_dump_json())
    write_lens(tmp_path / "lens.yml", LENS)
    files = {"script": play_file, "set": tmp_path / "room.obj", "source": demo_video}
    files |= {"markers": tmp_path / "layout.json", "lens": tmp_path / "lens.yml"}
    from_a_new_show_to_its_reopening(files, ("Anna", "Ben"), [(-3, 1.2, 0), (0.5, 1.2, 0)], tmp_path)


def test_the_same_with_earnest_and_a_filmed_model(shared, tmp_path):
    clip = shared / "clips" / "markers-handheld"
    files = {"script": shared / "real" / "scripts" / "earnest.txt", "set": clip / "set.obj"}
    files |= {"source": clip / "video.mp4", "markers": clip / "markers.json", "lens": clip / "camera.yml"}
    from_a_new_show_to_its_reopening(files, ("Algernon", "Lane"), [(-1, 0.6, 0), (1.25, 0.6, 0)], tmp_path)


def test_work_on_the_plan_survives_wrong_files_and_a_kill(scripted, tmp_path):
    save_show(path := tmp_path / "key.arstage", scripted)
    (tmp_path / "notes.obj").write_text("Ring the solicitor.")
    with opened("open", path) as window:
        window.key("3", "Down")
        window.until(lambda seen: seen["view"] == "plan" and seen["line"] == 1, "the plan shows line 1")
        window.drag(window.figure("Ben"), window.pixel((-1.6, 3.3, 0)))
        window.key("Down")
        window.click(window.figure("Anna"))
        *hips, facing = window.seen["figures"]["Anna"]
        knob = np.add(hips, 0.8 * np.array([np.sin(np.radians(facing)), -np.cos(np.radians(facing)), 0]))
        window.drag(window.pixel(knob), window.pixel(np.add(hips, (1, 0.1, 0))))
        window.click("Menus", "Gesture", "waves")
        moves = window.until(lambda seen: seen["moves"][2:] and seen["moves"], "three moves are made")
        assert moves == ["Ben sits on the sofa", "Anna turns profile left", "Anna waves"]
        window.drop(tmp_path / "notes.obj")
        window.says("notes.obj")
        time.sleep(2)  # well within the five seconds that may be lost
    assert load_show(path).document == scripted.document
    with opened("open", path) as window:
        window.click("Recover")
        window.until(lambda seen: seen["moves"] == moves, "the moves are back")
        window.key("ctrl+q")
        window.click("Save")
        assert window.process.wait(60) == 0
    assert len(load_show(path).scene(1).moves) == len(scripted.scene(1).moves) + 3


def test_finding_a_bare_floor_by_its_corners_and_remembering_it(demo, tmp_path):
    show, path = set_cast(empty_show("bare"), ["Ben"]).show, tmp_path / "bare.arstage"
    show = direct(show, 1, ["Ben is at (1, 1.5)"]).show
    save_show(path, show.changed(camera=demo.document.camera, floor=Floor(width_m=11, depth_m=7)))
    pose = Pose.looking((0, -11, 9), (0, 3.2, 2.5))
    cv2.imwrite(str(still := tmp_path / "still.png"), film(LENS, [pose], markers=False)[0])
    with opened("open", path, "--source", still) as window:
        left, top, width, _ = window.until(lambda seen: seen.get("picture"), "the picture shows")
        window.key("f")
        for corner in CornerClicks(None, load_show(path).stage(1)).corners:
            window.click(LENS.project(pose.apply(corner)) * width / LENS.width + (left + 1, top + 1))
        window.key("Return")
        expected = LENS.project(pose.apply((1, 1.5, 0.9))) * width / LENS.width + (left, top)
        assert window.figure("Ben") == pytest.approx(expected, abs=8)
        window.click("Camera", "Remember these views")
        window.key("ctrl+s")
        window.says("Saved")
    assert "1 tracked" in arstage("track", path, "--source", still, "--out", tmp_path / "poses.csv").stdout
