"""People in a direction: names, pronouns, lists, `all but Jack` and `two Lords`."""

from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, POSSESSIVES, Cursor, words_of

SUBJECT_PRONOUNS, OBJECT_PRONOUNS = ("he", "she", "they"), ("him", "her", "them")
_IRREGULAR = (("children", "child"), ("men", "man"), ("ies", "y"), ("ches", "ch"), ("s", ""))
_ORDINALS = ("first", "second", "third", "fourth", "other", "another")
_CROWD = 0  # the count of a plural that gives none


def person(
    cursor: Cursor, scope: Scope, pronouns: tuple[str, ...] = SUBJECT_PRONOUNS, arriving: bool = False
) -> Ids | None:
    """One name, or one phrase for several. Empty if it is a person, but nobody can tell who."""
    start, words = cursor.at, scope.vocabulary.words
    for article in (False, True):
        if (not article or cursor.accept("the", "a", "an")) and (ids := cursor.take(scope.names)):
            return _by_full_name(cursor, scope, ids, arriving)
    cursor.at = min(start + 1, len(cursor.tokens) - 1)
    if not scope.strict and _is_a_capital_name(cursor, scope, start) and (ids := cursor.take(scope.names)):
        return ids
    cursor.at = start
    if not scope.strict and cursor.passes(words["title"]):
        cursor.accept(".")
        if ids := cursor.take(scope.names):
            return ids
        cursor.at = start
    for reader in (_relative, _described, _extras):
        if (ids := reader(cursor, scope, arriving)) is not None:
            return ids
    if cursor.take(words["the others"]):
        named = {who for ids in scope.mentioned for who in ids} | set(scope.subject)
        return tuple(who for who in scope.present if who not in named)
    if cursor.take(words["everyone"]):
        if (ids := _extras(cursor, scope, arriving)) is not None:
            return ids  # `all the Lords`
        return without_exceptions(cursor, scope, tuple(scope.present))
    if cursor.take(words["both"]):
        ids = scope.pronoun("they") or talking_pair(scope)
        is_clear = scope.strict or ids in scope.mentioned or not scope.mentioned
        return ids if len(ids) == 2 and is_clear else ()
    return scope.pronoun(word) if (word := cursor.accept(*pronouns)) else None


def people(cursor: Cursor, scope: Scope, arriving: bool = False, before_verb: bool = True) -> Ids | None:
    """A list. After a verb, it stops short of anyone who is the subject of the next."""
    found = person(cursor, scope, arriving=arriving)
    while found is not None:
        start = cursor.at
        joined = [cursor.accept(","), cursor.accept("and")]
        if joined == [",", None] and len(found) == 1 and _sees_an_apposition(cursor, scope):
            cursor.at = cursor.at + 2 if cursor.ahead(2).text == "," else start
            break
        more = person(cursor, scope, arriving=arriving) if any(joined) else None
        if more is None or cursor.token.text == "'s" or (not before_verb and sees_finite_verb(cursor, scope)):
            cursor.at = start
            break
        found = tuple(dict.fromkeys(found + more))
    return found


def _sees_an_apposition(cursor: Cursor, scope: Scope) -> bool:
    """After the first comma of `Anna, the maid, comes in`. A list would go on to an `and`."""
    if scope.strict or cursor.token.text not in ARTICLES or not scope.is_extra(cursor.ahead().text):
        return False
    after = cursor.ahead(2 + (cursor.ahead(2).text == ",")).text
    return not (after == "and" or after in ARTICLES or after in scope.names.branches)


def talking_pair(scope: Scope) -> Ids:
    others = scope.listeners[:1] or scope.partner([who for who in scope.present if who not in scope.speakers])
    return (*scope.speakers, *others) if len(scope.speakers) == len(others) == 1 else ()


def pronoun_for(noun: str, scope: Scope) -> str | None:
    """`he` for `uncle`."""
    return next((pronoun for pronoun in ("he", "she") if scope.vocabulary.has(pronoun, noun)), None)


def owner(cursor: Cursor, scope: Scope) -> Ids | None:
    """The `her` or `Anna's` of `takes her hand`, which is never the subject's own."""
    start = cursor.at
    if word := cursor.accept("his", "her"):
        return scope.pronoun("him" if word == "his" else word)
    if (ids := person(cursor, scope, ())) is not None and cursor.accept("'s"):
        return ids
    cursor.at = start
    return None


def without_exceptions(cursor: Cursor, scope: Scope, ids: Ids) -> Ids:
    start = cursor.at
    cursor.accept(",")
    if not cursor.take(scope.vocabulary.words["except"]):
        cursor.at = start
        return ids
    staying = people(cursor, scope)
    return tuple(who for who in ids if who not in staying) if staying else ()


def sees_finite_verb(cursor: Cursor, scope: Scope) -> bool:
    verb = cursor.peek(scope.vocabulary.verbs)
    return verb is not None and verb.form != "ing" and not cursor.sees(scope.vocabulary.words["filler"])


def singular(word: str) -> str:
    return next((word[: -len(end)] + own for end, own in _IRREGULAR if word.endswith(end)), word)


