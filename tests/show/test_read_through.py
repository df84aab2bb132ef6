from dataclasses import replace

import pytest

from arstage.blocking.moves import Face, TheOthers
from arstage.script import read_play
from arstage.script.play import Role
from arstage.show.casting import body_for
from arstage.show.edits import direct, empty_show, lines_of_moves
from arstage.show.script_edits import load_script
from tests.show.test_script_edits import OPENING, kinds, load, play

THREE = "[Enter Nora, Oda and Piet.]\nPiet: Well.\n"


def exit_lines(show):
    scene, names = show.scene(1), {member.id: member.name for member in show.document.cast}
    numbers, lines = {line.id: number for number, line in enumerate(scene.lines)}, lines_of_moves(scene)
    return {names[move.character]: numbers[lines[move.id]] for move in scene.moves if move.action.kind == "exit"}


@pytest.mark.parametrize(
    ("direction", "moves"),
    [
        ("Piet has risen.", "Piet rise"),
        ("Piet has gone to the window and sat down.", "Piet cross, Piet do"),
        ("Piet, who has come in, bows.", "Piet do"),
        ("Piet is led out.", "Piet exit"),
        ("Piet is carried away by the music.", ""),
        ("Oda wheels Piet out.", "Oda exit, Piet exit"),
        ("She helps him to his feet.", "Piet rise"),
        ("Draws Piet down on the sofa.", "Piet do"),
        ("Turning her head.", "Nora look"),
        ("Turns, sees Piet, and smiles.", "Nora face"),
        ("With a sudden change of mind steps back.", "Nora step"),
        ("They embrace.", "Nora do"),
        ("All go out except Oda.", "Nora exit, Piet exit"),
        ("They go out. Only Oda is left.", "Nora exit, Piet exit"),
        ("The two women go.", "Nora exit, Oda exit"),
        ("Piet takes Oda's arm and they go out.", "Piet do, Piet exit, Oda exit"),
        ("Piet follows Oda into the garden.", "Oda exit, Piet follow"),
        ("Oda sweeps out.", "Oda exit"),
        ("Oda sweeps the room.", ""),
        ("The woman by the wall weeps. Picks up her coat and steps outside.", "Oda take, Oda exit"),
        ("Piet goes to pieces.", ""),
        ("Piet goes off into a fit of giggles.", ""),
        ("Piet goes and sits down at his desk.", "Piet do"),
        ("Piet is going out when Oda calls.", ""),
        ("Ghost appears outside the window.", ""),
        ("Turning her face away.", "Nora face"),
        ("Goes to the far end of the table.", "Nora cross"),
        ("Stops at the door.", "Nora cross"),
        ("Stops at the thought, and reaches out.", ""),
        ("Piet passes into the garden.", "Piet exit"),
        ("Piet runs from the room.", "Piet exit"),
        ("Piet goes through the door.", "Piet exit"),
        ("With a step toward him.", "Nora face, Nora step"),
        ("Piet sits. Oda sits. They rise.", "Piet do, Oda do, Piet rise, Oda rise"),
        ("Sits, then stands.", "Nora do, Nora rise"),
        ("Oda is as tall as Nora, but thin. She kneels.", "Oda do"),
        ("Steps are heard outside.", ""),
        ("She gives a letter to Piet.", "Nora give"),
        ("Gives her attention to Piet.", ""),
        ("Oda sits. Piet sits down to her right.", "Oda do, Piet do"),
        ("Oda sits on her left.", "Oda do"),
        ("Leaps up into the cart.", ""),
        ("Leaps up in alarm.", "Nora rise"),
        ("Ghost appears at an upper window.", ""),
        ("Overhead, steps on the stairs.", ""),
        ("Still kneeling.", ""),
        ("Piet turns and listens.", "Piet face"),
        ("Piet turns and goes out.", "Piet exit"),
        ("Piet turns pale.", ""),
        ("Piet retires and kneels.", "Piet cross, Piet do"),
        ("Piet walks, in silence, to the door.", "Piet cross"),
        ("Piet sees the table and goes to it.", "Piet cross"),
        ("Piet leaves the door open.", ""),
        ("Piet leaves the house.", "Piet exit"),
        ("Piet is still standing up.", ""),
        ("Oda and Piet walk towards each other.", "Oda face, Oda step, Piet cross"),
    ],
)
def test_a_direction_moves_the_right_people(direction, moves):
    found = kinds(load(f"{THREE}Nora: Well [{direction}] now."))[3:]
    assert ", ".join(move for move in found if not move.endswith("feel")) == moves


