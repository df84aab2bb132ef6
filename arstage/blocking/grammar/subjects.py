"""Who does what a playwright's clause says, whether it names them or not."""

from contextlib import suppress
from dataclasses import dataclass, field

from arstage.blocking.grammar.complements import Complements
from arstage.blocking.grammar.lookahead import (
    MARKS,
    STOPS,
    has_a_verb,
    left_behind,
    main_subject,
    sees_a_stranger,
    sees_an_arrival,
    sees_steps,
)
from arstage.blocking.grammar.people import people, sees_finite_verb, talking_pair
from arstage.blocking.grammar.predicates import Direction, predicate
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tenses import sees_a_movement
from arstage.blocking.grammar.tokens import ARTICLES, Cursor, Puzzle
from arstage.blocking.grammar.vocabulary import Verb
from arstage.blocking.moves import Exit

_OTHER_SUBJECTS = ARTICLES | {
    "it",
    "there",
    "something",
    "nothing",
    "this",
    "that",
    "which",
    "someone",
    "one",
    "some",
    "other",
    "others",
}
_OWN = {"his": "he", "himself": "he", "her": "she", "herself": "she"}
_REACTIONS = ("step", "retreat", "advance", "turn", "look")
_MUTUAL = ("embrace", "kiss", "shake hands")


@dataclass
class Reading:
    directions: list[Direction] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # the stretches that made no move
    unclear_exit: Exit | None = None  # of a `they` who cannot be told yet
    subject: Ids = ()  # the last that it named


