"""The list of names after a playwright's `Enter` or `Exeunt`."""

from difflib import get_close_matches
from itertools import takewhile

from arstage.blocking.grammar.complements import Complements, read_complements, read_manner
from arstage.blocking.grammar.nouns import People
from arstage.blocking.grammar.people import SUBJECT_PRONOUNS, person, pronoun_for, sees_finite_verb, without_exceptions
from arstage.blocking.grammar.predicates import Direction, moves_of
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, Cursor
from arstage.blocking.moves import Cross, Exit, Shift

_BETWEEN_NAMES = (",", ";", "and", "then", "meeting", "also")


def passage(cursor: Cursor, scope: Scope, meaning: str, rest: Complements, implied: Ids) -> list[Direction]:
    """The list may be broken up by anything. With no list, it is those `implied`."""
    arriving = meaning == "enter"
    verb, listed, at_a_name, unclear = cursor.since(cursor.at - 1), list[str](), True, False
    rest.arriving, first = arriving, cursor.at
    cursor.at += cursor.token.text == "." and cursor.typed(cursor.ahead()).islower()  # a misprinted comma
    everyone = without_exceptions(cursor, scope, tuple(scope.present))
    while not (cursor.done or cursor.token.text == "."):
        start = cursor.at
        ids = _listed(cursor, scope, arriving, first=not (listed or rest.items)) if at_a_name else None
        if ids is not None and cursor.token.text != "'s":
            if listed and sees_finite_verb(cursor, scope):
                cursor.at = start - 1
                break
            listed += ids
            unclear |= not ids
            cursor.at += cursor.token.text == "." and cursor.ahead().text in (",", "and")  # `Ros. and Guil.`
            _pass_apposition(cursor, scope)
        else:
            cursor.at = start
            is_new_clause = sees_finite_verb(cursor, scope) or cursor.token.text in ("who", *SUBJECT_PRONOUNS)
            if listed and at_a_name and is_new_clause:
                cursor.at = start - 1
                break
            read_complements(cursor, scope, rest)
            listed += _also_listed(rest, bool(listed))
            unclear |= not listed and _may_be_a_name(cursor, scope, start)
        at_a_name = cursor.accept(*_BETWEEN_NAMES) is not None
        cursor.at += cursor.at == start
    if not (listed or unclear):
        listed = list(scope.leaving(everyone) if meaning == "exeunt" else implied)
    if not listed:
        return []
    scope.subject = tuple(dict.fromkeys(listed))
    scope.mentioned.append(scope.subject)
    directions = moves_of(scope, scope.subject, meaning, verb, rest)
    if arriving and "pass over" in cursor.since(first).text:
        passing = [own.character for own in directions]
        for action in (Cross(place=Shift(way="across")), Exit()):
            directions += [Direction(who, action, who is not passing[0]) for who in passing]
    return directions


def _pass_apposition(cursor: Cursor, scope: Scope) -> None:
    """`ANNA, a tall woman` is one person."""
    words = list(takewhile(lambda token: token.kind == "word", cursor.tokens[cursor.at + 1 : cursor.at + 6]))
    if cursor.token.text == "," and words and words[0].text in ("a", "an"):
        nouns = (n for n, token in enumerate(words, 2) if pronoun_for(cursor.typed(token), scope))
        cursor.at += next(nouns, 0)


def _also_listed(rest: Complements, has_names: bool) -> Ids:
    """The Ben of `Enter Anna, driving in Ben`, `lighted by Ben` and `Enter to her Ben`."""
    links = ("by", "in", "out", "off") if has_names else ("",)
    found: list[str] = []
    while people := rest.noun(links, People):
        found += people.ids
    return tuple(found)


def _misspelt_group(cursor: Cursor, scope: Scope, arriving: bool) -> Ids | None:
    word = cursor.token.text
    is_a_group = len(word) > 6 and word.endswith("s") and cursor.typed(cursor.token)[0].isupper()
    near = get_close_matches(word[:-1], scope.vocabulary.words["extra"].branches, 1, 0.9) if is_a_group else []
    cursor.at += len(near)
    return scope.extras(near[0], 0, arriving) if near else None


def _may_be_a_name(cursor: Cursor, scope: Scope, at: int) -> bool:
    """`Exit Page` is never the speaker's exit, even if nobody is known by that name. `Exit laughing` is."""
    vocabulary, here = scope.vocabulary, cursor.at
    cursor.at = at
    token = cursor.token
    is_other = (
        (cursor.typed(token).islower() and token.text.endswith(("ing", "ed")))
        or cursor.sees(vocabulary.links)
        or cursor.sees(vocabulary.areas)
    )
    is_other = is_other or (len(token.text) <= 3 and cursor.typed(token).isupper())
    is_other, cursor.at = is_other or read_manner(cursor, scope, Complements()), here
    return token.kind == "word" and not is_other


def _listed(cursor: Cursor, scope: Scope, arriving: bool, first: bool) -> Ids | None:
    """A capitalised word in a list of those who enter is a role, even if it never speaks."""
    ids = person(cursor, scope, (), arriving)
    if ids and not arriving and ids[0] not in scope.present and scope.is_extra(noun := scope.cast[ids[0]].name.lower()):
        return scope.extras(noun, None, False) or ids  # `Exit Servant` is whichever of them is on
    if (ids := _misspelt_group(cursor, scope, arriving) if ids is None else ids) is not None or not arriving:
        return ids
    token, vocabulary = cursor.token, scope.vocabulary
    is_word = token.text in ARTICLES or any(cursor.sees(table) for table in (vocabulary.links, vocabulary.areas))
    is_alone = cursor.ahead().text in ("", ".", ",", "and", "with") and len(token.text) > 3
    follows_a_name = first or scope.names.get(cursor.tokens[cursor.at - 2].text)
    if cursor.typed(token)[:1].isupper() and is_alone and follows_a_name and not is_word:
        return None if token.text.endswith(("s", "ing", "ly")) else scope.extras(cursor.advance().text, None, True)
    return None
