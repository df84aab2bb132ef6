"""Moving about the plan and the virtual set with the mouse."""

import numpy as np

from arstage.app.toolkit import imgui
from arstage.app.viewport import Viewport
from arstage.loop.live import LiveLoop
from arstage.loop.plan import plan_over, plan_view, plan_width_m
from arstage.overlay.virtual_set import house_viewpoint
from arstage.stage.stage import Stage
from arstage.stage.viewpoint import Viewpoint

_ZOOM_A_NOTCH, _DEGREES_ACROSS = 0.88, 200.0


def viewpoint_now(loop: LiveLoop, stage: Stage) -> Viewpoint:
    return loop.view.viewpoint or house_viewpoint(stage, loop.view.size)


def navigate(viewport: Viewport, loop: LiveLoop, stage: Stage, orbits: bool, held: bool) -> None:
    """`held` is whether a button went down on the picture and still is. `orbits` gives the left one to the view."""
    io, view = imgui.get_io(), loop.view
    wheel = io.mouse_wheel * viewport.hovered
    across, down = np.array([io.mouse_delta.x, io.mouse_delta.y]) / viewport.box.width * held
    slides = (across or down) and (imgui.is_mouse_dragging(1) or imgui.is_mouse_dragging(2))
    if view.kind == "plan" and (wheel or slides):
        plan = view.plan or plan_view(stage, view.size[0] / view.size[1])
        width_m, middle, under = plan_width_m(plan), np.array(plan.target), viewport.floor()
        if wheel and under is not None:
            middle = under + (middle - under) * _ZOOM_A_NOTCH**wheel
        middle += bool(slides) * width_m * np.array([-across, down, 0])
        loop.look(plan=plan_over(middle.tolist(), width_m * _ZOOM_A_NOTCH**wheel))
    elif view.kind == "virtual" and (wheel or across or down) and not (seen := viewpoint_now(loop, stage)).character:
        if slides:
            loop.look(viewpoint=seen.slid(-across, down))
        elif wheel:
            loop.look(viewpoint=seen.orbited(0, 0, _ZOOM_A_NOTCH**wheel))
        elif orbits and (across or down) and imgui.is_mouse_dragging(0):
            loop.look(viewpoint=seen.orbited(-across * _DEGREES_ACROSS, down * _DEGREES_ACROSS))
