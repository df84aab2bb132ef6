"""Directions written as a story is told, by kind. A row with no move only looks like the rows above it."""

import pytest

from arstage.blocking.moves import AtCharacter, AtPiece, Cross, Do, Exit, Face, InArea, Near, Retreat, Shift, Side
from tests.show.test_read_through import THREE
from tests.show.test_script_edits import OPENING, kinds, load, to, told

PIET = AtCharacter(character="Piet")


def by_name(show, action):
    """With names in place of the cast's ids."""
    text = action.model_dump_json()
    for member in show.document.cast:
        text = text.replace(member.id, member.name)
    return type(action).model_validate_json(text)


@pytest.mark.parametrize(
    ("direction", "moves"),
    [
        ("Piet laughs and passes on through.", "Piet exit"),
        ("Moving through to the other part of the library.", "Nora exit"),
        ("Passes on to another subject.", ""),
        ("He gets up on a chair. Gets down.", "Piet cross, Piet cross"),
        ("Gets down to business.", ""),
        ("He gets Oda out into the snow.", "Oda exit"),
        ("He draws Oda out.", ""),
        ("The other woman by the wall turns and starts toward the gate.", "Oda cross"),
        ("Suddenly and as if blindly goes to him.", "Nora cross"),
        ("As if she goes to him.", ""),
        ("Piet does not answer but goes to the window.", "Piet cross"),
        ("Without a word goes out.", "Nora exit"),
        ("After a long look at him goes out.", "Nora exit"),
        ("At the sound of the bell rises.", "Nora rise"),
        ("At this her anger rises.", ""),
        ("After a pause the wind rises.", ""),
        ("Goes to the door, then to the window.", "Nora cross, Nora cross"),
        ("Goes to the door, then to Piet.", "Nora cross"),
        ("Walks to the window and back.", "Nora cross, Nora cross"),
        ("Goes to the stove, then returns to her work.", "Nora cross, Nora cross"),
        ("Going back to the old days.", ""),
        ("Oda springs to the window; he reaches it first.", "Oda cross, Piet cross"),
        ("Oda goes out with Piet following.", "Oda exit, Piet exit"),
        ("Oda goes out, taking Piet with her.", "Oda exit, Piet exit"),
        ("Seizes the knife. They all step back.", "Oda step, Piet step"),
        ("Every one rises.", "Nora rise, Oda rise, Piet rise"),
        ("She draws Oda to her.", "Oda cross"),
        ("Drawing Oda down beside her.", "Oda do"),
        ("Piet pulls her away.", ""),
        ("She drags Oda almost by force to the door.", "Nora lead"),
        ("Piet falls down beside Oda.", "Piet cross, Piet do"),
        ("Oda and Piet fall into each other's arms.", "Oda do"),
        ("Half rising, then sinks back.", "Nora rise, Nora do"),
        ("Who is now seated at the table.", "Nora do"),
        ("Sits. Sitting where her father sat.", "Nora do"),
        ("Starts from her chair.", "Nora rise"),
        ("Waltzes a few turns.", "Nora cross, Nora cross"),
        ("Takes two or three quick steps toward him.", "Nora face, Nora step"),
        ("Oda begins to disappear.", "Oda cross"),
        ("Piet goes out. Oda starts to follow him.", "Piet exit, Oda cross"),
        ("Starts to follow.", ""),
        ("Oda turns in her chair.", "Oda face"),
        ("Oda turns and looks around.", "Oda face"),
    ],
)
def test_who_moves_and_how(direction, moves):
    assert ", ".join(kinds(load(f"{THREE}Nora: Well [{direction}] now."))[3:]) == moves


