"""Where a long speech is broken into captions."""

from functools import lru_cache

MOST_WORDS = 16
_CLOSERS = "\"'\u201d\u2019»)]"
# What a break costs after a word that ends so. Each caption costs 1 for being there, and up to 2 for being short.
_BREAK_COSTS = dict.fromkeys(".!?…", 0.0) | dict.fromkeys(";:—", 0.5) | {",": 1.0}
_MID_PHRASE = 3.0
_TITLES = ("mr.", "mrs.", "ms.", "dr.", "st.")


@lru_cache(maxsize=256)
def page_starts(text: str) -> tuple[int, ...]:
    """The number of each caption's first word. They end with a sentence or a clause where they can."""
    words = text.split()
    best: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]  # for the words before each
    for end in range(1, len(words) + 1):
        cost, starts = min(
            (best[start][0] + 1 + 2 * (1 - (end - start) / MOST_WORDS) ** 2, (*best[start][1], start))
            for start in range(max(end - MOST_WORDS, 0), end)
        )
        best.append((cost + _break_cost(words[end - 1]), starts))
    return best[-1][1] or (0,)


def _break_cost(word: str) -> float:
    if word.lower() in _TITLES:
        return 2 * _MID_PHRASE
    return _BREAK_COSTS.get(word.rstrip(_CLOSERS)[-1:], _MID_PHRASE)
