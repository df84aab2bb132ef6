import json
import random
import subprocess
import sys
import threading
import time
import zipfile
from contextlib import closing

import pytest

from arstage.base.errors import ArstageError
from arstage.show import recovery
from arstage.show.archive import FORMAT, VERSION, load_show, save_show
from arstage.show.recovery import Autosave, unsaved_work
from tests.support.running import wait_until

# Writes without rest, so that a kill is likely to land in mid-write, and prints what has reached the disk.
EDITOR = """
import itertools, sys, time
from pathlib import Path
from arstage.show import archive, recovery

def save(path, show):
    archive.save_show(path, show)
    print(show.document.title, flush=True)

recovery._REST_S, recovery.save_show = 0, save
show = archive.load_show(Path(sys.argv[1]))
autosave = recovery.Autosave(Path(sys.argv[1]), sys.exit)
for number in itertools.count():
    autosave.keep(show.changed(title=str(number)))
    time.sleep(0.001)
"""


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("ARSTAGE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(recovery, "_REST_S", 0.01)
    return tmp_path / "home"


def left_unsaved(show, path=None):
    with closing(Autosave(path, print)) as autosave:
        autosave.keep(show)


def test_nothing_is_written_until_there_is_work(home):
    Autosave(None, print).close()
    assert unsaved_work() == []
    assert not home.exists()


def test_closing_keeps_the_newest_work_until_it_is_discarded(demo, home, tmp_path):
    with closing(Autosave(tmp_path / "a.arstage", print)) as autosave:
        for number in range(20):
            autosave.keep(demo.changed(title=f"Take {number}"))
    [unsaved] = unsaved_work()
    assert (unsaved.title, unsaved.path) == ("Take 19", tmp_path / "a.arstage")
    assert unsaved.load() == demo.changed(title="Take 19")
    unsaved.discard()
    assert not list((home / "unsaved").iterdir())


def test_a_living_windows_work_is_not_offered(demo):
    with closing(Autosave(None, print)) as autosave:
        autosave.keep(demo)
        assert autosave.flush()
        assert unsaved_work() == []
    assert [unsaved.path for unsaved in unsaved_work()] == [None]


def test_clearing_outlasts_a_write_in_flight(demo, home, monkeypatch):
    began = threading.Event()

    def save_slowly(path, show):
        began.set()
        time.sleep(0.1)
        save_show(path, show)

    monkeypatch.setattr(recovery, "save_show", save_slowly)
    with closing(Autosave(None, print)) as autosave:
        autosave.keep(demo)
        assert began.wait(60)
        autosave.keep(demo.changed(title="Later"))
        autosave.clear(None)
    assert not list((home / "unsaved").iterdir())


def test_work_after_a_save_belongs_to_the_new_path(demo, tmp_path):
    with closing(Autosave(None, print)) as autosave:
        autosave.keep(demo)
        autosave.flush()
        autosave.clear(tmp_path / "named.arstage")
        autosave.keep(demo)
    assert [unsaved.path for unsaved in unsaved_work()] == [tmp_path / "named.arstage"]


def test_a_failure_is_told_once_and_tried_again(demo, home):
    home.write_text("a file where the folder should be")
    told = []
    with closing(Autosave(None, told.append)) as autosave:
        autosave.keep(demo)
        assert not any(autosave.flush() for _ in range(3))
        home.unlink()
        wait_until(lambda: list(home.glob("unsaved/*/show.arstage")), "it is tried again")
    assert len(told) == 1
    assert "save often" in told[0]


def test_damage_is_explained_and_torn_writes_are_swept_up(demo):
    left_unsaved(demo)
    folder = unsaved_work()[0].folder
    for name in ("about.json", "show.arstage", ".arstage-1234.tmp"):
        (folder / name).write_bytes(b"torn")
    [unsaved] = unsaved_work()
    assert unsaved.title == "Untitled"
    assert not list(folder.glob("*.tmp"))
    with pytest.raises(ArstageError, match="damaged"):
        unsaved.load()


def test_a_kill_at_any_moment_leaves_the_last_write_whole(demo_file, home):
    delays = random.Random(0)
    for kills in range(4):
        with subprocess.Popen([sys.executable, "-c", EDITOR, demo_file], stdout=subprocess.PIPE) as editor:
            try:
                first = editor.stdout.readline()
                assert len(unsaved_work()) == kills
                time.sleep(delays.uniform(0, 0.2))
            finally:
                editor.kill()
            last = int([first, *editor.stdout][-1])
        newest, *earlier = unsaved_work()
        assert (len(earlier), newest.path) == (kills, demo_file)
        assert int(newest.load().document.title) >= last
    assert not list(home.rglob("*.tmp"))


def test_a_show_written_scene_by_scene_is_the_whole_document(demo, tmp_path):
    second = demo.scene(1).changed(id="second", moves=(), lines=(), title='\n "scenes": []')
    show = demo.changed(title='%b\n "scenes": []', scenes=(demo.scene(1), second), from_the_future={"scenes": []})
    save_show(tmp_path / "a.arstage", show)
    with zipfile.ZipFile(tmp_path / "a.arstage") as archive:
        written = json.loads(archive.read("show.json"))
    assert written == {"format": FORMAT, "version": VERSION, **show.document.model_dump(mode="json")}


def test_a_lone_surrogate_does_not_stop_a_save(demo, tmp_path):
    save_show(tmp_path / "a.arstage", demo.changed(title="caf\udce9"))
    assert load_show(tmp_path / "a.arstage").document.title == "caf?"
    left_unsaved(demo.changed(title="caf\udce9"))
    assert unsaved_work()[0].load().document.title == "caf?"
