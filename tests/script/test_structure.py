"""Front matter, acts and scenes, the cast, and several plays in one file."""

import pytest

from arstage.base.errors import ArstageError
from tests.script.plays import counts, read, transcript


def talk(*names, rounds=3):
    return "".join(f"{name}. I have something to say.\n\n" for _ in range(rounds) for name in names)


def headings(play):
    return [(scene.act, scene.title) for scene in play.scenes]


BOOK = f"""The Project Gutenberg EBook of The Ferry, by Nobody

Title: The Ferry

*** START OF THIS PROJECT GUTENBERG EBOOK THE FERRY ***

CONTENTS

ACT I
ACT II

INTRODUCTION.

The first draft of the play began differently.

INGA. A line that was cut.

NOTE. It was never played.

CHARACTERS.

GEORG HOLT.
INGA HOLT, his wife.
MISS AGNES HOLT, his aunt.
JUDGE ROSS.
PER and OLA, boatmen.
A MAID.
Guests, Servants, etc.

ACT I. The landing.

ACT II. The far bank.

ACT I.

A landing stage. INGA stands
at the rail.

JUDGE ROSS. Good morning.

{talk("HOLT", "INGA", "MISS HOLT", "ROSS", rounds=10)}
ACT II.

SCENE I. The far bank.

{talk("INGA", "PER")}
SCENE II.

[The same, at night.]

MISS HOTL. So it ends.

THE END

FOOTNOTES.

HOLT. A common name.

*** END OF THIS PROJECT GUTENBERG EBOOK THE FERRY ***

DONATIONS. Are welcome.
"""


def test_only_the_play_is_read_from_a_book(tmp_path):
    play = read(tmp_path, BOOK)
    assert (play.title, play.other_plays) == ("The Ferry", ())
    assert headings(play) == [("Act I", ""), ("Act II", "Scene I. The far bank."), ("Act II", "Scene II")]
    assert transcript(play)[0] == "<A landing stage. INGA stands at the rail.>"
    assert counts(play) == {"Holt": 10, "Inga": 13, "Miss Holt": 11, "Ross": 11, "Per": 3}


def test_the_list_of_characters_gives_descriptions_aliases_and_silent_roles(tmp_path):
    roles = {role.name: role for role in read(tmp_path, BOOK).cast}
    assert list(roles) == ["Holt", "Inga", "Miss Holt", "Ross", "Per", "Ola", "Maid"]
    assert (roles["Inga"].description, roles["Ola"].description) == ("his wife", "boatmen")
    assert {"Georg Holt", "Georg"} <= set(roles["Holt"].aliases)
    assert {"Miss Agnes Holt", "Agnes"} <= set(roles["Miss Holt"].aliases)
    assert "Holt" not in roles["Inga"].aliases


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("FIRST ACT", "SECOND ACT"),
        ("Act One", "Act Two"),
        ("ACT THE FIRST.", "ACT THE SECOND."),
        ("THE FIRST ACT", "THE SECOND ACT"),
        ("_Actus Primus. Scena Prima._", "_Actus Secundus._"),
        ("ACT 1, SCENE 1", "ACT 1, SCENE 2"),
        ("SCENE I.--ANNA, BEN.", "SCENE II.--ANNA, BEN."),
        ("ACTE PREMIER", "ACTE DEUXIÈME"),
        ("Erster Aufzug", "Zweiter Aufzug"),
        ("Действие первое", "Действие второе"),
        ("PROLOGUE", "ACT I"),
        ("ACT I", "EPILOGUE"),
    ],
)
def test_headings_divide_the_play(tmp_path, first, second):
    play = read(tmp_path, f"{first}\n\n{talk('ANNA', 'BEN')}{second}\n\n{talk('ANNA', 'BEN')}")
    assert [len(scene.passages) for scene in play.scenes] == [6, 6]
    assert [role.name for role in play.cast] == ["Anna", "Ben"]


