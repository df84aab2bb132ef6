"""What comes next in a playwright's prose: a clause, a stranger, a description, or those who are left on stage."""

from itertools import pairwise, takewhile

from arstage.blocking.grammar.complements import Complements, read_manner
from arstage.blocking.grammar.nouns import measure
from arstage.blocking.grammar.people import (
    OBJECT_PRONOUNS,
    SUBJECT_PRONOUNS,
    people,
    person,
    pronoun_for,
    sees_finite_verb,
)
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, POSSESSIVES, Cursor

STOPS = (".", ";", ":")
MARKS = (*STOPS, ",", "-", "(", ")", "[", "]")
AUXILIARIES = ("is", "are", "has", "have", "was", "were", "can")
_FINITE = (*AUXILIARIES, "opens", "closes", "rings")
_INVERTED = ("comes", "come", "enters", "enter")
_TIMES = ("instant", "moment", "pause", "time", "meantime", "words", "speech", "this", "later", "foregoing", "after")
_WATCHING = ("watches", "watching", "watch", "sees", "seeing")
_AS_NOUNS = ("step", "give", "face", "look", "be", "leave", "put", "point at")  # `at the back stone steps to the door`
_OPENING_A_PHRASE = ("with", "without", "in", "at", "from", "after")
_EMBEDDING = ("of", "where", "that", "which", "whom", "what", "how", "way", "why")


def sees_doubt(cursor: Cursor, scope: Scope) -> bool:
    """`Starts to` casts doubt on what follows, but one who `starts to go` does take a step or two."""
    vocabulary = scope.vocabulary
    return cursor.sees(vocabulary.words["doubt"]) and getattr(cursor.peek(vocabulary.verbs), "meaning", "") != "set off"


def pass_seeming_manner(cursor: Cursor, scope: Scope) -> bool:
    """In `as if blindly goes`, only the manner is in doubt."""
    start = cursor.at
    is_a_manner = cursor.accept("as") and cursor.accept("if", "though") and cursor.advance().text.endswith("ly")
    if is_a_manner and getattr(cursor.peek(scope.vocabulary.verbs), "form", "") == "s":
        return True
    cursor.at = start
    return False


def sees_what_is_done_instead(cursor: Cursor, scope: Scope, start: int) -> bool:
    """The `but` of `does not answer but goes out`."""
    is_supposed = cursor.token.text == "but" and any(
        t.text in ("if", "though") for t in cursor.tokens[start : cursor.at]
    )
    return cursor.token.text == "but" and not is_supposed and bool(scope.vocabulary.verbs.get(cursor.ahead().text))


def pass_companion(cursor: Cursor, scope: Scope) -> bool:
    """The `and the dog` of `Anna and the dog go out`."""
    start = cursor.at
    if cursor.accept("and") and cursor.accept("the", *POSSESSIVES) and cursor.advance().kind == "word":
        verb = cursor.peek(scope.vocabulary.verbs)
        if verb and verb.form == "plain":
            return True
    cursor.at = start
    return False


def watched(cursor: Cursor, scope: Scope) -> Ids:
    """Who goes, in `watches her go out`. The cursor is left at their verb."""
    start = cursor.at
    ids = person(cursor, scope, OBJECT_PRONOUNS) if cursor.accept(*_WATCHING) else None
    is_coming_in = (cursor.token.text, cursor.ahead().text) == ("come", "in")
    if ids and (is_coming_in or cursor.token.text in ("go", "leave", "cross", "walk", "enter")):
        return ids
    cursor.at = start
    return ()


def sees_an_inversion(cursor: Cursor, scope: Scope, start: int) -> bool:
    """The `comes` of `From the left comes Anna`."""
    if cursor.tokens[start].text not in ("in", "from", "through", "there") or cursor.token.text not in _INVERTED:
        return False
    at, cursor.at = cursor.at, cursor.at + 1
    found, cursor.at = cursor.sees(scope.names), at
    return found


def pass_manner(cursor: Cursor, scope: Scope, rest: Complements, before_subject: bool = False) -> None:
    words = scope.vocabulary.words
    while not cursor.sees(scope.vocabulary.verbs):
        if before_subject and (cursor.sees(words["everyone"]) or cursor.sees(words["both"])):
            return
        if not read_manner(cursor, scope, rest):
            return


