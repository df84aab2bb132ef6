"""The pose editor's mode: the figure, with its keys below it and tabs beside it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.commands import Command, obey_keys
from arstage.app.picture_view import PictureView
from arstage.app.poses.curve_tab import curve_tab
from arstage.app.poses.figure_view import FigureView
from arstage.app.poses.key_track import KeyTrack
from arstage.app.poses.laws_tab import laws_tab
from arstage.app.poses.phrase_bar import captured_notice, phrase_chooser, phrase_use
from arstage.app.poses.pose_tab import pose_tab
from arstage.app.poses.video_tab import VideoTab
from arstage.app.theme import RULE, packed
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import Box, em
from arstage.desk.poses.workshop import Workshop

_SIDE_EM, _SIDE_SHARE = (21.0, 27.0), 0.27
_TRANSPORT_EM, _TRACK_EM, _CURVE_SHARE, _USE_EM = 2.5, 3.4, 0.24, 4.6
_WITH_CURVE = ("Curve", "Laws")
_MOUSE = {
    "Drag a limb": "Turn it at its joint",
    "Drag a dot": "Place a hand, a foot or the hips",
    "Drag the background": "Walk round the figure",
    "Right-drag, wheel": "Slide, zoom",
    "Drag a key's diamond": "Change its time",
}


class PoseEditor:
    def __init__(self, bench: Bench, motion: str | None = None) -> None:
        """`motion` is the id of the one to open."""
        self._bench, self.workshop = bench, Workshop(bench.desk, motion)
        self.figure, self.track = FigureView(self.workshop), KeyTrack(self.workshop)
        self._video = VideoTab(bench.dialogs, self.workshop)
        self._tabs: dict[str, Callable[[], None]] = {
            "Pose": partial(pose_tab, self.workshop),
            "Curve": partial(curve_tab, self.workshop),
            "Laws": partial(laws_tab, self.workshop),
            "Video": self._video.update,
        }
        self._tab, self._is_open = "Pose", True
        self._commands = self._own_commands()
        self.news_at: tuple[float, float] | None = None

    def update(self, picture: PictureView, area: Box) -> bool:
        workshop = self.workshop
        workshop.update()
        self._video.fetch()
        if imgui.is_mouse_down(0) and imgui.is_key_pressed(imgui.Key.escape, False):
            workshop.abandon()
            imgui.internal.clear_active_id()
        elif not self._bench.dialogs.is_open:
            obey_keys(self._commands.values())
        side = round(min(max(area.width * _SIDE_SHARE, em(_SIDE_EM[0])), em(_SIDE_EM[1])))
        self._side(Box(area.right - side, area.top, side, area.height))
        has_curve = self._tab in _WITH_CURVE and bool(workshop.motion.poses)
        bar, track = round(em(_TRANSPORT_EM)), round(em(_TRACK_EM) + has_curve * area.height * _CURVE_SHARE)
        view = Box(area.left, area.top, area.width - side, area.height - bar - track)
        self._transport(view._replace(top=view.bottom, height=bar))
        self.track.update(view._replace(top=view.bottom + bar, height=track), has_curve)
        self.figure.update(picture, view)
        self.news_at = view.left + view.width / 2, view.bottom - em(2.4)
        if not imgui.is_any_item_active():
            workshop.finish()
        return self._is_open

    def take_video(self, path: Path) -> None:
        """One that is dropped on the window."""
        self._video.read(path)

    def shortcuts(self) -> dict[str, dict[str, str]]:
        return {"Pose editor": {each.shortcut: each.title for each in self._commands.values()}, "Mouse": _MOUSE}

    def close(self) -> None:
        self.workshop.finish()
        self.figure.painter.close()

    def _own_commands(self) -> dict[str, Command]:
        workshop = self.workshop

        def step(frames: int) -> None:
            workshop.go_to(workshop.time_s, frames)

        def to_key(title: str, key: str, later: bool) -> Command:
            go = partial(workshop.go_to_neighbour, later)
            return Command(title, go, (key,), lambda: workshop.neighbours_s[later] is not None)

        return {
            "leave": Command("Back to the stage", lambda: setattr(self, "_is_open", False), ("Esc", "Ctrl+E")),
            "play": Command("Play or pause", workshop.toggle_playing, ("Space",), lambda: workshop.take.seconds),
            "start": Command("Go to the start", lambda: workshop.go_to(0), ("Home",)),
            "end": Command("Go to the end", lambda: workshop.go_to(workshop.take.seconds), ("End",)),
            "previous frame": Command("Back a frame", partial(step, -1), ("Left",)),
            "next frame": Command("On a frame", partial(step, 1), ("Right",)),
            "previous key": to_key("Previous key", "Up", False),
            "next key": to_key("Next key", "Down", True),
            "set key": Command("Keep this pose as a key", workshop.set_key, ("K",), lambda: workshop.motion.poses),
            "delete key": Command(
                "Delete this key",
                workshop.delete_key,
                ("Del", "Backspace"),
                lambda: workshop.key is not None and len(workshop.motion.poses) > 1,
            ),
        }

    def _transport(self, box: Box) -> None:
        workshop, commands = self.workshop, self._commands
        buttons = {
            "previous key": icons.ICON_FA_BACKWARD_STEP,
            "previous frame": icons.ICON_FA_ANGLE_LEFT,
            "play": icons.ICON_FA_PAUSE if workshop.is_playing else icons.ICON_FA_PLAY,
            "next frame": icons.ICON_FA_ANGLE_RIGHT,
            "next key": icons.ICON_FA_FORWARD_STEP,
        }
        with widgets.region("pose transport", box, (em(0.75), em(0.5))):
            for name, icon in buttons.items():
                commands[name].button(f"{icon}###{name}", em(2.8 if name == "play" else 2), name == "play")
                imgui.same_line(0, em(0.2))
            imgui.same_line(0, em(0.7))
            imgui.text(f"{workshop.time_s:.2f} s")
            if not workshop.motion.poses:
                return
            imgui.same_line(0, em(0.7))
            count = len(workshop.motion.poses)
            imgui.text_disabled("" if workshop.key is None else f"Key {workshop.key + 1} of {count}")
            imgui.same_line(box.width - em(16.2))
            workshop.shows_ghosts = imgui.checkbox("Ghosts", workshop.shows_ghosts)[1]
            widgets.tip("Show the key before in blue, and the key after in orange")
            imgui.same_line(box.width - em(10.4))
            commands["set key"].button(f"{icons.ICON_FA_DIAMOND}  Set a key###set key", em(7))
            imgui.same_line(0, em(0.3))
            commands["delete key"].button(f"{icons.ICON_FA_TRASH}###delete key", em(2.3))

    def _side(self, box: Box) -> None:
        imgui.get_background_draw_list().add_rect_filled(box[:2], (box.left + 1, box.bottom), packed(RULE))
        with widgets.region("pose side", box, (em(0.75), em(0.5))):
            self._commands["leave"].button(f"{icons.ICON_FA_ARROW_LEFT}  Back to the stage###leave", -1)
            phrase_chooser(self._bench, self.workshop)
            if not self.workshop.motion.poses:
                imgui.begin_child("captured", (0, -em(_USE_EM)))
                captured_notice(self._bench, self.workshop)
                imgui.end_child()
            elif imgui.begin_tab_bar("pose tabs"):
                for title, draw in self._tabs.items():
                    if imgui.begin_tab_item(title)[0]:
                        self._tab = title
                        imgui.begin_child(title, (0, -em(_USE_EM)))
                        draw()
                        imgui.end_child()
                        imgui.end_tab_item()
                imgui.end_tab_bar()
            phrase_use(self._bench, self.workshop)
