import cv2
import numpy as np
import pytest

from arstage.figures import Actor, read_bvh
from arstage.show.archive import load_show
from tests.support.running import arstage


def test_dress_changes_one_character_and_a_bad_value_changes_nothing(demo_file):
    told = arstage("dress", demo_file, "ben", "--body", "child", "--costume", "coat", "--length", "shin=1,2").stdout
    ben = load_show(demo_file).document.cast[1]
    assert (ben.body, ben.costume, ben.lengths) == ("child", "coat", {"shin": 1.2})
    assert ben.height_m < 1.4
    assert "a child of" in told
    before = demo_file.read_bytes()
    for flags, cause in (
        (("--height", 170), "from 0.3 to 6"),
        (("--length", "shin"), "as in --length"),
        (("--colour", "red"), "#rrggbb"),
    ):
        result = arstage("dress", demo_file, "Ben", *flags)
        assert (result.returncode, cause in result.stderr, demo_file.read_bytes()) == (1, True, before)


def test_an_exported_performance_reads_back_as_the_same_walk(demo, demo_file, tmp_path):
    assert "Dmitri" in arstage("export", demo_file, tmp_path / "d.bvh", "--character", "dmitri").stdout
    who, performance = demo.document.cast[3], demo.performance(1)
    copy = Actor("copy", who.physique(), place=(-3.6, 8), life=False)
    assert copy.play(read_bvh(tmp_path / "d.bvh")).end_s == pytest.approx(performance.seconds, abs=0.1)
    for time_s in np.arange(1, performance.seconds, 1.7):
        assert np.abs(copy.pose_at(time_s).joints - performance.pose_at(who.id, time_s).joints).max() < 0.1
    for arguments, cause in (
        ([tmp_path / "d.fbx"], "must end in .csv"),
        ([tmp_path / "e.bvh", "--character", "Ana"], "nearest name"),
    ):
        assert cause in arstage("export", demo_file, *arguments).stderr
    assert not (tmp_path / "e.bvh").exists()


def test_the_gallery_draws_every_page(tmp_path):
    arstage("gallery", tmp_path / "gallery")
    pages = {path.stem: cv2.imread(str(path)) for path in (tmp_path / "gallery").iterdir()}
    assert {"bodies", "moods", "gaits", "footwork", "jumps", "postures", "actions", "gestures", "pairs"} < set(pages)
    for name, page in pages.items():
        assert (cv2.cvtColor(page, cv2.COLOR_BGR2HSV)[..., 1] > 150).mean() > 0.02, name  # the costumes
