"""A playwright's verb in any tense: `is rising`, `has risen`, `is wheeled in`."""

from arstage.blocking.grammar.complements import Complements, read_manner
from arstage.blocking.grammar.predicates import read_verb
from arstage.blocking.grammar.scope import Scope
from arstage.blocking.grammar.tokens import POSSESSIVES, Cursor
from arstage.blocking.grammar.vocabulary import Verb

_GOING_ON = ("begins", "beginning", "continues", "continuing", "keeps", "resumes", "proceeds")
_WALKING = ("go", "walk", "pace", "step", "retreat", "advance", "approach", "stroll", "run")
_MOVEMENTS = ("move", "movement", "step")
_PASSIVES = {"in": "come", "into": "come", "onstage": "come", "out": "go", "off": "go", "to": "go"}


def read_tensed_verb(cursor: Cursor, scope: Scope, after_perfect: bool) -> Verb | None:
    """One in the perfect has the form `past`. To be brought in or out is to come or go."""
    start, vocabulary = cursor.at, scope.vocabulary
    if after_perfect and cursor.tokens[start - 1].text == "and" and (meaning := cursor.take(vocabulary.participles)):
        return Verb(meaning, "past")  # `has come in and sat down`
    if verb := _under_way(cursor, scope) or _as_a_noun(cursor):
        return verb
    if auxiliary := cursor.accept("is", "are", "has", "have", "having"):
        while not cursor.sees(vocabulary.verbs) and read_manner(cursor, scope, Complements()):
            pass
        if posture := _seen_in_a_posture(cursor, scope):
            return posture
        is_now_seated = (cursor.tokens[cursor.at - 1].text, cursor.token.text) == ("now", "seated")
        if is_now_seated and scope.seated.isdisjoint(scope.subject):
            return read_verb(cursor, scope)
        if cursor.accept("seen") and (verb := _seen_passing(cursor, scope)):
            return verb
        is_perfect = auxiliary not in ("is", "are") and not cursor.accept("been")
        if auxiliary in ("is", "are") and (verb := cursor.peek(vocabulary.verbs)) and verb.form == "ing":
            return read_verb(cursor, scope)
        if meaning := cursor.take(vocabulary.participles):
            if is_perfect:
                return Verb(meaning, "past")
            is_forced = meaning == "urge" and not cursor.tokens[cursor.at - 1].text.startswith(("dr", "press", "forc"))
            if (is_forced or meaning in ("lead", "carry", "take", "escort")) and (passage := _passage(cursor, scope)):
                return Verb(passage, "past" if auxiliary in ("has", "have") else "passive")
    cursor.at = start
    return _seen_in_a_posture(cursor, scope) or read_verb(cursor, scope)


def _under_way(cursor: Cursor, scope: Scope) -> Verb | None:
    """`Begins to walk about`, `keeps stepping back`. Not `begins to rise`, which may come to nothing."""
    start = cursor.at
    if word := cursor.accept(*_GOING_ON):
        form = "plain" if cursor.accept("to") else "ing"
        verb = read_verb(cursor, scope)
        if verb and verb.form == form and verb.meaning in _WALKING:
            return Verb(verb.meaning, "ing" if word.endswith("ing") else "s")
    cursor.at = start
    return None


def sees_a_movement(cursor: Cursor) -> bool:
    start = cursor.at
    found, cursor.at = _as_a_noun(cursor), start
    return found is not None


def _as_a_noun(cursor: Cursor) -> Verb | None:
    """`With a quick movement toward him`, `on his way to the door`."""
    start, words = cursor.at, [cursor.ahead(n).text for n in range(4)]
    if words[0] == "on" and words[1] in POSSESSIVES and words[2:] in (["way", "to"], ["way", "out"]):
        cursor.at += 3
        return Verb("set off" if words[3] == "out" else "go", "ing")
    cursor.accept("with")
    if cursor.accept("a", "an") or words[:2] == ["turn", "of"]:
        cursor.at += cursor.ahead().text in (*_MOVEMENTS, "turn")
        if [cursor.ahead(n).text for n in (0, 1, 3)] == ["turn", "of", "head"]:
            cursor.at += 4
            return Verb("turn head", "ing")
        if cursor.token.text in _MOVEMENTS and cursor.ahead().text in ("toward", "towards"):
            cursor.advance()
            return Verb("step", "ing")
    cursor.at = start
    return None


def _seen_passing(cursor: Cursor, scope: Scope) -> Verb | None:
    """After `is seen`: `coming in` or `going out`. Whatever else is seen may be seen through a window."""
    start, verb = cursor.at, read_verb(cursor, scope)
    if verb and verb.form == "ing" and cursor.token.text in ("in", "out"):
        return verb
    cursor.at = start - 1
    return None


def _seen_in_a_posture(cursor: Cursor, scope: Scope) -> Verb | None:
    """`Discovered seated`, `seen lying`."""
    start = cursor.at
    verb = read_verb(cursor, scope) if cursor.accept("discovered", "seen") else None
    if verb and verb.meaning in ("sit", "lie", "kneel", "stand"):
        return verb
    cursor.at = start
    return None


def _passage(cursor: Cursor, scope: Scope) -> str | None:
    """Not `is carried away`, nor `is taken in`."""
    link = cursor.peek(scope.vocabulary.links) or ""
    return (
        None
        if (cursor.tokens[cursor.at - 1].text, link) in (("taken", "in"), ("brought", "to"))
        else _PASSIVES.get(link)
    )
