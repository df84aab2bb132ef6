"""The picture of the figure being posed: picking, dragging, and walking round it."""

import numpy as np

from arstage.app import widgets
from arstage.app.picture_view import PictureView
from arstage.app.theme import ACCENT, GOOD, INK, TEXT, packed
from arstage.app.toolkit import imgui
from arstage.app.viewport import pill
from arstage.app.widgets import Box, em
from arstage.base.arrays import Floats
from arstage.desk.poses.footing import is_planted
from arstage.desk.poses.grips import KNOBS, Drag, Grip, bones, grip_under
from arstage.desk.poses.painter import Painter, Painting, Sitting
from arstage.desk.poses.parts import PARTS
from arstage.desk.poses.workshop import FRONT, Workshop
from arstage.figures.rig.skeleton import SEGMENTS, SIDES

_VIEWS = {"Front": (0, 0), "Side": (-90, 0), "Back": (180, 0), "Above": (0, 72)}  # degrees round, and up
_ZOOM_A_NOTCH, _DEGREES_A_HEIGHT = 0.92, 160.0
_BUTTONS = imgui.ButtonFlags_.mouse_button_left | imgui.ButtonFlags_.mouse_button_right
_BUTTONS |= imgui.ButtonFlags_.mouse_button_middle
_CIRCLE = 0.16 * np.array([(np.cos(angle), np.sin(angle), 0) for angle in np.linspace(0, 2 * np.pi, 33)])
_KNOB_ADVICE = {
    "hand": "drag to reach. With Shift the whole body helps.",
    "foot": "drag to lift it, or along the floor to step",
    "pelvis": "drag to crouch or shift the weight",
}