@pytest.mark.parametrize(
    "direction", ["Oda comes in on Piet's arm.", "Oda wheels Piet in.", "Oda has come in, followed, slowly, by Piet."]
)
def test_two_come_in_together(direction):
    assert kinds(load(f"[Enter Nora.]\nNora: Hm.\n[{direction}]"))[1:] == ["Oda enter", "Piet enter"]


def test_him_is_the_man_who_has_just_come_in():
    show = load("[Enter Nora and Mr Ek.]\nMr Ek: Hm.\n[Enter Piet.]\nNora: [Goes to him.] You!\nPiet: I.")
    piet = next(member.id for member in show.document.cast if member.name == "Piet")
    assert show.scene(1).moves[-1].action.place.of.character == piet


FOUR = "[Enter Nora, Oda, Piet and Mr Ek.]\n"


def with_two_men(text):
    written = play(FOUR + text)
    return load_script(empty_show(""), replace(written, cast=(*written.cast, Role("Mr Ek"))), "actor").show


def meant(text):
    """Whom the last move is toward."""
    show = with_two_men(text)
    names = {member.id: member.name for member in show.document.cast}
    move = show.scene(1).moves[-1]
    return [names[who] for who in move.characters() - {move.character}]


@pytest.mark.parametrize(
    ("text", "whom"),
    [
        ("Piet: Hm.\nNora: [Goes to him.] So.\nPiet: Yes.", ["Piet"]),
        ("Piet: Hm.\nNora: [Goes to him.] So.\nOda: Yes.", ["Piet"]),
        ("Piet: Hm.\nNora: [Goes to him.] So.\nMr Ek: Yes.", []),
        ("Piet: Hm.\nNora: My dear Mr Ek! [Goes to him.]\nOda: Yes.", ["Mr Ek"]),
        ("Piet: Hm.\nNora: So. [To Mr Ek.] And you. [Goes to him.]\nPiet: Yes.", ["Mr Ek"]),
        ("Piet: Hm.\nNora: [Looks at Mr Ek.] So. [Goes to him.]\nMr Ek: Yes.", ["Mr Ek"]),
        ("Piet: Hm.\nNora: So. [Piet coughs. Seeing the stranger, Nora goes to him.]", []),
        ("Piet: Hm.\nNora: [Goes to her sister.] So.", ["Oda"]),
        ("Piet: Hm.\nNora: [Goes to her uncle.] So.", []),
        ("Piet: Think, Nora.\nNora: [Turning away.] No.\nPiet: Yes.", ["Piet"]),
    ],
)
def test_a_pronoun_is_whoever_leads_by_a_clear_margin(text, whom):
    assert meant(text) == whom


def test_a_doubtful_partner_leaves_a_note_but_a_turn_is_from_all_the_others():
    scene = with_two_men("Piet: Hm.\nNora: [Kisses him.] So. [Turning away.]\nMr Ek: Yes.").scene(1)
    assert scene.lines[2].notes == ("Kisses him.",)
    assert scene.moves[-1].action == Face(target=TheOthers(), away=True)


@pytest.mark.parametrize(
    ("direction", "moves"),
    [
        ("Her father comes in.", "Piet enter"),
        ("A girl, out of breath, runs in.", "Oda enter"),
        ("Nora opens the door for Oda, and goes out herself.", "Oda enter, Nora exit"),
        ("She lets him in.", "Piet enter"),
        ("Nora goes to meet Piet, who comes in.", "Piet enter, Nora cross"),
        ("Piet, in grey, with his gloves and hat in his hand, enters.", "Piet enter"),
        ("Oda comes in. She is followed by Piet.", "Oda enter, Piet enter"),
        ("Enter Oda, driving in Piet.", "Oda enter, Piet enter"),
        ("Enter Piet, a tall man.", "Piet enter"),
        ("Piet comes in. Nora sits. Shaking his head, he bows.", "Piet enter, Nora do, Piet do, Piet do"),
    ],
)
def test_who_comes_on_is_known_by_who_speaks_next(direction, moves):
    show = load(f"[Enter Nora.]\nNora: Hm.\n[{direction}]\nOda: B.\nPiet: C.")
    pairs = zip(kinds(show), show.scene(1).moves, strict=True)
    assert ", ".join(kind for kind, move in pairs if direction in move.words) == moves


def test_one_who_withdraws_and_speaks_again_never_left():
    show = load(THREE + "Piet: Hush. [Withdraws.]\nNora: [Sits.] One.\nOda: Two.\nPiet: Three.")
    assert kinds(show)[3:] == ["Piet cross", "Nora do"]


