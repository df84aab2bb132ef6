import pytest

from arstage.show.recents import recent_shows, remember


@pytest.fixture(autouse=True)
def home(monkeypatch, tmp_path):
    monkeypatch.setenv("ARSTAGE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_the_newest_ten_that_exist_are_listed_once_each(tmp_path):
    assert recent_shows() == []
    for number in [*range(13), 5]:
        (tmp_path / f"{number}.arstage").touch()
        remember(tmp_path / f"{number}.arstage", f"Чайка {number}", "0", number + 1)
    (tmp_path / "12.arstage").unlink()
    recents = recent_shows()
    assert [int(recent.path.stem) for recent in recents] == [5, 11, 10, 9, 8, 7, 6, 4, 3, 2]
    assert (recents[0].title, recents[0].source, recents[0].scene) == ("Чайка 5", "0", 6)


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe{", b"7", b'{"a": 1}', b'[3, {"path": 1}]', b"[" * 9000], ids=len)
def test_a_damaged_list_starts_afresh(home, demo_file, damage):
    home.mkdir()
    (home / "recent.json").write_bytes(damage)
    assert recent_shows() == []
    remember(demo_file, "Demo")
    assert [recent.title for recent in recent_shows()] == ["Demo"]


def test_an_unwritable_list_is_no_error(home, demo_file):
    home.write_text("a file where the folder should be")
    remember(demo_file, "Demo")
    assert recent_shows() == []
