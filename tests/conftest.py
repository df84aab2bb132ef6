import secrets
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings

from arstage.cli.main import configure_libraries

configure_libraries()
settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Recent shows and unsaved work are kept apart from the user's."""
    monkeypatch.setenv("ARSTAGE_HOME", str(tmp_path_factory.getbasetemp() / f"home-{secrets.token_hex(4)}"))


@pytest.fixture(scope="session")
def shared():
    if not SHARED_DATA.is_dir():
        pytest.skip("needs the reference data in ../shared/data")
    return SHARED_DATA


@pytest.fixture(scope="session")
def demo():
    from tests.support.drawing_room import directed_room

    return directed_room()


@pytest.fixture(scope="session")
def play_file(tmp_path_factory):
    from tests.support.plays import THE_KEY

    (path := tmp_path_factory.mktemp("play") / "the key.txt").write_text(THE_KEY, "utf-8")
    return path


@pytest.fixture(scope="session")
def scripted(demo, play_file):
    """The demo's room, with a short play in it."""
    from arstage.script import read_play
    from arstage.show.edits import empty_show
    from arstage.show.script_edits import load_script

    blank = empty_show("").document.scenes[0].changed(set=demo.scene(1).set)
    return load_script(demo.changed(scenes=(blank,), cast=()), read_play(play_file), "actor").show


@pytest.fixture(scope="session")
def footage():
    """A second of the demo's model, hand-held, as (picture, true pose) at 30 frames a second."""
    from arstage.demo.webcam import LENS, hand_held_pose
    from tests.support.filming import film

    poses = [hand_held_pose(number / 30) for number in range(30)]
    return list(zip(film(LENS, poses), poses, strict=True))


@pytest.fixture(scope="session")
def demo_video(footage, tmp_path_factory):
    from arstage.media.clip import ClipWriter

    path = tmp_path_factory.mktemp("footage") / "model.mp4"
    with closing(ClipWriter(path)) as clip:
        for number, (picture, _) in enumerate(footage):
            clip.write(picture, number / 30)
    return path


@pytest.fixture
def demo_file(demo, tmp_path):
    from arstage.show.archive import save_show

    save_show(tmp_path / "demo.arstage", demo)
    return tmp_path / "demo.arstage"