class FigureView:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop, self.painter = workshop, Painter(lambda: workshop.desk.wake())
        self._drag: Drag | None = None
        self._is_posing = False  # once the mouse has moved: a click only chooses
        self._sighted_s = 0.0

    def update(self, picture: PictureView, box: Box) -> None:
        self.painter.raise_failure()
        with widgets.region("pose figure", box, (0, 0)):
            imgui.set_next_item_allow_overlap()
            imgui.invisible_button("figure", box[2:], _BUTTONS)
            if painting := self.painter.latest:
                picture.fit(painting.picture, box)
                self._keep_in_sight(painting)
                under = self._follow_mouse(painting, picture)
                if self._workshop.motion.poses and not self._workshop.is_playing:
                    self._mark(painting, picture, under)
                with widgets.lettering(0.92):
                    pill(self._advice(under), (box.left + box.width / 2, box.bottom - em(0.5)), (0.5, 1))
            self._view_buttons(box)
        self.painter.paint(Sitting.of(self._workshop, box[2:], not self._is_posing))

    def _keep_in_sight(self, painting: Painting) -> None:
        """When the playhead takes it out of the picture. A view that is lined up with a video stays."""
        workshop, has_moved = self._workshop, self._workshop.time_s != self._sighted_s
        if has_moved and not workshop.footage:
            hips = workshop.view.pose().apply(workshop.take.played(workshop.time_s).joints[0])
            if hips[2] < 1 or not 0 < painting.lens.project(hips)[0] < painting.lens.width:
                workshop.look_from(workshop.view)
        self._sighted_s = workshop.time_s

    def _follow_mouse(self, painting: Painting, picture: PictureView) -> Grip | None:
        """Returns what it holds, or is over."""
        workshop, io, lens, camera = self._workshop, imgui.get_io(), painting.lens, painting.camera
        pixel, is_hovered = picture.to_picture(np.array([io.mouse_pos.x, io.mouse_pos.y])), imgui.is_item_hovered()
        can_pose = is_hovered and workshop.motion.poses and not imgui.is_mouse_dragging(0)
        under = grip_under(pixel, painting.pose, lens, camera, em(0.6)) if can_pose else None
        if not imgui.is_item_active():
            self._drag, self._is_posing = None, False
        elif under and imgui.is_mouse_clicked(0):
            workshop.pause()
            workshop.choose(under.segment)
            self._drag = Drag(workshop.take.to_key(workshop.time_s), under, pixel, lens, camera)
        across, down = io.mouse_delta.x, io.mouse_delta.y
        if drag := self._drag:
            if imgui.is_mouse_dragging(0, 3) and (across or down):
                self._is_posing, label = True, f"moving the {PARTS[drag.grip.segment].lower()}"
                workshop.draft_pose(label, lambda _: drag.pose_for(pixel, io.key_shift))
            return drag.grip
        if imgui.is_item_active() and (across or down):
            if imgui.is_mouse_dragging(0):
                degrees = _DEGREES_A_HEIGHT / lens.height
                workshop.view = workshop.view.orbited(-across * degrees, down * degrees)
            elif imgui.is_mouse_dragging(1) or imgui.is_mouse_dragging(2):
                width_px = lens.focal[0] * lens.width / workshop.view.lens(lens.width, lens.height).focal[0]
                workshop.view = workshop.view.slid(-across / width_px, down / width_px)
        elif is_hovered and io.mouse_wheel:
            workshop.view = workshop.view.orbited(0, 0, _ZOOM_A_NOTCH**io.mouse_wheel)
        return under

    def _mark(self, painting: Painting, picture: PictureView, under: Grip | None) -> None:
        canvas, pose = imgui.get_window_draw_list(), painting.pose

        def pixels(points: Floats) -> list:
            return list(picture.to_window(painting.lens.project(painting.camera.apply(points))).tolist())

        for side, name in enumerate(SIDES):
            if is_planted(pose, side):
                ring = pose.point(f"{name}_foot", (0, -0.06, 0)) * (1, 1, 0) + _CIRCLE
                canvas.add_polyline(pixels(ring), packed(GOOD, 0.8), thickness=em(0.1), flags=0)
        hovered = under.segment if under and not under.is_knob else ""
        for segment, code in ((hovered, TEXT), (self._workshop.part, ACCENT)):
            if segment in SEGMENTS:
                joint, end = pixels(bones(pose)[SEGMENTS[segment]])
                for colour, width in ((INK, 0.36), (code, 0.2)):
                    canvas.add_line(joint, end, packed(colour), em(width))
                    canvas.add_circle_filled(joint, em(width), packed(colour))
        for segment, point in KNOBS.items():
            at, is_lit = pixels(pose.point(segment, point)), bool(under and under.is_knob and under.segment == segment)
            radius = em(0.46 if is_lit else 0.34)
            canvas.add_circle_filled(at, radius + 1.5, packed(INK))
            canvas.add_circle_filled(at, radius, packed(TEXT if is_lit else ACCENT))

    def _advice(self, under: Grip | None) -> str:
        workshop = self._workshop
        if under:
            how = _KNOB_ADVICE[under.segment.rpartition("_")[2]] if under.is_knob else "drag to turn it"
            return f"{PARTS[under.segment]}: {how}"
        if workshop.is_new:
            return "Drag a limb, or the dot on a hand, a foot or the hips. That sets a key."
        if workshop.motion.poses and workshop.key is None and not workshop.is_playing:
            return "Pose the figure to set a key here. Drag the background to walk round."
        return "Drag the background to walk round. Right-drag slides, and the wheel zooms."

    def _view_buttons(self, box: Box) -> None:
        imgui.set_cursor_screen_pos((box.left + em(0.75), box.top + em(0.6)))
        for name, (round_deg, up_deg) in _VIEWS.items():
            if widgets.button(name, "Parts move across the picture. To move one forward, look from the side."):
                facing = self._workshop.take.played(self._workshop.time_s).facing
                self._workshop.look_from(FRONT.orbited(round_deg + facing, up_deg))
            imgui.same_line(0, 2)
