"""The demo's room with a short scene in it that has no script."""

from arstage.demo.scene import demo_room
from arstage.show.casting import set_cast
from arstage.show.edits import direct

CAST = ("Anna", "Ben", "Clara", "Dmitri")
DIRECTIONS = (
    "Anna is at (-4.2, 4.2)",
    "Ben is at (2.9, 3.6)",
    "Clara is at (3.4, 6.1)",
    "Dmitri is at (-3.6, 8)",
    "Dmitri crosses to (-1.9, 5.3)",
    "Meanwhile Anna faces Dmitri",
    "Meanwhile Clara crosses to (0.3, 4.3)",
    "Anna crosses to (0.9, 1.8)",
    "Meanwhile Ben crosses to (4.5, 2.2)",
    "Meanwhile Dmitri faces Anna",
    "Dmitri crosses to (-2.4, 4.3)",
    "Meanwhile Ben crosses to (2.3, 1.6)",
    "Meanwhile Clara faces Anna",
    "Meanwhile Anna faces Ben",
    'Ben says "So you have come back, after all this time!"',
    "Meanwhile Clara sits on the sofa",
    "Anna embraces Ben",
    "Meanwhile Dmitri folds his arms",
)


def directed_room():
    return direct(set_cast(demo_room(), CAST).show, 1, DIRECTIONS).show
