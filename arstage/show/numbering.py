"""The moves' numbers. Once they have been fixed, a move added after 12 is 12a, and no number is used again."""

from itertools import count, product
from string import ascii_lowercase

from arstage.blocking.performance import moves_by_line
from arstage.show.document import Scene


def move_numbers(scene: Scene) -> dict[str, str]:
    """By id, in the order that they are played."""
    grouped = moves_by_line(scene.moves)
    lines = (None, *(line.id for line in scene.lines))
    moves = [move.id for line in lines for move in grouped.get(line, ()) if move.is_numbered]
    numbers, taken, stem = {}, set(scene.numbers.values()), "0"
    last_fixed = max((at for at, move in enumerate(moves) if move in scene.numbers), default=-1)
    wholes = count(max((int(_stem(number)) for number in taken), default=0) + 1)
    for at, move in enumerate(moves):
        numbers[move] = scene.numbers.get(move) or (str(next(wholes)) if at > last_fixed else _lettered(stem, taken))
        taken.add(numbers[move])
        stem = _stem(numbers[move])
    return numbers


def _stem(number: str) -> str:
    return number.rstrip(ascii_lowercase)


def _lettered(stem: str, taken: set[str]) -> str:
    numbers = (stem + "".join(letters) for length in count(1) for letters in product(ascii_lowercase, repeat=length))
    return next(number for number in numbers if number not in taken)
