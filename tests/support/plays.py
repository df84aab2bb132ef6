"""Plays of our own."""

import random

THE_KEY = """THE KEY

ACT I

[ANNA and BEN are discovered.]

ANNA. I have looked in every drawer in this house, and it is not in any of them.

BEN. Then it is in a pocket. Things that are not in drawers generally are.

ANNA. I have no pockets. You have eleven, and you have not looked in one.

BEN. A man who looks in his pockets finds bills. I prefer to keep my spirits up.

ANNA. The solicitor comes at four, and he will want that box opened.

BEN. Let him want. It will be a new sensation for him.

[Enter CLARA.]

CLARA. Is anybody going to tell me why the hall is full of emptied drawers?

ANNA. Your brother has lost the key.

BEN. Mislaid. One loses a fortune, or a war. A key is only ever mislaid.

CLARA. The little brass one, with a bit of green ribbon on it?

ANNA. You have seen it!

CLARA. I have been winding the clock with it since Easter. It fits very well, and the clock has never kept better time.

[Exit CLARA.]

BEN. There. I told you that it was not in a pocket.

ANNA. You told me nothing of the kind.

ACT II

[Enter ANNA and CLARA.]

ANNA. Four o'clock, and not a sign of him.

CLARA. It may be a little later than that. You have taken my key.
"""


def long_act(speeches=120, names=("Anna", "Ben", "Clara", "Dmitri"), seed=0):
    """Talk with no directions after the entrance: mostly between two, with a long speech now and then."""
    choices, words = random.Random(seed), "I you never always house letter tomorrow believe, said nothing of it."
    rows, pair = ["ACT I", f"[Enter {', '.join(names[:-1])} and {names[-1]}.]"], list(names[:2])
    for number in range(speeches):
        if choices.random() < 0.2:
            pair[number % 2] = choices.choice([name for name in names if name != pair[1 - number % 2]])
        text = " ".join(choices.choices(words.split(), k=choices.choice((3, 6, 9, 14, 14, 22, 30, 70))))
        rows.append(f"{pair[number % 2].upper()}. {text.capitalize().rstrip('.,')}.")
    return "\n\n".join(rows)
