import os

import pytest

from arstage.app.file_browser import FileBrowser, FileKind, places

SHOWS = FileKind("Shows", (".arstage",))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "sets").mkdir()
    for name in ("Act 10.arstage", "act 2.ARSTAGE", "notes.txt", ".hidden.arstage", "sets/Чайка 1.arstage"):
        (tmp_path / name).touch()
    return tmp_path


def submitted(folder, name, saving=False):
    browser = FileBrowser(SHOWS, folder, saving=saving)
    browser.name = name
    browser.submit()
    return browser


def test_folders_come_first_then_files_of_the_kind_in_natural_order(folder):
    browser = FileBrowser(SHOWS, folder / "gone" / "away")
    assert [entry.name for entry in browser.entries] == ["sets", "act 2.ARSTAGE", "Act 10.arstage"]
    browser.show_all(True)
    assert browser.entries[-1].name == "notes.txt"


def test_a_path_is_understood_however_it_was_copied(folder, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    path = folder / "sets" / "Чайка 1.arstage"
    for text in (str(path), f' "{path}" ', path.as_uri(), "sets/Чайка 1", "~/sets/../sets/Чайка 1.arstage"):
        assert submitted(folder, text).chosen == path
    assert submitted(folder, "sets").folder == folder / "sets"


@pytest.mark.parametrize("saving", [False, True])
@pytest.mark.parametrize("name", ["", " ", "gone/a", "gone/", "a\0b", "x" * 5000 + "/a", "file://[/"], ids=len)
def test_a_useless_name_is_explained(folder, name, saving):
    browser = submitted(folder, name, saving)
    assert browser.problem
    assert not browser.chosen


def test_saving_adds_the_suffix_and_asks_before_replacing(folder):
    assert submitted(folder, "Act 1.2", saving=True).chosen == folder / "Act 1.2.arstage"
    assert submitted(folder, "notes.txt", saving=True).chosen == folder / "notes.txt.arstage"
    browser = submitted(folder, "Act 10", saving=True)
    assert (browser.chosen, browser.replacing) == (None, folder / "Act 10.arstage")
    browser.replace(False)
    assert (browser.chosen, browser.replacing) == (None, None)
    browser.submit()
    browser.replace(True)
    assert browser.chosen == folder / "Act 10.arstage"


def test_the_name_to_save_under_goes_along_into_a_new_folder(folder):
    browser = FileBrowser(SHOWS, folder, "Hedda.arstage", saving=True)
    browser.make_folder("notes.txt")
    assert "Cannot make" in browser.problem
    browser.make_folder("Ibsen")
    browser.submit()
    assert browser.chosen == folder / "Ibsen" / "Hedda.arstage"


def test_a_forbidden_folder_is_explained_and_not_entered(folder, monkeypatch):
    def refuse(_):
        raise PermissionError

    browser = FileBrowser(SHOWS, folder)
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        browser.activate(browser.entries[0])
    assert "not allowed" in browser.problem
    assert browser.folder == folder


def test_places_are_listed_once_each(folder):
    found = places(folder)
    assert (found[0].name, found[-1].folder) == ("Home", folder)
    assert len({place.folder for place in found}) == len(found)