@pytest.mark.parametrize(
    ("direction", "action"),
    [
        ("Passes through to left.", Exit(by=Side(side="left"))),
        ("Goes into the inner room and out to the right.", Exit(by=Side(side="right"))),
        ("Goes down the cellar stairs.", Exit(by=AtPiece(piece="cellar stairs"))),
        ("Starts through the big door.", to("door")),
        ("Goes to hang it on hook.", to("hook")),
        ("Goes like a sleepwalker to the door.", to("door")),
        ("Goes to the stove instead.", to("stove")),
        ("Sees a letter where the box was. Goes to it.", to("letter")),
        ("Shrinks into her corner.", to("corner")),
        ("Approaches the flower.", to("flower")),
        ("Comes from behind the screen.", to("screen", "before")),
        ("Comes to the front of the table.", to("table", "before")),
        ("Goes round the table.", to("table", "beside")),
        ("Jumps up in the deep sill.", to("deep sill", "on")),
        ("Gets down from the chair.", to("chair", "below")),
        ("Goes to the front of the stage.", Cross(place=InArea(area="DC"))),
        ("Brings the cage forward.", Cross(place=Shift(way="ahead"))),
        ("Walks the length of the room.", Cross(place=Shift(way="across"))),
        ("Goes to the far end of the room.", Cross(place=Shift(way="across"))),
        ("Brings it to him.", Cross(place=Near(of=PIET))),
        ("Rushes upon him.", Cross(place=Near(of=PIET), gait="run")),
        ("Oda comes up behind, right.", Cross(place=Near(relation="behind", of=AtCharacter(character="Nora")))),
        ("Falling back.", Retreat()),
        ("Recoiling in indignant astonishment.", Retreat()),
        ("Pulls away from him.", Retreat(away_from=PIET)),
        ("Sits on a box.", Do(business="sit", target=AtPiece(piece="box"))),
        ("Turning like a tired child to him.", Face(target=PIET)),
        ("Oda turns, as if for help, to Piet.", Face(target=PIET)),
        ("Oda turns slowly, sees Piet.", Face(target=PIET)),
        ("Oda turns to speak to him.", Face(target=PIET)),
        ("Oda wheels on him.", Face(target=PIET)),
        ("Stands with her back to him.", Face(target=PIET, away=True)),
        ("Turns, as if to go.", Face(target=PIET, away=True)),
        ("Turns and examines the books.", Face(target=AtPiece(piece="books"))),
        ("Turns and looks at loaf of bread.", Face(target=AtPiece(piece="loaf"))),
        ("Turns and through the open door looks out at the hill.", Face(target=AtPiece(piece="hill"))),
        ("Who has turned so she can see the hill.", Face(target=AtPiece(piece="hill"))),
        ("Turns to her sewing.", Face(target=AtPiece(piece="sewing"))),
    ],
)
def test_where_to(direction, action):
    show = load(f"{THREE}Nora: Well [{direction}] now.")
    assert [by_name(show, own) for _, own in told(show)[3:] if own.kind != "feel"] == [action]


@pytest.mark.parametrize(
    ("direction", "moves"),
    [
        ("The door opens just enough to admit Oda.", "Oda enter"),
        ("The door blows wildly in, also ODA, a maid with a basket.", "Oda enter"),
        ("ODA, the maid, rushes in.", "Oda enter"),
        ("Oda tears open the hall door.", "Oda enter"),
        ("Oda ventures in from the other side.", "Oda enter"),
        ("Oda hurries on from left.", "Oda enter"),
        ("To Oda, coming in.", "Oda enter"),
        ("Seeing Oda enter.", "Oda enter"),
        ("Oda comes in, and returns to the drawing-room.", "Oda enter"),
        ("Enter Oda and her army.", "Oda enter, Soldier 1 enter, Soldier 2 enter"),
        ("Oda, now nearing the age of her mother, is not here.", ""),
        ("Unwilling to admit Oda to the secret.", ""),
    ],
)
def test_who_comes_on(direction, moves):
    show = load(f"{OPENING}Nora: Well [{direction}] now.\nOda: Good morning.")
    written = [kind for kind, move in zip(kinds(show), show.scene(1).moves, strict=True) if move.words == direction]
    assert ", ".join(written) == moves


def test_one_who_slips_in_had_left():
    show = load(f"{THREE}Nora: Well.\nPiet: So.\nNora: Yes.\n[Oda slips in.]")
    assert kinds(show)[3:] == ["Oda exit", "Oda enter"]


def test_he_is_someone_on_stage_before_someone_who_is_only_mentioned():
    show = load(f"{OPENING}Nora: Well [Piet looks for the book that Ghost left. Nora nods. He sits.] now.")
    assert kinds(show)[-1] == "Piet do"
