import pytest

from arstage.base.errors import ArstageError
from arstage.loop.poses_file import read_poses

PLAIN = "frame,time,status,rx,ry,rz,tx,ty,tz,ms\n0,0,lost,,,,,,,1\n1,0.03,markers,1.5,0,0,0,2.5,12,1\n"


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.upper().replace(",", " , ") + "\n,,,,\n",
        "Poses\n\n" + PLAIN.replace(",", ";").replace(".", ","),
        "tz\ttx\tty\tframe\trx\try\trz\n12\t0\t2.5\t1\t1.5\t0\t0",
    ],
)
def test_poses_read_the_same_after_a_spreadsheet(tmp_path, text):
    (tmp_path / "poses.csv").write_text(text)
    poses = read_poses(tmp_path / "poses.csv")
    assert list(poses) == [1]
    assert poses[1].vector() == pytest.approx((1.5, 0, 0, 0, 2.5, 12))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("12", "far"), "line 3"),
        (PLAIN[:-12], "line 3"),
        (PLAIN + PLAIN[-39:], "line 4"),
        ("a,b\n1,2", "needs the columns"),
    ],
)
def test_bad_poses_are_explained(tmp_path, text, cause):
    (tmp_path / "poses.csv").write_text(text)
    with pytest.raises(ArstageError, match=cause):
        read_poses(tmp_path / "poses.csv")
