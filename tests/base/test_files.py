import errno
import os

import pytest

from arstage.base.errors import ArstageError
from arstage.base.files import check_outputs, read_text, save_atomically, unused_path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    (tmp_path / "text").write_bytes(f"o façade{line_end}v 1{line_end}".encode(encoding))
    assert read_text(tmp_path / "text", "set", 1) == "o façade\nv 1\n"


@pytest.mark.parametrize(("size", "cause"), [(None, "There is no set"), (0, "is empty"), (1_000_001, "limit is 1 MB")])
def test_unusable_files_are_named(tmp_path, size, cause):
    if size is not None:
        (tmp_path / "file").write_bytes(b"x" * size)
    with pytest.raises(ArstageError, match=cause):
        read_text(tmp_path / "file", "set", 1)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save_atomically(tmp_path / "show", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ArstageError, match="the disk is full"):
        save_atomically(tmp_path / "show", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"show": b"old"}


def test_outputs_may_not_destroy_inputs_or_each_other(tmp_path):
    video = tmp_path / "video.mp4"
    for outputs, inputs in (([tmp_path / "." / "video.mp4"], [video]), ([video, video], [])):
        with pytest.raises(ArstageError, match="would destroy"):
            check_outputs(outputs, inputs)
    with pytest.raises(ArstageError, match="there is no folder"):
        check_outputs([tmp_path / "missing" / "clip.mp4"], [])


def test_a_taken_name_gets_a_number(tmp_path):
    (tmp_path / "take.mp4").touch()
    (tmp_path / "take-2.mp4").touch()
    assert unused_path(tmp_path / "take.mp4").name == "take-3.mp4"
