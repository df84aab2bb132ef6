"""Names in a direction that are not the cast's own: a misprint, another word for a calling, or a first name."""

from difflib import get_close_matches

from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import Cursor, words_of

_SHORTEST_MISPRINT, _LIKENESS = 6, 0.82


def mend_names(cursor: Cursor, scope: Scope) -> None:
    """Respells the cursor's words, or teaches the scope a name. A text that is all capitals is left alone."""
    for at, token in enumerate(() if cursor.source.isupper() else cursor.tokens):
        typed = cursor.typed(token)
        is_within_a_sentence = at > 0 and cursor.tokens[at - 1].kind == "word"
        if (
            len(typed) < 4
            or token.kind != "word"
            or not (typed.isupper() or (typed.istitle() and is_within_a_sentence))
        ):
            continue
        if token.text in scope.names.branches:
            continue
        known = {word for member in scope.cast.values() for word in words_of(" ".join((member.name, *member.aliases)))}
        if token.text in known or token.text.removesuffix("s") in known:
            continue
        if len(typed) >= _SHORTEST_MISPRINT and (near := _misprinted(token.text, known)):
            cursor.tokens[at] = token._replace(text=near)
        elif typed.isupper() and known.isdisjoint((cursor.tokens[at - 1].text, cursor.tokens[at + 1].text)):
            _learn(token.text, scope)


def _learn(name: str, scope: Scope) -> None:
    if ids := _by_calling(name, scope) or scope.answers_to(name):
        scope.names.add((name,), ids)


def _misprinted(word: str, known: set[str]) -> str | None:
    alike = sorted(name for name in known if name[0] == word[0] and name[-1] == word[-1])
    near = get_close_matches(word, alike, 2, _LIKENESS)
    return near[0] if len(near) == 1 else None


def _by_calling(word: str, scope: Scope) -> Ids:
    """The LAWYER is the County Attorney, if the cast has no other."""
    callings = scope.vocabulary.callings
    calling = callings.get(word)
    ids = tuple(who for who, member in scope.cast.items() if calling in map(callings.get, words_of(member.name)))
    return ids if calling and len(ids) == 1 else ()
