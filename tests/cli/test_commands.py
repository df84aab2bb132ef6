"""The commands as a user or a script runs them."""

import csv
import sys

import cv2
import numpy as np
import pytest

from arstage.demo import model_box
from arstage.demo.scene import demo_show
from arstage.demo.webcam import LENS, SimulatedWebcam
from arstage.show.archive import load_show, save_show
from arstage.show.edits import change_scene
from arstage.stage.lens_file import read_lens, write_lens
from arstage.stage.pose import Pose
from arstage.tracking.fix import Fix
from tests.support.filming import overlay_error, read_clip
from tests.support.running import arstage, python, without_display


def succeeds(*arguments, **options):
    result = arstage(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result


def write_obj(path, pieces):
    lines = []
    for piece in pieces:
        lines += [f"o {piece.name}", *(f"v {x} {y} {z}" for x, y, z in piece.mesh.vertices)]
        lines += [f"f {a} {b} {c}" for a, b, c in piece.mesh.faces - len(piece.mesh.vertices)]
    path.write_text("\n".join(lines))


def test_from_nothing_to_a_figure_behind_the_sofa(tmp_path, demo_video, footage):
    def run(*arguments):
        return succeeds(*arguments, cwd=tmp_path, env=without_display())  # each in a new Python, to its very exit

    write_obj(tmp_path / "set.obj", model_box.pieces())
    write_lens(tmp_path / "camera.yml", LENS.for_picture(640, 360))
    (tmp_path / "markers.json").write_text(model_box.layout().model_dump_json())
    assert "metres, z up" in run("new", "my play.arstage", "--set", "set.obj", "--cast", "Anna, Ben").stdout
    run("change", "my play.arstage", "--markers", "markers.json", "--camera", "camera.yml")
    run("direct", "my play.arstage", "Anna is at (-2.2, 4.3)", "Anna crosses to UC", "Meanwhile Ben crosses to DL")
    saved, source = (tmp_path / "my play.arstage").read_bytes(), ("--source", demo_video)

    run("track", "my play.arstage", *source, "--out", "poses.csv", "--save-camera", "used.yml")
    rows = list(csv.reader((tmp_path / "poses.csv").read_text().splitlines()))
    assert ",".join(rows[0]) == "frame,time,status,rx,ry,rz,tx,ty,tz,ms"
    for number, (row, (_, pose)) in enumerate(zip(rows[1:], footage, strict=True)):
        assert row[:3] == [str(number), f"{number / 30:.4f}", "markers"]
        assert overlay_error(Fix("", Pose.from_vector(np.array(row[3:9], float)), LENS), LENS, pose) < 0.25
    assert read_lens(tmp_path / "used.yml") == LENS

    run("render", "my play.arstage", *source, "--out", "clip.mp4", "--matte", "set.mkv")
    run(
        "render",
        "my play.arstage",
        *source,
        "--out",
        "clip.mp4",
        "--matte",
        "none.mkv",
        "--occlusion",
        "none",
        "--poses",
        "poses.csv",
    )
    hidden, whole = (read_clip(tmp_path / name, "gray")[0][1] for name in ("set.mkv", "none.mkv"))
    head, knee = (
        tuple(LENS.project(footage[0][1].apply((-2.29, 4.3, z))).round().astype(int)[::-1]) for z in (1.3, 0.3)
    )
    assert (hidden[head], hidden[knee], whole[head], whole[knee]) == (255, 0, 255, 255)
    assert [time_s for time_s, _ in read_clip(tmp_path / "clip.mp4")] == pytest.approx(np.arange(30) / 30)
    assert (tmp_path / "my play.arstage").read_bytes() == saved


@pytest.mark.parametrize("over_a_still", [False, True])
def test_without_a_video_the_clip_lasts_as_long_as_the_scene(demo, demo_file, footage, tmp_path, over_a_still):
    show = change_scene(demo, 1, moves=demo.scene(1).moves[:5]).changed(camera=None)
    save_show(demo_file, show)
    cv2.imwrite(str(tmp_path / "still.jpg"), footage[0][0])
    result = succeeds(
        "render", demo_file, "--out", tmp_path / "clip.mp4", *["--source", tmp_path / "still.jpg"] * over_a_still
    )
    frames = read_clip(tmp_path / "clip.mp4", "gray")
    assert len(frames) == np.ceil(30 * show.performance(1).seconds)
    assert 500 < (cv2.absdiff(frames[0][1], frames[-1][1]) > 30).sum() < 10_000  # one figure has come in
    assert ("starts as a guess" in result.stderr) == over_a_still


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_the_demo_writes_a_clip_where_there_is_no_display(tmp_path):
    """The whole scene, at a sixth of the frames: less to draw, and farther for the tracker to follow in each."""
    assert SimulatedWebcam().rate == 30
    program = (
        "from arstage.cli.main import main\n"
        "from arstage.demo.webcam import SimulatedWebcam\n"
        "SimulatedWebcam.rate = 5\n"
        "main()"
    )
    result = python("-c", program, "demo", cwd=tmp_path, env=without_display())
    assert result.returncode == 0, result.stderr
    frames = int(np.ceil(5 * demo_show().performance(1).seconds))
    assert f"arstage-demo.mp4: {frames:,} frames at 5.0 a second, {frames:,} tracked" in result.stdout
    assert int(cv2.VideoCapture(str(tmp_path / "arstage-demo.mp4")).get(cv2.CAP_PROP_FRAME_COUNT)) == frames


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("new|demo.arstage", "already exists"),
        ("new|other.arstage|--stage|big", "--stage 12x9"),
        ("change|demo.arstage|--cast|Eve|--markers|junk.mp4", "not valid JSON"),
        ("direct|demo.arstage|Anna crosses to C|Ana crosses to DL", "nearest name is Anna"),
        ("direct|demo.arstage|Anna crosses to C|--scene|2", "no scene 2"),
        ("direct|junk.mp4|Anna crosses to C", "is damaged"),
        ("track|demo.arstage|--source|99|--out|p.csv", "No camera 99"),
        ("track|demo.arstage|--source|model.mp4|--out|p.csv|--start|1 2 3", "six numbers"),
        ("track|demo.arstage|--source|model.mp4|--out|demo.arstage", "would destroy"),
        ("render|demo.arstage|--source|junk.mp4|--out|model.mp4", "not a video"),
        ("render|demo.arstage|--source|square.png|--out|model.mp4", "a different shape"),
        ("track|demo.arstage|--source|square.png|--out|model.mp4", "not a .csv file"),
        ("direct|demo.arstage|Anna|crosses|to|C", "in quotes"),
        ("render|demo.arstage|--out|clip.gif", "ends in .mp4"),
    ],
)
def test_bad_input_gets_one_plain_message_and_changes_nothing(demo_file, demo_video, tmp_path, command, cause):
    (tmp_path / "junk.mp4").write_text("junk")
    (tmp_path / "model.mp4").write_bytes(demo_video.read_bytes())
    cv2.imwrite(str(tmp_path / "square.png"), np.zeros((64, 64), np.uint8))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = arstage(*command.split("|"), cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert cause in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="hides OpenGL, and fills the disk, in Linux's ways")
@pytest.mark.parametrize("fault", ["no OpenGL", "no display", "full disk"])
def test_what_the_computer_lacks_is_named(demo_file, tmp_path, fault):
    import resource

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    render, environment = ("render", demo_file, "--out", tmp_path / "clip.mp4"), without_display()
    if fault == "no OpenGL":
        # X as well as EGL: with no display named, glcontext tries :0.
        hidden = {"__EGL_VENDOR_LIBRARY_FILENAMES": "none", "GLCONTEXT_LINUX_LIBX11": "none"}
        result, cause = arstage(*render, env=environment | hidden), "needs OpenGL"
    elif fault == "no display":
        result, cause = arstage("open", demo_file, env=environment), "no display"
    else:
        environment["PYTHONDONTWRITEBYTECODE"] = "1"  # Python 3.11 would keep a .pyc that the limit cut short
        result, cause = arstage(*render, env=environment, preexec_fn=fill_disk), "the disk is full"
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == [demo_file]
    assert load_show(demo_file).document.title == "Demo"
