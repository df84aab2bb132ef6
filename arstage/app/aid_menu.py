"""Switching the aids that are drawn into the picture, and so into recordings and clips."""

from dataclasses import replace

from arstage.app import widgets
from arstage.app.toolkit import imgui
from arstage.loop.aids.kinds import AIDS
from arstage.loop.live import LiveLoop


def set_aids(loop: LiveLoop, aids: frozenset[str]) -> None:
    loop.look(drawing=replace(loop.view.drawing, aids=aids))


def aid_menu(loop: LiveLoop) -> None:
    if imgui.begin_menu("Aids in the picture"):
        aids = loop.view.drawing.aids
        imgui.push_item_flag(imgui.ItemFlags_.auto_close_popups, False)  # several are often wanted
        for aid, title in AIDS.items():
            if widgets.item(title, "", aid in aids):
                set_aids(loop, aids ^ {aid})
        imgui.pop_item_flag()
        imgui.separator()
        imgui.text_disabled("These are recorded too.")
        imgui.end_menu()