def pass_description(cursor: Cursor, scope: Scope) -> None:
    """From a subject to its verb, in `A Ghost in armour rises`."""
    start = cursor.at
    for _ in range(7 if cursor.token.text in ("of", "in", "with", "outside", "at", "by") else 0):
        before = cursor.advance().text
        if cursor.token.text in ("", "who", "and", *MARKS, *_EMBEDDING[1:]) or cursor.sees(scope.names):
            break
        verb = cursor.peek(scope.vocabulary.verbs)
        if verb and verb.form == "s" and before not in (*ARTICLES, "of", "in", "with"):
            return
    cursor.at = start


def sees_a_clause(cursor: Cursor, scope: Scope) -> bool:
    """With no mark before it, as in `After a pause Anna rises`."""
    start, vocabulary = cursor.at, scope.vocabulary
    before = cursor.tokens[start - 1].text
    is_pronoun = cursor.token.text in SUBJECT_PRONOUNS
    is_relative = before == "when" and cursor.token.text in POSSESSIVES
    is_meanwhile = before == "which" and cursor.tokens[start - 2].text == "during"
    is_meanwhile |= before == "which" and not {"pause", "silence"}.isdisjoint(
        t.text for t in cursor.tokens[: start - 1][-3:]
    )
    is_their_seat = before == "which" and is_pronoun and cursor.ahead().text in ("seats", "sits")
    if (before in _EMBEDDING and not (is_meanwhile or is_their_seat)) or not (
        is_pronoun or is_relative or cursor.sees(scope.names)
    ):
        return False
    if not is_pronoun and vocabulary.links.get(before) and before != "after":
        return False
    ids = (people if before == "when" else person)(cursor, scope) or ()
    pass_manner(cursor, scope, Complements())
    is_perfect = before in _TIMES and cursor.token.text in ("has", "have")  # `During this Anna has risen`
    is_seen = before in ("sees", "see", "seeing") and (cursor.token.text, cursor.ahead().text) == ("coming", "in")
    verb, cursor.at = cursor.peek(vocabulary.verbs), start
    if is_perfect or is_seen:
        return bool(ids)
    return verb is not None and verb.form == ("plain" if len(ids) > 1 else "s")


def main_subject(cursor: Cursor, scope: Scope) -> Ids | None:
    """Whose participle opens the sentence, in `Shaking his head, Ben hurries out`."""
    start, found = cursor.at, None
    while not (cursor.done or cursor.token.text in (*STOPS, "-", "as", "while", "when", "who", "but")):
        if cursor.advance().text != ",":
            continue
        at, ids = cursor.at, people(cursor, scope)
        pass_manner(cursor, scope, Complements())
        if sees_finite_verb(cursor, scope):
            found = ids
            break
        cursor.at = at
    cursor.at = start
    return found


def sees_an_arrival(cursor: Cursor, scope: Scope) -> bool:
    """After a subject, and past any aside: `Two girls, giggling, come in`."""
    start, vocabulary = cursor.at, scope.vocabulary
    if cursor.accept(","):
        while not (cursor.done or cursor.token.text in STOPS):
            if cursor.advance().text == "," and sees_finite_verb(cursor, scope):
                break
    pass_manner(cursor, scope, Complements())
    verb = cursor.take(vocabulary.verbs)
    is_inward = any(cursor.ahead(n).text in ("in", "into") for n in range(2))
    cursor.at = start
    if not verb or verb.meaning in ("enter", "appear"):
        return bool(verb)
    return is_inward and verb.meaning in ("come", "return", "run", "hurry", "walk")


def sees_a_person(cursor: Cursor, scope: Scope) -> bool:
    """The noun of `the stranger` or `his old mother`."""
    word, before = cursor.token.text, (token.text for token in cursor.tokens[max(cursor.at - 2, 0) : cursor.at])
    return bool(scope.is_extra(word) or pronoun_for(word, scope)) and not {"the", *POSSESSIVES}.isdisjoint(before)


def sees_verb_after_phrase(cursor: Cursor, scope: Scope, start: int) -> bool:
    """The `steps` of `with a sudden change of mood steps back`. Not the `rises` of `at this her anger rises`."""
    vocabulary, first = scope.vocabulary, cursor.tokens[start].text
    if first not in _OPENING_A_PHRASE or cursor.at < start + 3 or not (verb := cursor.peek(vocabulary.verbs)):
        return False
    words = [token.text for token in cursor.tokens[start : cursor.at]]
    is_noun = words[-1] in (*ARTICLES, "of", "few") or vocabulary.numbers.get(words[-1]) or scope.names.get(words[-1])
    has_own_subject = any(
        word in (*ARTICLES, "it", "this", "that", "which", "what")
        and not (before in ("of", "few") or vocabulary.links.get(before))
        for before, word in pairwise(words)
    )
    is_a_clause = first == "after" and words[1] not in ("a", "an")  # `after the curtain rises`
    is_whole = verb.meaning in ("rise", "turn", "sit", "kneel") and not cursor.ahead().text.isalpha()
    has_a_way = vocabulary.links.get(cursor.ahead().text) and (first == "with" or verb.meaning not in _AS_NOUNS)
    return bool(verb.form == "s" and not (is_noun or has_own_subject or is_a_clause) and (is_whole or has_a_way))


