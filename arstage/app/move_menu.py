"""What can be done to the chosen move, wherever it is right-clicked."""

from arstage.app import widgets
from arstage.app.bench import Bench
from arstage.app.toolkit import imgui
from arstage.blocking.moves import JUMPS, Footwork, Jump, Move, OnLine
from arstage.blocking.telling import POSITIONS
from arstage.desk import directing
from arstage.desk.desk import Desk
from arstage.figures.locomotion.manner import gaits

_WORDS_A_ROW_EM = 26


def move_menu(bench: Bench) -> None:
    """Inside a menu."""
    desk, move = bench.desk, bench.desk.chosen_move
    if move is None:
        imgui.close_current_popup()
        return
    action, fields = move.action, type(move.action).model_fields
    imgui.text_disabled(desk.listing.told(move)[:70])
    if widgets.item("Play it"):
        desk.select_move(move)
    if move.why and widgets.item("Why?"):
        desk.select_move(move)
        bench.tab, bench.wants_why = "Apprentice", True
    if "gait" in fields and imgui.begin_menu("Gait"):
        for gait in gaits():
            if widgets.item(gait, "", gait == getattr(action, "gait", None)):
                directing.alter(desk, move, "the gait", gait=gait)
        imgui.end_menu()
    if isinstance(action, Jump) and imgui.begin_menu("Jump"):
        for jump in JUMPS:
            if widgets.item(jump, "", jump == action.jump):
                directing.alter(desk, move, "the jump", jump=jump)
        imgui.end_menu()
    if isinstance(action, Footwork | Jump) and widgets.item("Backwards", "", action.backwards):
        directing.alter(desk, move, "the way of facing", backwards=not action.backwards)
    if "facing" in fields and imgui.begin_menu("End facing"):
        for degrees, name in [(None, "as comes naturally"), *POSITIONS.items()]:
            if widgets.item(name, "", degrees == getattr(action, "facing", None)):
                directing.alter(desk, move, "the turn", facing=degrees)
        imgui.end_menu()
    if getattr(action, "via", ()) and widgets.item("Straighten the path"):
        directing.alter(desk, move, "straightening the path", via=())
    _cue_menu(desk, move)
    imgui.separator()
    if widgets.item("Delete the move", "Del"):
        directing.delete_move(desk, move)


def _cue_menu(desk: Desk, move: Move) -> None:
    at = desk.listing.positions.get(desk.listing.line_of[move.id] or "")
    if at is None or not (line := desk.played.lines[at]).words:
        return
    anchor = move.anchor if isinstance(move.anchor, OnLine) else None
    if imgui.begin_menu("On the word"):
        for number, word in enumerate([*line.words, "(the end)"]):
            if number and imgui.get_item_rect_max().x - imgui.get_window_pos().x < widgets.em(_WORDS_A_ROW_EM):
                imgui.same_line()
            is_cue = anchor is not None and anchor.word == number
            if imgui.selectable(f"{widgets.shown(word)}##{number}", is_cue, 0, imgui.calc_text_size(word))[0]:
                directing.retime(desk, move, OnLine(line=line.id, word=number, arrive=bool(anchor and anchor.arrive)))
        imgui.end_menu()
    can_arrive = move.action.kind in ("cross", "enter", "exit")
    if anchor and can_arrive and widgets.item("Arrive by that word", "", anchor.arrive):
        directing.retime(desk, move, anchor.changed(arrive=not anchor.arrive))
