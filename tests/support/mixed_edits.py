"""Every kind of edit, with its details drawn at random."""

from functools import cache
from random import Random

from arstage.apprentice.advice import suggestions
from arstage.apprentice.focus import KINDS
from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.blocking.moves import OnLine
from arstage.show import apprenticeship, groups, line_edits, move_edits, piece_edits, recasting, set_edits, versions
from arstage.show.briefing import tell
from arstage.show.corrections import correct_line, line_as_text
from arstage.show.layout import things_of
from arstage.show.place_names import rename_piece
from arstage.show.prop_edits import carry_on
from arstage.show.scene_breaks import join_scenes, split_scene
from arstage.show.script_edits import load_script
from arstage.stage.stance import Stance
from tests.support.apprentice import play_of
from tests.support.directors import standard_book
from tests.support.plays import THE_KEY

PLAY = THE_KEY + "\n[Enter Guards.]\n\nANNA. Who sent for these?\n\nCLARA. The solicitor, I suppose.\n\n[Exeunt.]\n"
_DOINGS = "crosses to DL", "sits", "sits on the sofa", "exits", "kneels and then rises", "likes to sit", "is angry"
_book = cache(standard_book)


class MixedEdits:
    """Each public method gives an edited show, or raises ArstageError."""

    def __init__(self, show, scene, choices: Random):
        self._show, self._scene, self._played, self._choices = show, scene, show.scene(scene), choices

    def _one(self, things):
        if not (things := list(things)):
            raise ArstageError("There is none.")
        return self._choices.choice(things)

    def _line(self):
        return self._one(self._played.lines)

    def _member(self):
        return self._one(self._show.document.cast)

    def _move(self):
        return self._one(move for move in self._played.moves if move.is_numbered)

    def _thing(self):
        return self._one(things_of(self._show, self._scene))

    def block(self):
        return apprenticeship.block_scene(self._show, self._scene, _book()).show

    def clear(self):
        return apprenticeship.start_afresh(self._show, self._scene)

    def keep(self):
        move = self._one(move for move in self._played.moves if move.is_suggested and move.is_numbered)
        return apprenticeship.keep_move(self._show, self._scene, move.id)

    def answer_an_idea(self):
        show, scene, line = self._show, self._scene, self._line().id
        moment = apprenticeship.moment_in(show, scene, show.performance(scene), line)
        moves = self._one(suggestions(_book(), moment, new_id(""))).moves
        if self._one((True, False)):
            return apprenticeship.with_suggestion(show, scene, line, moves)
        return apprenticeship.refuse(show, scene, line, moves[0])

    def direct(self):
        sentence = f"{self._member().name} {self._one(_DOINGS)}"
        return tell(self._show, self._scene, [sentence], line=self._one((None, self._line()))).show

    def give_focus(self):
        sentence = f"Give {self._one((self._member().name, 'the sofa'))} focus by {self._one(KINDS)}"
        return tell(self._show, self._scene, [sentence], line=self._one((None, self._line()))).show

    def give_a_feeling(self):
        sentence = f"{self._member().name} {self._one(('loves', 'fears', 'serves'))} {self._member().name}"
        return tell(self._show, self._scene, [sentence], line=self._line()).show

    def light(self):
        call = self._one(("blackout", "lights up", "wash DL", "spot on the sofa", f"spot on {self._member().name}"))
        return tell(self._show, self._scene, [call], line=self._one((None, self._line()))).show

    def take_back(self):
        return move_edits.take_back(self._show, self._scene)

    def take_out(self):
        return move_edits.remove_moves(self._show, self._scene, {self._move().id})

    def retime(self):
        return move_edits.change_move(self._show, self._scene, self._move().id, anchor=OnLine(line=self._line().id))

    def revise(self):
        rows = [row for row in PLAY.split("\n\n") if row.startswith(("ACT", "THE")) or self._choices.random() < 0.85]
        return load_script(self._show, play_of("\n\n".join(rows)), "actor")

    def place(self):
        move = self._one(move for scene in self._show.document.scenes for move in scene.unplaced)
        return line_edits.place_move(self._show, move.id, self._scene, self._line().id)

    def correct(self):
        line, who = self._line(), self._member()
        text = line_as_text(line) + self._one(("", " [Sits.]", f"\n{who.name}: Indeed."))
        return correct_line(self._show, self._scene, line.id, self._one((None, [], [who.id])), text)

    def cut(self):
        return line_edits.change_lines(self._show, self._scene, {(line := self._line()).id}, cut=not line.cut)

    def split(self):
        return split_scene(self._show, self._scene, self._line().id)

    def join(self):
        return join_scenes(self._show, self._scene)

    def keep_a_version(self):
        return versions.keep_version(self._show, self._scene, self._one(("Monday", "Tuesday", "Friday")))

    def go_back(self):
        return versions.go_back_to(self._show, self._scene, self._one(self._played.versions).id)

    def rename(self):
        return recasting.rename_character(self._show, self._member().id, self._one(("Olga", "Piet", "Nora")))

    def merge(self):
        return recasting.merge_characters(self._show, self._member().id, self._member().id)

    def remove(self):
        return recasting.remove_character(self._show, self._member().id)

    def count_heads(self):
        return self._one((groups.add_head, groups.drop_head))(
            self._show, self._scene, groups.group_name(self._member())
        )

    def give_a_prop(self):
        return carry_on(self._show, self._scene, self._member().id, self._one(("", "letter")))

    def rename_a_piece(self):
        return rename_piece(self._show, self._scene, self._thing().id, self._one(("divan", "perch", "stove")))

    def delete_a_piece(self):
        return piece_edits.delete_piece(self._show, self._scene, self._thing().id, self._one((True, False)))

    def shift_a_piece(self):
        thing = self._thing()
        stance = Stance.of((self._choices.uniform(-3, 3), 3, 0), thing.stance.size, 30)
        return piece_edits.place_piece(self._show, self._scene, thing.id, stance, self._one((True, False)))

    def change_the_set(self):
        design = self._one((None, *(design.id for design in self._show.document.sets)))
        return set_edits.use_set(self._show, self._scene, design)


KINDS_OF_EDIT = [name for name in vars(MixedEdits) if not name.startswith("_")]
