"""Who answers to `Thea` or `Uncle`, which only the dialogue shows."""

import re
from collections import Counter
from collections.abc import Sequence

from arstage.blocking.grammar.scope import Ids
from arstage.script.play import Passage

_LEAST_SIGNS = 3


def answers_to(word: str, speeches: Sequence[tuple[Ids, Passage]], callers: Ids = ()) -> Ids:
    """The one who speaks before and after it is called out, twice as often as anyone else. Or else nobody."""
    call = re.compile(
        rf"(?i:(?:^|[,.!?\u2014-])\s*(?:(?:oh|my|dear|dearest|poor) )*{re.escape(word)})(?: [A-Z]\w+)?[,.!?\u2014-]"
    )
    signs: Counter[str] = Counter()
    for at, (speakers, speech) in enumerate(speeches):
        if callers in ((), speakers) and any(part.kind == "words" and call.search(part.text) for part in speech.parts):
            signs.update(ids[0] for ids, _ in speeches[max(at - 1, 0) : at + 2] if len(ids) == 1 and ids != speakers)
    (who, most), (_, next_most), *_ = [*signs.most_common(2), ("", 0), ("", 0)]
    return (who,) if most >= max(_LEAST_SIGNS, 2 * next_most) else ()
