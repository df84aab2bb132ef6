"""The aids that there are."""

from arstage.base.errors import ArstageError
from arstage.base.text import not_one_of

AIDS = {
    "names": "Names over heads",
    "paths": "Paths on the floor",
    "areas": "Areas on the floor",
    "focus": "Who holds the focus",
    "outlines": "Outlines of hidden figures",
}


def aids_named(text: str) -> frozenset[str]:
    """From a list such as `names,paths`, or `all`, or `none`."""
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in (*AIDS, "all", "none"):
            raise ArstageError(not_one_of(name, (*AIDS, "all"), "an aid"))
    return frozenset(AIDS if "all" in names else AIDS.keys() & names)
