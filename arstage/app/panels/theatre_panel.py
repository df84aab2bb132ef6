"""The Theatre tab: the house's form, its opening and masking, and the seats from which sightlines are checked."""

from typing import Any

import numpy as np

from arstage.app import widgets
from arstage.app.bench import Bench, Panel
from arstage.app.house_tool import HouseTool
from arstage.app.panels.piece_form import LABEL_EM, PLACE_FIELDS, lengths_row
from arstage.app.toolkit import icons, imgui
from arstage.app.viewport import Viewport
from arstage.base.text import counted
from arstage.loop.plan import plan_over
from arstage.show import theatre_edits
from arstage.stage.theatre import MOST_LEGS, Form, Opening, Seat, Theatre
from arstage.stage.viewpoint import seen_from_seat

_FORMS: dict[Form, str] = {"proscenium": "Proscenium", "thrust": "Thrust", "round": "In the round"}
_LEGS = {pairs: counted(pairs, "pair") if pairs else "none" for pairs in range(MOST_LEGS + 1)}
_OPENING_FIELDS = {"Width": "", "Height": "", "Apron": "How far the stage comes out in front of the opening"}
_EYE_FIELDS = PLACE_FIELDS | {"Eye height": "Above the stage's floor. In a front row it is often under a metre."}


class TheatrePanel(Panel):
    title = "Theatre"

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._tool, self._has_zoomed_out = HouseTool(bench.desk), False

    def update(self) -> None:
        desk, loop = self.desk, self.bench.loop
        theatre = desk.show.document.theatre
        if (form := widgets.choice(widgets.labelled("Form", LABEL_EM), theatre.form, _FORMS)) != theatre.form:
            desk.edit("changing the theatre", lambda show: theatre_edits.set_form(show, form))
            if loop.view.kind == "plan":
                self._show_house()
        if loop.view.kind == "plan" and loop.view.plan and self._has_zoomed_out:
            if widgets.button("Show only the stage", width=-1):
                self.put_away()
        elif widgets.button("Show the house on the plan", "Where you can drag the seats", width=-1, lit=True):
            self._show_house()
        if theatre.form != "round":
            self._masking(theatre)
        self._seats()

    def work_on(self, viewport: Viewport) -> str:
        if not viewport.is_plan:
            return ""
        self._tool.update(viewport)
        return "Drag a seat to move it. Its sightlines show how much of the stage it sees past the masking."

    def put_away(self) -> None:
        if self._has_zoomed_out:
            self._has_zoomed_out = False
            self.bench.loop.look(plan=None)

    def _show_house(self) -> None:
        stage, loop = self.desk.staging.stage, self.bench.loop
        points = np.vstack([stage.floor.vertices, [seat.eye for seat in self._tool.seats]])
        low, high, (across, down) = points.min(axis=0), points.max(axis=0), loop.view.size
        width_m, depth_m, _ = high - low
        plan = plan_over(((low + high) / 2).tolist(), max(width_m + 9, (depth_m + 3) * across / down))
        loop.look(kind="plan", plan=plan)
        self._has_zoomed_out = True

    def _change(self, **fields: Any) -> None:
        self.desk.edit("changing the masking", lambda show: theatre_edits.change_theatre(show, **fields))

    def _masking(self, theatre: Theatre) -> None:
        widgets.heading("Opening and masking")
        ticked, has_arch = imgui.checkbox("Proscenium arch", theatre.opening is not None)
        widgets.tip("Leave this off if the set has one of its own")
        if ticked:
            self._change(opening=theatre_edits.usual_opening(self.desk.show) if has_arch else None)
        imgui.same_line()
        if imgui.checkbox("Backcloth", theatre.backcloth)[0]:
            self._change(backcloth=not theatre.backcloth)
        if opening := theatre.opening:
            lengths_m, measure = (opening.width_m, opening.height_m, opening.upstage_m), self.desk.show.document.measure
            if new := lengths_row("Opening", _OPENING_FIELDS, lengths_m, measure, (1, 2, 0)):
                self._change(
                    opening=Opening(width_m=max(new[0], 1), height_m=min(max(new[1], 2), 50), upstage_m=new[2])
                )
        if (legs := widgets.choice(widgets.labelled("Legs", LABEL_EM), theatre.legs, _LEGS)) != theatre.legs:
            self._change(legs=legs)
        widgets.tip("Curtains that hide the wings, in line with the opening")

    def _seats(self) -> None:
        desk, tool = self.desk, self._tool
        widgets.heading("Extreme seats")
        widgets.hint("Sightlines are checked from these.")
        seats = tool.seats
        for number, seat in enumerate(seats):
            if imgui.selectable(f"{number + 1}   {widgets.shown(seat.name)}##seat {number + 1}", number == tool.chosen)[
                0
            ]:
                tool.chosen = number
        imgui.separator()
        imgui.push_id(tool.chosen)
        self._seat(tool.chosen, seats[tool.chosen])
        imgui.pop_id()
        if widgets.button("Add a seat") and desk.edit("adding a seat", theatre_edits.add_seat):
            tool.chosen = len(seats)
        imgui.same_line()
        if widgets.button("Usual seats", "For this form", bool(desk.show.document.theatre.own_seats)):
            desk.edit("resetting the seats", lambda show: theatre_edits.change_theatre(show, own_seats=()))

    def _seat(self, number: int, seat: Seat) -> None:
        desk = self.desk
        if (name := widgets.text_field(widgets.labelled("Name", LABEL_EM), seat.name)) is not None:
            desk.edit("renaming the seat", lambda show: theatre_edits.rename_seat(show, number, name))
        if eye := lengths_row("Place", _EYE_FIELDS, seat.eye, desk.show.document.measure):
            desk.edit("moving the seat", lambda show: theatre_edits.move_seat(show, number, eye))
        if widgets.button(f"{icons.ICON_FA_EYE}  Sit there###sit", "See the virtual set from this seat"):
            self.bench.loop.look(kind="virtual", viewpoint=seen_from_seat(seat, desk.staging.stage))
        imgui.same_line()
        if widgets.button(f"{icons.ICON_FA_TRASH_CAN}  Delete###delete seat"):
            desk.edit("deleting the seat", lambda show: theatre_edits.delete_seat(show, number))
