"""Where a verb means other than it says: `takes centre`, `gives her a kiss`, `goes and opens the door`."""

from arstage.blocking.grammar.complements import Complement, Complements
from arstage.blocking.grammar.doing import SEATS
from arstage.blocking.grammar.nouns import Bearing, People, Region, Thing, last_thing, measure, noun
from arstage.blocking.grammar.people import OBJECT_PRONOUNS, SUBJECT_PRONOUNS, owner, person
from arstage.blocking.grammar.scope import Ids, Scope
from arstage.blocking.grammar.tokens import ARTICLES, POSSESSIVES, Cursor
from arstage.blocking.grammar.turning_idioms import AFTER_A_TURN, back_turned

_LONGEST_ERRAND = 8  # words
_WITH_A_CHAIR = {
    "sits",
    "sitting",
    "seats",
    "seating",
    "it",
    "from",
    "to",
    "up",
    "away",
    "over",
    "across",
    "out",
    "back",
}
_GIVEN = {"kiss": "", "embrace": "", "strike": "", "nod": "to", "wave": "to", "bow": "to", "curtsy": "to", "look": "at"}


def read_idiom(cursor: Cursor, scope: Scope, meaning: str, rest: Complements) -> str:
    """The meaning that the verb turns out to have. If it is another, its object is added to `rest`."""
    start = cursor.at
    for reader in _READERS.get(meaning, ()):
        if found := reader(cursor, scope, rest):
            return found
        cursor.at = start
    return meaning