def test_an_exit_under_way_is_not_given_to_whoever_comes_back():
    show = load(THREE + "Oda: Come. [They are going out.]\nNora: Alone.\nNora: Quiet.\n[Enter Piet.]")
    assert not any("going out" in move.words for move in show.scene(1).moves)


@pytest.mark.parametrize(
    ("direction", "moves"),
    [
        ("Nora is asleep when Oda and Piet come in.", ["Oda enter", "Piet enter"]),
        ("Nora is asleep when her lodger and Piet come in.", []),
        ("Piet comes in leaning on a stick, with Oda behind him.", ["Piet enter", "Oda enter"]),
        ("Piet walks through the room.", ["Piet enter", "Piet cross", "Piet exit"]),
    ],
)
def test_only_those_named_come_on(direction, moves):
    show = load(f"[Enter Nora.]\nNora: Hm.\n[{direction}]\nNora: So.\nOda: B.\nPiet: C.")
    pairs = zip(kinds(show), show.scene(1).moves, strict=True)
    assert [kind for kind, move in pairs if direction in move.words] == moves


def test_her_aunt_is_the_only_aunt_in_the_cast(tmp_path):
    talk = "NORA: It is late.\n\nAUNT BEA: So it is.\n\nPIET: Very late.\n\n" * 3
    path = tmp_path / "play.txt"
    path.write_text(f"ACT I\n\n[Enter NORA.]\n\n[She is asleep when her AUNT and PIET come in.]\n\n{talk}")
    show = load_script(empty_show(""), read_play(path), "actor").show
    assert kinds(show) == ["Nora enter", "Aunt Bea enter", "Piet enter"]


def test_nobody_is_followed_off_by_one_who_follows_another_in():
    show = load("[Enter Nora and Piet.]\nNora: Hm.\nPiet: So. [Piet goes out. Oda comes in. Nora follows her in.]")
    assert "Nora follow" not in kinds(show)


def test_a_voice_at_the_door_is_the_one_who_comes_in():
    talk = "Nora: Hm.\n" * 9
    show = load(f"[Enter Nora and Oda.]\n{talk}[Exit Nora.]\nOda: It is locked. [She comes in.] There.")
    assert "Nora enter" not in kinds(show)[2:]


def test_an_unclear_they_are_known_by_who_comes_back():
    show = load(THREE + "Oda: Come. [They go out.]\nNora: Alone.\nNora: Quiet.\n[Enter Oda.]\nOda: Hm.")
    assert exit_lines(show) == {"Oda": 2, "Piet": 2}


def test_those_who_come_back_together_left_together_and_are_counted():
    text = THREE + "Oda: One.\nNora: Two.\nOda: Three.\nNora: Alone.\nNora: Quiet.\n[Enter Piet and Oda.]"
    edit = load_script(empty_show(""), play(text), "actor")
    assert exit_lines(edit.show) == {"Piet": 4, "Oda": 4}
    assert any(remark.startswith("2 exits had to be added") for remark in edit.remarks)


def test_a_direction_with_a_skipped_move_is_kept_as_a_note():
    show = load(OPENING + "Piet: Bye. [Exit.]\nNora: [Piet kneels. Nora rises.] Well.")
    assert show.scene(1).lines[-1].notes == ("Piet kneels. Nora rises.",)


def test_a_maidservant_is_a_woman():
    assert body_for("Maidservant") == "woman"


def test_a_move_comes_back_with_its_line():
    draft = OPENING + "Piet: This line will go.\nNora: This one stays."
    show = direct(load(draft), 1, ["crosses to DL and bows"], line=3).show
    cut = load(draft.replace("Piet: This line will go.\n", ""), show=show)
    assert len(cut.scene(1).unplaced) == 2
    edit = load_script(cut, play(draft), "actor")
    scene = edit.show.scene(1)
    assert not scene.unplaced
    assert [lines_of_moves(scene)[move.id] for move in scene.moves[2:]] == [scene.lines[3].id] * 2
    assert "  Piet: crosses to DL and bows" in edit.remarks


def test_a_lost_cue_word_is_reported():
    draft = OPENING + "Piet: I found it in the old handbag last night."
    show = direct(load(draft), 1, ['crosses to DL on "handbag"'], line=3).show
    remarks = load_script(show, play(draft.replace("handbag", "trunk")), "actor").remarks
    assert any("lost the word that was its cue" in remark for remark in remarks)
    assert not any("cue" in remark for remark in load_script(show, play(draft.replace("old ", "")), "actor").remarks)
