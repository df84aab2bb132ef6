"""The moves whose lines a revised script no longer has, for the director to place or throw away."""

from functools import partial

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.theme import FAIR
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.base.text import counted
from arstage.desk.bookmark import Bookmark
from arstage.desk.transport import OPENING
from arstage.show.line_edits import discard_move, place_move
from arstage.show.listing import scene_name

_MOST_ROWS = 3.5


def unplaced_moves(bench: Bench, bookmark: Bookmark) -> None:
    """Those of every scene, since the place for one may now be in another."""
    desk, scenes = bench.desk, enumerate(bench.desk.show.document.scenes, 1)
    waiting = [(number, move) for number, scene in scenes for move in scene.unplaced]
    if not waiting:
        return
    with widgets.coloured(FAIR):
        if not imgui.collapsing_header(f"{counted(len(waiting), 'move')} with no line###unplaced"):
            widgets.tip("The revised script no longer has the lines that they were on.")
            return
    line = None if bookmark.line == OPENING else bookmark.line
    widgets.hint("Click the line where one belongs, then Place.")
    imgui.begin_child("waiting", (0, min(len(waiting), _MOST_ROWS) * imgui.get_frame_height_with_spacing()))
    for number, move in sorted(waiting, key=lambda pair: pair[0] != desk.scene):
        imgui.push_id(move.id)
        if widgets.button("Place", "On the line that is marked below"):
            desk.edit("placing the move", partial(place_move, move_id=move.id, scene=desk.scene, line=line))
        imgui.same_line(0, em(0.2))
        if widgets.button(f"{icons.ICON_FA_TRASH_CAN}###discard", "Throw this move away"):
            desk.edit("throwing the move away", partial(discard_move, move_id=move.id))
        imgui.same_line()
        if imgui.is_item_visible():
            imgui.text_unformatted(told := desk.listing.told(move))
            widgets.tip(f"{told}\nIt was in {scene_name(desk.show, number)}.")
        else:
            imgui.new_line()
        imgui.pop_id()
    imgui.end_child()
    imgui.separator()