class Subjects:
    """The part of the reader that keeps the subject from one clause to the next."""

    def __init__(self, text: str, scope: Scope) -> None:
        self.cursor, self.scope, self.reading = Cursor(text), scope, Reading()
        self.subject: Ids = scope.speakers  # the last that was a person
        self.has_subject = True  # false if it opens on something else, so that `she` need not be the speaker
        self.astray = False  # the sentence has gone on to something that is not one
        self.is_nameless = False  # the last subject was a person whom nobody can tell, so `she` is one too
        self.interrupted: Ids = ()  # a subject that an aside has parted from its verb
        self.before_who: Ids = ()  # the subject that the next sentence goes back to, after `, who has come in.`
        self.main: Ids = ()  # the subject to go back to after `until he has gone,`

    def _subject(self, begins: bool) -> Ids | None:
        """None if the clause names none of its own."""
        cursor, scope, start = self.cursor, self.scope, self.cursor.at
        if cursor.accept("who"):
            before = cursor.tokens[start - 1 - (cursor.tokens[start - 1].text == ",")].text
            is_named = any(before in scope.cast[who].name.lower() for ids in scope.mentioned[-1:] for who in ids)
            named: Ids | None = scope.mentioned[-1] if is_named else () if start else scope.speakers
        elif self.is_nameless and cursor.accept("he", "she"):
            named = ()
        else:
            named = people(cursor, scope)
            if named is not None and cursor.at > start + 1 and sees_an_arrival(cursor, scope):
                end, cursor.at = cursor.at, start
                named, cursor.at = people(cursor, scope, arriving=True) or (), end
        if named is None or cursor.token.text == "'s":
            is_other = (
                named is not None or cursor.token.text in _OTHER_SUBJECTS or sees_a_stranger(cursor, scope, begins)
            )
            cursor.at = start
            if is_other and not (sees_steps(cursor, scope) or sees_a_movement(cursor)):
                self.has_subject &= start > 0
                self.astray |= begins or has_a_verb(cursor, scope) or cursor.token.text == "which"
            return None
        ends_a_list = cursor.token.text in (*STOPS, "and", "") or (cursor.token.text, cursor.ahead().text) == (
            ",",
            "and",
        )
        is_likened = cursor.tokens[start - 1].text == "as" and cursor.token.text in MARKS
        if not begins and (ends_a_list or is_likened):
            return None  # `shakes hands with Anna and Ben, and goes`, `as tall as Ben, but`
        self.astray = not named
        if named or cursor.tokens[start].text != "who":
            self.subject = named
            self.is_nameless = not named and cursor.tokens[start].text in ("the", "he", "she")
        if named:
            self.has_subject = True
            scope.mentioned.append(named)
        return named

    def _find_unsaid_subject(self, begins: bool) -> None:
        """It is the last one, unless an aside has just ended or the sentence names its own later."""
        cursor, scope = self.cursor, self.scope
        verb = cursor.peek(scope.vocabulary.verbs)
        if not verb:
            return
        is_speaker_s = not scope.stands_alone and not any(token.text in STOPS for token in cursor.tokens[: cursor.at])
        follows_an_aside = self.interrupted and "," in (
            token.text for token in cursor.tokens[cursor.at - 2 : cursor.at]
        )
        if follows_an_aside and sees_finite_verb(cursor, scope):
            self.subject, self.astray = self.interrupted, False
        elif verb.form == "ing" and verb.meaning in ("come", "enter") and (absent := self._absentee_just_named()):
            self.subject = absent
        elif self.main and cursor.tokens[cursor.at - 2].text == "," and cursor.tokens[cursor.at - 1].text == "then":
            self.subject, self.astray, self.main = self.main, False, ()
        elif begins and verb.form == "ing" and not is_speaker_s and (later := main_subject(cursor, scope)) is not None:
            self.subject = later
        elif cursor.token.text in ("enter", "exit", "exeunt") and cursor.typed(cursor.ahead())[:1].isupper():
            self.astray = False  # its subjects follow it
        elif verb.meaning == "admit" and verb.form == "ing" and self.astray:  # `The door opens, admitting Anna`
            self.subject, self.astray = tuple(scope.present[:1]), False

    def _absentee_just_named(self) -> Ids:
        """It is not the speaker who enters in `To Anna, coming in`, unless Anna is on already."""
        cursor, scope = self.cursor, self.scope
        ids = scope.mentioned[-1] if scope.mentioned and cursor.tokens[cursor.at - 1].text == "," else ()
        is_named = len(ids) == 1 and cursor.tokens[cursor.at - 2].text in scope.cast[ids[0]].name.lower()
        return ids if is_named and ids[0] not in scope.present and set(self.subject) <= set(scope.present) else ()

    def _onlookers(self, verb: Verb, subject: Ids, named_at: int) -> Ids:
        """In `Seizes the knife. They all step back`, the speaker is what they step back from."""
        is_all = [token.text for token in self.cursor.tokens[named_at : named_at + 2]] == ["they", "all"]
        if is_all and named_at and verb.meaning in _REACTIONS and not self.scope.stands_alone:
            return tuple(who for who in subject if who not in self.scope.speakers)
        return subject

    def _agreeing(self, subject: Ids, verb_at: int) -> Ids:
        """`Shakes his head` is not hers, even in her speech."""
        phrase = self.cursor.tokens[verb_at : self.cursor.at]
        for token in () if phrase and self.scope.vocabulary.links.get(phrase[-1].text) else phrase:  # `draws her back`
            if (pronoun := _OWN.get(token.text)) and len(subject) == 1 and not self.scope.fits(subject[0], pronoun):
                return self.scope.pronoun(pronoun)
        return subject

    def _they(self, verb: Verb, guess: Ids, verb_at: int) -> Ids:
        """Those who embrace are the two who are talking. Those who go out are all but any who are said to stay."""
        cursor, scope = self.cursor, self.scope
        if verb.meaning == "rise" and not guess:
            seated = tuple(who for who in scope.present if who in scope.seated)
            return seated if len(seated) == 2 else ()
        if verb.meaning in _MUTUAL:
            return guess or talking_pair(scope)
        start, mentioned, found = cursor.at, list(scope.mentioned), list[Direction]()
        if scope.present and verb.meaning in ("go", "exit", "leave", "glide", "run", "hurry", "walk"):
            with suppress(Puzzle):
                found = predicate(
                    cursor, scope, (scope.present[0],), verb.meaning, cursor.since(verb_at), Complements()
                )
        cursor.at, scope.mentioned = start, mentioned
        if found and isinstance(departure := found[-1].action, Exit):
            staying = left_behind(cursor, scope)
            if staying and (
                not guess or set(guess) & set(staying) or "only" in (token.text for token in cursor.tokens)
            ):
                return tuple(who for who in scope.present if who not in staying)
            is_under_way = verb.form == "ing"  # `they are leaving` says neither who nor when
            self.reading.unclear_exit = None if guess or is_under_way else departure
        return guess