def sees_a_stranger(cursor: Cursor, scope: Scope, begins: bool) -> bool:
    """A word that is the subject of a verb, as in `Steps are heard`, or a name in capitals that is not in the cast."""
    if cursor.token.kind != "word" or cursor.sees(scope.vocabulary.links):
        return False
    if cursor.sees(scope.vocabulary.verbs):
        is_noise = cursor.token.text == "steps" and cursor.ahead().text in ("on", "in")
        is_noise &= (begins and cursor.ahead(2).text == "the") or _is_where_steps_sound(cursor, scope)
        return is_noise or cursor.ahead().text in (*AUXILIARIES, "heard", "sound", "approach", "approaching")
    typed = cursor.typed(cursor.token)
    if typed.isupper() or (typed.istitle() and not begins):
        return True
    return not typed.endswith(("s", "ing", "ed", "ly")) and has_a_verb(cursor, scope)


def _is_where_steps_sound(cursor: Cursor, scope: Scope) -> bool:
    """`Below, steps on the stairs`, but not `rises and steps on the stairs`."""
    place, vocabulary = cursor.ahead(2 + (cursor.ahead(2).text == "the")).text, scope.vocabulary
    is_out_of_sight = vocabulary.pieces.get(place) == "stairs" or vocabulary.has("elsewhere", place)
    return is_out_of_sight and cursor.tokens[cursor.at - 1].text in ("", *MARKS)


def has_a_verb(cursor: Cursor, scope: Scope) -> bool:
    start, found = cursor.at, False
    while not (found or cursor.done or cursor.token.text in (*MARKS, "and")):
        is_noun = cursor.tokens[cursor.at - 1].text in ARTICLES
        found = cursor.token.text in _FINITE or (sees_finite_verb(cursor, scope) and not is_noun)
        cursor.advance()
    cursor.at = start
    return found


def sees_steps(cursor: Cursor, scope: Scope) -> bool:
    """`A step nearer`."""
    start = cursor.at
    found = measure(cursor, scope)
    link, cursor.at = cursor.peek(scope.vocabulary.links), start
    return bool(found and found.unit == "m" and link in ("forward", "back", "nearer", "toward", "from", "away"))


def is_in_view(cursor: Cursor) -> bool:
    """`Lane is arranging tea` and `Hedda is alone`, but not `Jacob is heard` or `Berta is a plain woman`."""
    first, second = cursor.token.text, cursor.ahead().text
    if first in ("is", "are"):
        return second in ("discovered", "alone", "seen", "busy", "asleep") or second.endswith("ing")
    return first in ("discovered", "sits", "sit", "stands", "stand", "sitting", "standing", "seated")


def stays_outside(cursor: Cursor) -> bool:
    """`Appears outside the door`, `appears at a window`, or `returns and looks in from outside`."""
    words = list(takewhile(lambda word: word not in STOPS, (token.text for token in cursor.tokens[cursor.at :])))
    phrase = list(takewhile(lambda word: word not in (*MARKS, "and", "with"), words))[:6]
    is_framed = phrase[:1] in (["at"], ["in"], ["behind"]) and not {"window", "windows"}.isdisjoint(phrase)
    if is_framed and {"french", "door", "doorway"}.isdisjoint(phrase):
        return True
    return "outside" in words and (words[0] == "outside" or (words[0] == "and" and "in" in words))


def left_behind(cursor: Cursor, scope: Scope) -> Ids:
    """Those whom the rest of the direction keeps on stage: `Only Anna is left`, `leaving Anna and Ben alone`."""
    start, found = cursor.at, list[str]()
    while not cursor.done:
        before = cursor.advance().text
        if cursor.sees(scope.names) and (ids := people(cursor, scope)):
            is_alone = before in ("leaving", "leave") and cursor.token.text in ("", ".", "alone", "behind", "together")
            found += ids if is_alone or cursor.sees(scope.vocabulary.words["remaining"]) else ()
    cursor.at = start
    return tuple(found)
