"""The built-in dialog by made-up events, and the system's against a stand-in for zenity."""

import os
import subprocess
import sys

import pytest

from arstage.app import browser_view, file_dialog
from arstage.app.file_dialog import FileDialogs, FileKind
from arstage.app.toolkit import imgui
from tests.support.imgui_frames import imgui_frames
from tests.support.running import wait_until

SHOWS = FileKind("Shows", (".arstage",))


@pytest.fixture
def ui(monkeypatch, tmp_path):
    monkeypatch.setenv("ARSTAGE_OWN_DIALOGS", "1")
    (tmp_path / "sets").mkdir()
    for name in ("old.arstage", "sets/inner.arstage"):
        (tmp_path / name).touch()
    with imgui_frames() as ui:
        ui.dialogs, ui.answers, ui.rows, draw_row = FileDialogs(), [], {}, browser_view._row

        def row(index, name, *rest):
            corner = imgui.get_cursor_screen_pos()
            ui.rows[name] = (corner.x + 20, corner.y + 5)
            return draw_row(index, name, *rest)

        def save():
            ui.dialogs.save("Save", SHOWS, tmp_path / "new.arstage", ui.answers.append, lambda: ui.answers.append(None))
            ui.run()

        monkeypatch.setattr(browser_view, "_row", row)
        ui.draw, ui.save = ui.dialogs.update, save
        yield ui


@pytest.fixture
def zenity(ui, monkeypatch, tmp_path):
    if sys.platform != "linux":
        pytest.skip("stands in for a Linux program")
    monkeypatch.delenv("ARSTAGE_OWN_DIALOGS")
    monkeypatch.delenv("XDG_SESSION_DESKTOP", raising=False)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(script):
        (tmp_path / "zenity").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "zenity").chmod(0o755)

    return install


def test_a_typed_path_opens_and_its_folder_is_where_the_next_dialog_starts(ui, tmp_path):
    for text in (str(tmp_path / "sets" / "inner.arstage"), "inner"):
        ui.dialogs.open("Open", SHOWS, ui.answers.append)
        ui.run()
        ui.type(text)
        ui.press(imgui.Key.enter)
        assert not ui.dialogs.is_open
    assert ui.answers == [tmp_path / "sets" / "inner.arstage"] * 2


def test_double_clicks_enter_a_folder_and_open_a_file(ui, tmp_path):
    ui.dialogs.open("Open", SHOWS, ui.answers.append, tmp_path)
    ui.run()
    ui.click(*ui.rows["sets"], times=2)
    assert not ui.answers
    ui.click(*ui.rows["inner.arstage"], times=2)
    assert ui.answers == [tmp_path / "sets" / "inner.arstage"]


def test_a_click_on_a_file_replaces_what_was_typed(ui, tmp_path):
    ui.dialogs.open("Open", SHOWS, ui.answers.append, tmp_path)
    ui.run()
    ui.type("mistake")
    ui.click(*ui.rows["old.arstage"])
    ui.press(imgui.Key.enter)
    assert ui.answers == [tmp_path / "old.arstage"]


def test_typing_replaces_the_suggestion_and_only_a_yes_replaces_a_file(ui, tmp_path):
    ui.save()
    ui.type("old")
    for key in (imgui.Key.enter, imgui.Key.enter, imgui.Key.escape, imgui.Key.enter):
        ui.press(key)
        assert not ui.answers
    ui.press(imgui.Key.y)
    assert ui.answers == [tmp_path / "old.arstage"]


def test_escape_cancels(ui):
    ui.save()
    ui.press(imgui.Key.escape)
    assert ui.answers == [None]
    assert not imgui.is_popup_open("", imgui.PopupFlags_.any_popup)


def test_the_systems_answer_gets_its_suffix(ui, zenity, tmp_path):
    zenity(f"echo '{tmp_path}/Чайка'")
    ui.save()
    assert wait_until(lambda: ui.run() or ui.answers, "it answers") == [tmp_path / "Чайка.arstage"]


def test_a_file_that_the_system_did_not_ask_about_is_asked_about(ui, zenity, tmp_path):
    zenity(f"echo '{tmp_path}/old'")
    ui.save()
    wait_until(lambda: ui.run() or ui.rows, "our own dialog shows")
    assert not ui.answers
    ui.press(imgui.Key.y)
    assert ui.answers == [tmp_path / "old.arstage"]


@pytest.mark.parametrize(("too_soon_s", "answers"), [(0, [None]), (1000, [])])
def test_no_answer_is_a_cancel_unless_it_comes_at_once(ui, zenity, monkeypatch, too_soon_s, answers):
    monkeypatch.setattr(file_dialog, "_TOO_SOON_S", too_soon_s)
    zenity("exit 1")
    ui.save()
    wait_until(lambda: ui.run() or ui.rows or ui.answers, "it ends")
    assert ui.answers == answers


def test_quitting_does_not_wait_for_an_open_dialog(zenity):
    zenity("exec sleep 200")
    program = "from arstage.app.file_dialog import *; d = FileDialogs(); d.open('', FileKind('', ()), id); d.update()"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=100)