def _by_full_name(cursor: Cursor, scope: Scope, ids: Ids, arriving: bool) -> Ids:
    """`Banquo's Ghost` is not Banquo."""
    if cursor.token.text == "'s" and scope.vocabulary.has("ghost", noun := cursor.ahead().text):
        cursor.at += 2
        return scope.extras(f"{noun} of {scope.cast[ids[0]].name}", None, arriving)
    cursor.at += (
        not scope.strict
        and _is_a_capital_name(cursor, scope, cursor.at - 1)
        and _is_a_capital_name(cursor, scope, cursor.at)
        and not cursor.sees(scope.names)
    )
    return ids


def _relative(cursor: Cursor, scope: Scope, _: bool) -> Ids | None:
    """`her AUNT` is Aunt Anna, if the cast has no other."""
    title = cursor.ahead()
    if scope.strict or cursor.token.text not in POSSESSIVES or not scope.vocabulary.has("title", title.text):
        return None
    ids = tuple(who for who, member in scope.cast.items() if words_of(member.name)[:1] == (title.text,))
    is_alone = not cursor.typed(cursor.ahead(2))[:1].isupper()
    if len(ids) != 1 or not (is_alone and cursor.typed(title)[0].isupper()):
        return None
    cursor.at += 2
    return ids


def _described(cursor: Cursor, scope: Scope, arriving: bool) -> Ids | None:
    """`her father`, `the other woman`, `two girls`: someone in the cast, whom the direction does not name."""
    start, vocabulary = cursor.at, scope.vocabulary
    article = cursor.accept(*ARTICLES)
    count = cursor.take(vocabulary.numbers, exact=True)
    is_another = article in POSSESSIVES or cursor.token.text == "other"
    while cursor.accept("other", "young", "old", "little", "elder", "younger"):
        pass
    noun, typed = cursor.token.text, cursor.typed(cursor.token)
    pronoun = pronoun_for(singular(noun), scope) if typed.islower() and not cursor.sees(scope.names) else None
    cursor.advance()
    is_whole = not (cursor.sees(scope.names) or cursor.token.text == "of")
    if pronoun and is_whole and not scope.strict and (count if singular(noun) != noun else article):
        ids = scope.newcomers(pronoun, int(float(count or 1))) if arriving else ()
        if not (arriving or count or article in ("a", "an")):
            ids = scope.described(noun, pronoun, is_another)
        if ids or not scope.is_extra(singular(noun)):
            return ids
    cursor.at = start
    return None


def _is_a_capital_name(cursor: Cursor, scope: Scope, at: int) -> bool:
    """A script may introduce ANNA as ANNA GREY. In a text that is all capitals, they mean nothing."""
    token = cursor.tokens[at]
    is_name = len(token.text) > 3 and cursor.typed(token).isupper() and not cursor.source.isupper()
    return is_name and not (scope.vocabulary.verbs.get(token.text) or scope.vocabulary.has("extra", token.text))


def _extras(cursor: Cursor, scope: Scope, arriving: bool) -> Ids | None:
    """`a bleeding Soldier`, `two Murderers`, `the women`, or a capitalised name that never speaks."""
    if scope.strict:
        return None
    start, vocabulary = cursor.at, scope.vocabulary
    article = cursor.accept("the", "both", *POSSESSIVES)
    is_ordinal = cursor.token.text in _ORDINALS[:4]
    definite = article is not None or is_ordinal
    counted = definite or cursor.token.text in (*ARTICLES, "another", "other")
    count = cursor.take(vocabulary.numbers, exact=True) or (
        cursor.advance().text if cursor.token.text.isdecimal() else None
    )
    for _ in range(3 if counted or count else 1):
        token, at = cursor.token, cursor.at
        if vocabulary.has("intangible", token.text) or (token.text in ("the", "of") and at > start):
            break  # `his voice` is not the cast's Voice, nor is `the door the Captain shut` the Captain
        if at > start and (ids := cursor.take(scope.names)) and cursor.tokens[at - 1].text not in _ORDINALS:
            is_another_s = article in POSSESSIVES and pronoun_for(token.text, scope) and not scope.is_in_scene(ids[0])
            return () if is_another_s else ids  # not every `his Son` is the Son
        cursor.at = at
        if token.kind != "word" or cursor.sees(vocabulary.links) or cursor.sees(vocabulary.words["then"]):
            break
        cursor.advance()
        if member := next((noun for noun in ("soldier", "attendant") if vocabulary.has(noun, token.text)), None):
            return scope.extras(member, _CROWD, arriving)
        if scope.is_extra(noun := singular(token.text)):
            if cursor.token.text == "of" and vocabulary.has("ghost", noun):
                cursor.advance()
                owner = cursor.take(scope.names)
                noun += f" of {scope.cast[owner[0]].name}" if owner else ""
                cursor.at -= not owner
            elif titled := cursor.take(scope.names):
                return () if noun == "lady" else titled  # `Captain Brant` is Brant, but his lady is not
            plural = singular(token.text) != token.text
            return scope.extras(noun, (int(float(count or _CROWD)) if plural else None), arriving, definite)
    cursor.at = start
    return None
