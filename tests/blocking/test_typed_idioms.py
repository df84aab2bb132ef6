import pytest

from arstage.base.errors import ArstageError
from arstage.blocking import grammar
from arstage.blocking.moves import (
    AtCharacter,
    AtPiece,
    Cross,
    Do,
    Exit,
    Face,
    Feel,
    InArea,
    Near,
    Pursue,
    Rise,
    Shift,
    Step,
    Toward,
    Watch,
)
from arstage.show.casting import set_cast
from arstage.show.edits import empty_show

CAST = set_cast(empty_show(""), ["Ben", "Anna", "Carl"]).show.document.cast
BEN, ANNA = (AtCharacter(character=member.id) for member in CAST[:2])
AT_THE_DESK = Do(business="sit", target=AtPiece(piece="desk"), nearby=True)
PIECES = ("desk", "chair", "screen", "step lower", "step upper")


def understand(sentence):
    scope = grammar.Scope(CAST, PIECES, grammar.standard_vocabulary())
    scope.speakers, scope.present = (CAST[0].id,), [member.id for member in CAST]
    return [(direction.character.name, direction.action) for direction in grammar.understand(sentence, scope)]


@pytest.mark.parametrize(
    ("sentence", "actions"),
    [
        ("takes centre", [Cross(place=InArea(area="C"))]),
        ("takes the stage", [Cross(place=InArea(area="C"))]),
        ("takes her hand", [Cross(place=Near(of=ANNA)), Do(business="hold out", target=ANNA, seconds=3)]),
        ("gives Anna a kiss", [Do(business="kiss", target=ANNA)]),
        ("puts his arm round Anna", [Do(business="embrace", target=ANNA)]),
        ("moves a little closer to Anna", [Face(target=ANNA), Step(ahead_m=0.5)]),
        ("moves slightly left", [Cross(place=Shift(way="left", distance_m=0.5))]),
        ("turns around", [Face(target=Toward(degrees=180))]),
        ("faces Anna, then turns round", [Face(target=ANNA), Face(target=ANNA, away=True)]),
        ("turns his head to Anna", [Watch(target=ANNA)]),
        ("crosses next to Anna", [Cross(place=Near(relation="beside", of=ANNA))]),
        ("sits next to Anna", [Do(business="sit", target=ANNA)]),
        ("sits beside her", [Do(business="sit", target=ANNA)]),
        ("sits on the chair at the desk", [Do(business="sit", target=AtPiece(piece="chair"))]),
        ("sits at the desk", [AT_THE_DESK]),
        ("crosses to the desk and sits", [Cross(place=Near(of=AtPiece(piece="desk"))), AT_THE_DESK]),
        ("CC", [Cross(place=Shift(way="counter"))]),
        ("counter-crosses three steps", [Cross(place=Shift(way="counter", distance_m=1.5))]),
        ("CC to DL", [Cross(place=InArea(area="DL"))]),
        ("X to 3 o'clock", [Cross(place=InArea(area="L"))]),
        ("crosses to six o\u2019clock", [Cross(place=InArea(area="DC"))]),
        ("X 11 o'clock", [Cross(place=InArea(area="URC"))]),
        ("faces 12 o'clock", [Face(target=Toward(degrees=180))]),
        ("sits up", [Do(business="sit")]),
        ("hides behind the screen", [Cross(place=Near(relation="behind", of=AtPiece(piece="screen")))]),
        ("goes up the steps", [Cross(place=Near(relation="on", of=AtPiece(piece="step upper")))]),
        ("bows to Anna", [Do(business="bow", target=ANNA)]),
        ("kneels to Anna", [Do(business="kneel", target=ANNA)]),
        ("is furious", [Feel(mood="angry")]),
        ("is very sad", [Feel(mood="sad")]),
        ("looks front", [Face(target=Toward(degrees=0))]),
        ("looks at the audience", [Face(target=Toward(degrees=0))]),
    ],
)
def test_an_everyday_phrase_gives_its_moves(sentence, actions):
    assert understand(sentence) == [("Ben", action) for action in actions]


@pytest.mark.parametrize(
    ("sentence", "moves"),
    [
        ("All go out except Ben", [("Anna", Exit()), ("Carl", Exit())]),
        ("Everyone looks at Ben", [("Anna", Watch(target=BEN)), ("Carl", Watch(target=BEN))]),
        ("Anna follows Ben off", [("Ben", Exit()), ("Anna", Pursue(leader=CAST[0].id))]),
        ("leads Anna off", [("Ben", Exit()), ("Anna", Exit())]),
        ("helps Anna up", [("Anna", Rise())]),
    ],
)
def test_one_sentence_moves_everyone_whom_it_means(sentence, moves):
    assert understand(sentence) == moves


@pytest.mark.parametrize(
    ("sentence", "cause"),
    [
        ("crosses to 13 o'clock", "from 1 to 12"),
        ("puts his hands in his pockets", "'hands' is not a prop"),
        ("takes a deep breath", "'breath' is not a prop"),
    ],
)
def test_nonsense_is_refused(sentence, cause):
    with pytest.raises(ArstageError, match=cause):
        understand(sentence)