def _steps(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    start = cursor.at
    found, cursor.at = measure(cursor, scope), start
    return "step" if found else None


def _place(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    if cursor.token.text in (*POSSESSIVES, "up", "down"):
        return None
    place = noun(cursor, scope)
    place = Bearing("C") if cursor.since(start).text in ("stage", "the stage", "the floor") else place
    if not isinstance(place, Bearing):
        return None
    rest.items.append(Complement("to", place, cursor.since(start)))
    return "go"


def _errand(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """To go and open the door, or to go to open it, is to go to the door."""
    is_over = cursor.accept("over", "across")
    if scope.strict or not cursor.accept("and", "to"):
        return None
    if not cursor.take(scope.vocabulary.words["working"]):
        if not is_over or cursor.tokens[cursor.at - 1].text == "to" or cursor.sees(scope.vocabulary.verbs):
            return None
        cursor.advance()  # whatever it is that one goes over and does
    start, piece = cursor.at, noun(cursor, scope)
    if not (isinstance(piece, Thing) and (scope.vocabulary.kind_of(piece.name) or (is_over and piece.solid))):
        return None
    rest.items.append(Complement("to", piece, cursor.since(start)))
    return "go"


def _long_errand(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """`Goes to hang it on the door` and `goes and peeps through the window` end at the first piece that they name."""
    vocabulary, joint = scope.vocabulary, cursor.accept("and", "to")
    is_known = cursor.sees(vocabulary.verbs) or cursor.sees(vocabulary.pieces) or cursor.sees(scope.names)
    if scope.strict or not joint or is_known or cursor.token.text in (*ARTICLES, *SUBJECT_PRONOUNS):
        return None
    is_a_verb = cursor.advance().text.endswith("s") == (joint == "and")
    if not (is_a_verb and cursor.token.text in (*ARTICLES, "it", "them", "through")):
        return None
    for _ in range(_LONGEST_ERRAND):
        start = cursor.at
        if cursor.token.kind != "word" or cursor.sees(vocabulary.words["then"]):
            return None
        if isinstance(piece := noun(cursor, scope), Thing) and vocabulary.kind_of(piece.name):
            rest.items.append(Complement("to", piece, cursor.since(start)))
            return "go"
        cursor.at = start + 1
    return None


def _greeting(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """One who `hastens to embrace her` does so, and the business brings its own walk."""
    verb = cursor.take(scope.vocabulary.verbs) if not scope.strict and cursor.accept("to") else None
    return verb.meaning if verb and verb.meaning in ("embrace", "kiss", "shake hands") else None


def _where(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """`Goes to where Anna is sitting`."""
    cursor.accept("over", "across", "up", "back")
    start = cursor.at + 2
    goal = noun(cursor, scope) or _subject(cursor, scope) if cursor.accept("to") and cursor.accept("where") else None
    if not (isinstance(goal, People | Thing) and cursor.token.text in ("is", "are", "sits", "stands", "lies")):
        return None
    rest.items.append(Complement("to", goal, cursor.since(start)))
    cursor.advance()
    cursor.accept("sitting", "standing", "lying", "seated")
    return "go"


def _subject(cursor: Cursor, scope: Scope) -> People | None:
    word = cursor.accept("he", "she")
    return People(scope.pronoun("him" if word == "he" else "her")) if word else None


def _falling_back(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """With a distance, or with nothing to fall on, it is no fall."""
    start = cursor.at + 1
    is_bare = cursor.ahead().text in ("", ".") and not scope.strict and scope.seated.isdisjoint(scope.subject)
    found, cursor.at = cursor.accept("back") and (is_bare or measure(cursor, scope)), start
    return "retreat" if found else None


def _out_of_the_way(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """`Jumps aside`, `jumps back`."""
    return "step" if not scope.strict and cursor.peek(scope.vocabulary.links) in ("aside", "back") else None


def _sinking(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """To fall or slip into a chair is to sit."""
    start = cursor.at
    is_down = not scope.strict and cursor.tokens[start - 1].text.startswith(("fall", "slip"))
    cursor.accept("back", "down")
    seat = noun(cursor, scope) if is_down and cursor.accept("into", "onto", "on", "upon") else None
    cursor.at = start
    return "sink" if isinstance(seat, Thing) and scope.vocabulary.kind_of(seat.name) in SEATS else None


def _into_arms(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at + 1
    if [cursor.ahead(n).text for n in range(5)] == ["into", "each", "other", "'s", "arms"]:
        cursor.at += 5
        return "embrace"
    ids = owner(cursor, scope) if not scope.strict and cursor.accept("into") else None
    return _done_to(ids, "", cursor, start, rest, "embrace") if ids and cursor.accept("arms") else None


def _walking_another(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """`Walks her to the sofa`, `hurries him out`."""
    start = cursor.at
    is_led = person(cursor, scope, OBJECT_PRONOUNS) and cursor.token.text in ("to", "out", "off", "into")
    cursor.at = start
    return "escort" if is_led else None


def _from_a_seat(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """To jump, start or spring from a chair is to rise."""
    is_sudden = cursor.tokens[cursor.at - 1].text.startswith(("jump", "leap", "start", "spring"))
    is_from = is_sudden and not scope.strict and cursor.take(scope.vocabulary.links) in ("from", "out")
    seat = noun(cursor, scope) if is_from else None
    return "rise" if isinstance(seat, Thing) and scope.vocabulary.kind_of(seat.name) in SEATS else None


def _the_other_side(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """Of the room, that is."""
    start = cursor.at
    is_far = (
        cursor.take(scope.vocabulary.links) == "to"
        and cursor.accept("the")
        and cursor.accept("other", "far", "opposite")
    )
    if not (is_far and cursor.accept("side", "end")) or (cursor.accept("of") and noun(cursor, scope) != Region("room")):
        return None
    rest.items.append(Complement("", Region("room"), cursor.since(start)))
    return "go"


def _its_length(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """`Walks the length of the room`."""
    start = cursor.at
    if not (cursor.accept("its", "the") and cursor.accept("length", "width")):
        return None
    if cursor.accept("of") and noun(cursor, scope) != Region("room"):
        return None
    rest.items.append(Complement("", Region("room"), cursor.since(start)))
    return "go"


def _some_turns(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """`Takes a few turns`."""
    return "pace" if cursor.take(scope.vocabulary.numbers, exact=True) and cursor.accept("turns") else None


def _reaching_it(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    if scope.strict or not (cursor.accept("it") and (thing := last_thing(cursor, scope))):
        return None
    rest.items.append(Complement("", thing, cursor.since(start)))
    return "halt"


def _getting_rid(cursor: Cursor, scope: Scope, _: Complements) -> str | None:
    """`Gets the man out`."""
    start = cursor.at
    is_put_out = not scope.strict and person(cursor, scope, OBJECT_PRONOUNS) and cursor.token.text == "out"
    cursor.at = start
    return "urge" if is_put_out else None


def _seat(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    """To take a chair is to sit on it, unless more is done with it or the sitting is still to come."""
    start, seat = cursor.at, noun(cursor, scope)
    if scope.strict or not (isinstance(seat, Thing) and scope.vocabulary.kind_of(seat.name) in ("chair", "armchair")):
        return None
    if not _WITH_A_CHAIR.isdisjoint(token.text for token in cursor.tokens[cursor.at :]):
        return None
    rest.items.append(Complement("on", seat, cursor.since(start)))
    return "sit"


def _hand(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    cursor.accept("both")
    ids = owner(cursor, scope)
    if ids is None or not cursor.accept("hand", "hands", "arm") or cursor.token.text in ("away", "from", "off", "out"):
        return None
    return _done_to(ids, "", cursor, start, rest, "take hand")


def _in_arms(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    ids = person(cursor, scope, OBJECT_PRONOUNS)
    if ids is not None and [cursor.ahead(n).text for n in range(3)] == ["by", "the", "hand"]:
        is_all = not cursor.ahead(3).text.isalpha() or cursor.ahead(3).text == "and"
        return _done_to(ids, "", cursor, start, rest, "take hand") if is_all else None
    if ids is None or not (cursor.accept("in", "into") and cursor.accept(*POSSESSIVES) and cursor.accept("arms")):
        return None
    return _done_to(ids, "", cursor, start, rest, "embrace")


def _gesture(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    start = cursor.at
    ids = person(cursor, scope, OBJECT_PRONOUNS)
    verb = cursor.take(scope.vocabulary.verbs) if ids is not None and cursor.accept("a", "an") else None
    if ids is None or not verb or verb.meaning not in _GIVEN:
        return None
    return _done_to(ids, _GIVEN[verb.meaning], cursor, start, rest, verb.meaning)


def _arm(cursor: Cursor, scope: Scope, rest: Complements) -> str | None:
    cursor.accept(*ARTICLES)
    if not (cursor.accept("arm", "arms") and cursor.accept("round", "around", "about")):
        return None
    start = cursor.at
    ids = owner(cursor, scope)
    if ids is None or not cursor.accept("neck", "waist", "shoulder", "shoulders"):
        cursor.at = start
        ids = person(cursor, scope, OBJECT_PRONOUNS)
    return None if ids is None else _done_to(ids, "", cursor, start, rest, "embrace")


def _done_to(ids: Ids, link: str, cursor: Cursor, start: int, rest: Complements, meaning: str) -> str:
    rest.items.append(Complement(link, People(ids), cursor.since(start)))
    return meaning


_READERS = {
    "take": (_steps, _some_turns, _place, _hand, _in_arms, _seat),
    "give": (_gesture,),
    "put": (_arm,),
    "turn": AFTER_A_TURN,
    "glide": (_some_turns, _from_a_seat),
    "start": (_from_a_seat,),
    "stand": (back_turned,),
    "halt": (_reaching_it,),
    "get": (_getting_rid,),
    "fall": (_falling_back, _sinking, _into_arms),
    **dict.fromkeys(("jump", "leap"), (_out_of_the_way, _from_a_seat)),
    "sink": (_into_arms,),
    "go": (_sinking, _into_arms, _errand, _where, _long_errand, _greeting, _the_other_side),
    **dict.fromkeys(
        ("walk", "hurry", "run"), (_walking_another, _greeting, _into_arms, _its_length, _where, _the_other_side)
    ),
    **dict.fromkeys(("come", "advance"), (_greeting, _where)),
}