def test_a_one_act_play_keeps_its_setting_and_its_first_speech(tmp_path):
    play = read(
        tmp_path,
        "The Ferry\nby Nobody\n\nCharacters:\nANNA, a traveller\nBEN, a boatman\n\n"
        f"A cold landing. Ben coils a rope.\n\nVOICE. All aboard!\n\n{talk('ANNA', 'BEN')}",
    )
    assert play.title == "The Ferry"
    assert transcript(play)[:2] == ["<A cold landing. Ben coils a rope.>", "Voice: All aboard!"]
    assert [role.name for role in play.cast] == ["Anna", "Ben", "Voice"]


def test_a_list_of_characters_printed_like_speeches_is_not_dialogue(tmp_path):
    text = f"CHARACTERS\n\nANNA. A traveller.\n\nBEN. A boatman.\n\n[A landing.]\n\n{talk('ANNA', 'BEN')}"
    play = read(tmp_path, text)
    assert counts(play) == {"Anna": 3, "Ben": 3}
    assert play.cast[1].description == "A boatman"


def test_a_title_in_capitals_inside_the_play_does_not_end_it(tmp_path):
    text = f"ACT I\n\n{talk('ANNA', 'BEN')}\n\n\nTHE MASQUE\n\n{talk('SUN', 'MOON')}\nACT II\n\n{talk('ANNA', 'BEN')}"
    play = read(tmp_path, text)
    assert (len(play.scenes), play.other_plays) == (2, ())
    assert counts(play) == {"Anna": 6, "Ben": 6, "Sun": 3, "Moon": 3}


COLLECTION = f"""THREE SHORT PLAYS

CONTENTS

THE FERRY
LOW WATER
THE LOCK-KEEPER




THE FERRY

A FARCE IN ONE ACT


CHARACTERS

ANNA, a traveller
BEN, a boatman

SCENE: A landing.

{talk("ANNA", "BEN")}CURTAIN




LOW WATER

CARA (a painter)

DEV (her brother)

SCENE: A mudbank.

{talk("CARA", "DEV", rounds=4)}CURTAIN




THE LOCK-KEEPER


PERSONS

ANNA
BEN

ACT I

{talk("ANNA", "BEN")}ACT II

{talk("ANNA", "BEN")}"""


def test_a_collection_gives_its_first_play_and_names_the_rest(tmp_path):
    play = read(tmp_path, COLLECTION)
    assert (play.title, play.other_plays) == ("The Ferry", ("Low Water", "The Lock-Keeper"))
    assert counts(play) == {"Anna": 3, "Ben": 3}
    assert transcript(play)[-1] == "<CURTAIN>"


@pytest.mark.parametrize(
    ("title", "expected"),
    [("low water", {"Cara": 4, "Dev": 4}), ("Low Watre", {"Cara": 4, "Dev": 4}), ("lock", {"Anna": 6, "Ben": 6})],
)
def test_a_title_matches_loosely(tmp_path, title, expected):
    assert counts(read(tmp_path, COLLECTION, title=title)) == expected


def test_a_wrong_title_lists_the_choices(tmp_path):
    with pytest.raises(ArstageError, match=r"no play called 'Hamlet'\. Choose from: The Ferry; Low Water; The Lock"):
        read(tmp_path, COLLECTION, title="Hamlet")


def test_a_prologue_under_an_act_is_a_scene_of_that_act(tmp_path):
    words = talk("ANNA", "BEN")
    play = read(tmp_path, f"ACT I\n\n{words}ACT II\n\nPROLOGUE\n\n{words}SCENE I\n\n{words}")
    assert [scene.act for scene in play.scenes] == ["Act I", "Act II", "Act II"]


def test_one_person_under_a_title_half_a_name_or_a_lone_abbreviation(tmp_path):
    listed = "CHARACTERS\n\nSIR JOHN GREY.\nFRIAR PAUL.\nFRIAR LUKE.\nEarl of Gloster.\n\n"
    words = talk("FRIAR PAUL", "GREY", rounds=1) + talk("SIR JOHN", "FRIAR", "GLOU", rounds=10)
    play = read(tmp_path, f"{listed}ACT I\n\n[Enter Friar Paul.]\n\n{words}")
    assert counts(play) == {"Sir John": 11, "Friar Paul": 11, "Gloster": 10}
