import errno
import os
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from arstage.loop.desk import Desk

from arstage.base.errors import ArstageError
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.loop.composite import Composite
from arstage.loop.live import LiveLoop
from arstage.media.sources import open_source
from arstage.script import read_play
from arstage.show.archive import load_show, save_show
from arstage.show.casting import set_cast
from arstage.show.edits import change_scene
from arstage.show.script_edits import load_script
from arstage.tracking.fix import Fix
from tests.support.filming import read_clip
from tests.support.running import wait_until

POSE = hand_held_pose(0)


@pytest.fixture
def desk(demo, demo_file):
    return Desk(demo, 1, demo_file)


def click(desk, point, pose=POSE, **options):
    shown = Composite(None, None, Fix("markers", pose, LENS), desk.staging.performance.figures_at(0), None)
    return desk.click(LENS.project(POSE.apply(point)), shown, **options)


def saved_moves(desk):
    return load_show(desk.path).scene(1).moves


def test_a_figure_and_then_the_floor_is_a_saved_cross_that_can_be_undone(desk):
    before = desk.path.read_bytes()
    assert "First click a figure" in click(desk, (0, 1, 0))
    assert click(desk, (2.9, 3.6, 1.3)) == ""
    assert "off the stage" in click(desk, (0, -3, 0))
    assert "not being tracked" in click(desk, (0, 1, 0), pose=None)
    assert click(desk, (2.5, 6, 0.4)) == ""  # the platform
    assert saved_moves(desk)[-1].words == "Ben crosses to (2.50, 6.00)"
    assert desk.playhead.position_s == desk.staging.performance.outcomes[saved_moves(desk)[-1].id].start_s
    desk.undo()
    assert desk.path.read_bytes() == before


def test_a_change_made_outside_is_taken_up_and_a_newcomer_is_placed(desk, demo):
    save_show(desk.path, set_cast(demo, ["Eve"]).show)
    assert "loaded again" in desk.follow_file()
    desk.selected = desk.staging.show.document.cast[0]
    click(desk, (-1, 1.5, 0), meanwhile=True)
    assert saved_moves(desk)[-1].words == "Meanwhile Eve is at (-1.00, 1.50)"


def test_work_that_cannot_be_saved_is_kept_and_rescued(desk, tmp_path, monkeypatch):
    def refuse(source, target):
        if Path(target) == desk.path:
            raise OSError(errno.ENOSPC, "")
        os.rename(source, target)  # noqa: PTH104 - Path.replace is what is being stood in for

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert "the disk is full" in desk.direct("Anna crosses to DC")
    with pytest.raises(ArstageError, match="has been saved as"):
        desk.close()
    assert load_show(tmp_path / "demo rescued.arstage").scene(1).moves[-1].words == "Anna crosses to DC"


def test_a_file_that_cannot_be_followed_is_never_overwritten(desk):
    desk.path.write_bytes(b"from a newer arstage")
    assert "damaged" in desk.follow_file()
    assert "not overwritten" in desk.direct("Anna crosses to DC")
    assert desk.path.read_bytes() == b"from a newer arstage"


def test_the_playhead_stays_inside_the_scene_and_plays_again_from_its_end(desk):
    desk.pause_at(999)
    assert (desk.time_s, desk.is_playing) == (desk.seconds, False)
    desk.toggle_play()
    assert (desk.playhead.position_s, desk.is_playing) == (0, True)


def test_the_live_loop_tracks_a_looping_file_and_records_by_the_clock(desk, demo_video, tmp_path):
    with closing(LiveLoop(desk, open_source(str(demo_video)))) as loop:
        wait_until(lambda: loop.latest and loop.latest.fix.pose, "the model is tracked")
        loop.recorder.start(tmp_path / "take.mp4")
        wait_until(lambda: loop.recorder.seconds > 2.5, "the one-second video has looped")
        loop.use_source(None)
        wait_until(lambda: loop.latest.fix.status == "virtual", "the virtual set shows")
        seconds = loop.recorder.seconds
    times = [time_s for time_s, _ in read_clip(tmp_path / "take.mp4")]
    assert loop.failure is None
    assert "Saved the recording" in loop.messages.get_nowait()
    assert (np.diff(times) > 0).all()
    assert times[-1] == pytest.approx(seconds, abs=1)


def test_with_a_script_a_direction_goes_on_the_line_at_the_playhead_and_plays_before_the_rest_is_ready(demo, tmp_path):
    speeches = [f"{name}. That is quite enough of that, thank you." for name in ("ANNA", "BEN") * 10]
    (tmp_path / "play.txt").write_text("\n\n".join(["ACT I", "[Enter Anna and Ben.]", *speeches]))
    desk = Desk(load_script(change_scene(demo, 1, moves=()), read_play(tmp_path / "play.txt"), "actor").show)
    desk.step_lines(3)
    whole_s, line_s = desk.seconds, desk.time_s
    assert (desk.line, desk.direct("kneels")) == (4, "")
    preview = desk.staging.performance
    assert (desk.playhead.position_s, desk.seconds) == (line_s, whole_s)
    wait_until(lambda: desk.take_up_finished() or desk.staging.performance is not preview, "the whole is compiled")
    before, after = (played.figures_at(line_s + 3)[1].pose for played in (preview, desk.staging.performance))
    assert np.array_equal(before.joints, after.joints)
    assert after.joints[0, 2] < 0.65
    assert preview.seconds < desk.staging.performance.seconds == desk.seconds
