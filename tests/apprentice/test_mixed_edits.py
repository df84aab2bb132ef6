"""Random runs of every kind of edit, with the apprentice's blocking among them."""

from random import Random

import pytest

from arstage.apprentice.taste import load_taste
from arstage.blocking.moves import Attend
from arstage.desk.desk import Desk
from arstage.show.archive import load_show, save_show
from arstage.show.edits import lines_of_moves
from tests.support.apprentice import show_of
from tests.support.desk import news
from tests.support.mixed_edits import KINDS_OF_EDIT, PLAY, MixedEdits

VERDICTS = ("keep", "answer_an_idea", "take_out", "retime", "direct")


def assert_sound(show):
    document = show.document
    cast, lines = {member.id for member in document.cast}, {line.id for s in document.scenes for line in s.lines}
    assert set(document.brief.habits) <= cast
    for feeling in document.brief.feelings:
        assert len({feeling.character, feeling.other} & cast) == 2
        assert feeling.line in {None, *lines}
    for scene in document.scenes:
        assert not any(move.is_suggested for move in scene.unplaced)
        order = {None: -1} | {line.id: at for at, line in enumerate(scene.lines)}
        positions = [order[line] for line in lines_of_moves(scene).values()]
        assert positions == sorted(positions)
        for move in (*scene.moves, *scene.unplaced):
            assert "someone" not in show.telling().move(move)
            assert not move.why or move.why.other != move.character
            if isinstance(action := move.action, Attend):
                assert 0 < len(action.lookers) == len(set(action.lookers) & cast)
                assert action.thing or move.character not in action.lookers


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_is_sound_reopens_and_is_undone(seed, tmp_path):
    choices, desk, path = Random(seed), Desk(show_of(PLAY)), tmp_path / "show.arstage"
    save_show(path, desk.show)
    original = path.read_bytes()
    kinds = [*KINDS_OF_EDIT, *["block", "direct", "keep", "give_a_feeling"] * 3]
    for kind in ("block", *choices.sample(kinds, len(kinds))):
        desk.open_scene(choices.choice((desk.scene, choices.randint(1, len(desk.show.document.scenes)))))
        desk.settle()
        taught = load_taste()
        desk.edit(kind, lambda show, kind=kind: getattr(MixedEdits(show, desk.scene, choices), kind)())
        desk.settle()
        told = news(desk)
        assert "That cannot be done" not in told, (kind, told)
        assert "cannot be played" not in told, (kind, told)
        assert kind in VERDICTS or load_taste() == taught, kind
        assert_sound(desk.show)
        save_show(path, desk.show)
        assert load_show(path).document == desk.show.document, kind
    while desk.history.to_undo:
        desk.undo()
    save_show(path, desk.show)
    desk.settle()
    desk.close(discarding=True)
    assert path.read_bytes() == original
    assert not load_taste().lessons
