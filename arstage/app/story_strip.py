"""The storyboard as a strip of frames, in the timeline's place. A click goes to that beat."""

import moderngl

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.picture_view import PictureView
from arstage.app.theme import ACCENT, packed
from arstage.app.toolkit import imgui
from arstage.app.widgets import Box, em
from arstage.base.arrays import Picture
from arstage.desk.thumbnails import Thumbnails
from arstage.exports.storyboard.beats import StoryBeat


class StoryStrip:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._shown: Thumbnails | None = None
        self._making: Thumbnails | None = None  # it takes over once it has its beats
        self._textures: dict[int, tuple[Picture, moderngl.Texture]] = {}  # by beat
        self._current = -1

    def update(self, box: Box, view: PictureView) -> None:
        shown, time_s = self._thumbnails(), self._bench.desk.transport.time_s
        with widgets.region("storyboard", box, (em(0.5), em(0.2))):
            if shown.failure or not shown.beats:
                widgets.hint(f"The storyboard cannot be drawn: {shown.failure}" if shown.failure else "Drawing...")
                return
            imgui.begin_child("strip", window_flags=imgui.WindowFlags_.always_horizontal_scrollbar)
            current = max((at for at, beat in enumerate(shown.beats) if beat.start_s <= time_s), default=0)
            height = max(imgui.get_content_region_avail().y - em(1.5), 1)
            for at, beat in enumerate(shown.beats):
                texture = self._texture(at, shown.frames[at], view) if at < len(shown.frames) else None
                self._frame(at, beat, texture, height, at == current)
                if at == current != self._current and not imgui.is_window_hovered():
                    imgui.set_scroll_here_x(0.4)
                imgui.same_line()
            self._current = current
            if imgui.is_window_hovered():
                imgui.set_scroll_x(imgui.get_scroll_x() - em(6) * imgui.get_io().mouse_wheel)
            imgui.end_child()

    def close(self) -> None:
        for thumbnails in filter(None, (self._making, self._shown)):
            thumbnails.stop(wait=True)
        for _, texture in self._textures.values():
            texture.release()

    def _thumbnails(self) -> Thumbnails:
        desk, shot, making = self._bench.desk, self._bench.model_in_view(), self._making
        is_stale = making and (making.show is not desk.show or making.scene != desk.scene)
        if not making or is_stale or (shot and not making.is_of_the_model):
            if making:
                making.stop()
            making = self._making = Thumbnails(desk.show, desk.scene, shot, desk.wake)
        if not self._shown or making.beats or making.failure:
            self._shown = making
        return self._shown

    def _frame(self, at: int, beat: StoryBeat, frame: moderngl.Texture | None, height: float, is_current: bool) -> None:
        corner, width, draw = imgui.get_cursor_screen_pos(), height * 16 / 9, imgui.get_window_draw_list()
        if imgui.invisible_button(f"beat {at + 1}", (width, height + em(1.3))):
            self._bench.desk.transport.pause_at(beat.pictured_s)
        if not imgui.is_item_visible():
            return
        widgets.tip("\n".join(filter(None, [beat.text[:300], *(f"{note.number}  {note.text}" for note in beat.notes)])))
        far = corner.x + width, corner.y + height
        if frame:
            spare = max(width - height * frame.width / frame.height, 0) / 2
            picture = imgui.ImTextureRef(frame.glo)
            draw.add_image(picture, (corner.x + spare, corner.y), (far[0] - spare, far[1]))
        if is_current:
            draw.add_rect(corner, far, packed(ACCENT), thickness=2)
        caption = beat.heading or " ".join(note.text for note in beat.notes)
        draw.push_clip_rect(corner, (far[0], far[1] + em(1.3)), True)
        draw.add_text((corner.x, far[1] + 2), imgui.get_color_u32(imgui.Col_.text), caption)
        draw.pop_clip_rect()

    def _texture(self, at: int, frame: Picture, view: PictureView) -> moderngl.Texture:
        held = self._textures.get(at)
        if not held or held[0] is not frame:
            if held:
                held[1].release()
            held = self._textures[at] = frame, view.texture_of(frame)
        return held[1]
