from itertools import pairwise

import pytest

from arstage.blocking.caption_pages import MOST_WORDS, page_starts


def pages(text):
    words = text.split()
    return [" ".join(words[first:end]) for first, end in pairwise((*page_starts(text), len(words)))]


@pytest.mark.parametrize(
    "parts",
    [
        ["Yes. No. Well, perhaps."],
        ["The buyers come at noon, and this house is to be empty.", "I want no trunks and no aunts. Is it empty, Ben?"],
        ['He said to me only last night, "I shall not be going."', "And then he went off with Mr. Worthing to town."],
        ["When the last of the guests had gone down to the river,", "she locked the door and put out all the lamps."],
    ],
)
def test_a_caption_ends_with_a_sentence_or_a_clause(parts):
    assert pages(" ".join(parts)) == parts


@pytest.mark.parametrize("count", [0, 1, 16, 17, 100])
def test_unpunctuated_words_are_shared_evenly(count):
    lengths = [len(page.split()) for page in pages("word " * count)]
    assert sum(lengths) == count
    assert max(lengths) <= min(MOST_WORDS, min(lengths) + 1)
