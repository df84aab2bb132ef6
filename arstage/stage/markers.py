"""Where the printed markers are on the model, and the JSON file that says so."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import Field, ValidationError, field_validator, model_validator

from arstage.base.errors import ArstageError
from arstage.base.files import read_text, save_atomically
from arstage.base.records import Record, first_problem

LIMIT_MB = 5
DICTIONARIES = sorted({name[5:].upper() for name in dir(cv2.aruco) if name.startswith("DICT_")})

Metres = Annotated[float, Field(ge=-10_000, le=10_000)]
Point = tuple[Metres, Metres, Metres]


def opencv_dictionary(name: str) -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, f"DICT_{name}"))


class Marker(Record):
    id: int = Field(ge=0)
    corners: tuple[Point, Point, Point, Point]  # of the black square, clockwise from its top left

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        corners = np.array(self.corners)
        sides = np.linalg.norm(corners - np.roll(corners, 1, axis=0), axis=1)
        diagonals = np.linalg.norm(corners[:2] - corners[2:], axis=1) / np.sqrt(2)
        lengths = np.concatenate([sides, diagonals])
        if lengths.min() <= 0.75 * lengths.max():
            raise ValueError(f"the corners of marker {self.id} do not go round a square")
        return self


class MarkerLayout(Record):
    dictionary: str
    markers: tuple[Marker, ...] = Field(min_length=1)
    white_on_black: bool = False

    @field_validator("dictionary")
    @classmethod
    def _is_known(cls, name: str) -> str:
        known = name.strip().upper().removeprefix("DICT_")
        if known not in DICTIONARIES:
            raise ValueError(f"{name!r} is not one of {', '.join(DICTIONARIES)}")
        return known

    @model_validator(mode="after")
    def _ids_are_usable(self) -> Self:
        marker_id, uses = Counter(marker.id for marker in self.markers).most_common(1)[0]
        if uses > 1:
            raise ValueError(f"marker id {marker_id} is repeated, and each marker needs an id of its own")
        highest, available = max(m.id for m in self.markers), len(opencv_dictionary(self.dictionary).bytesList)
        if highest >= available:
            raise ValueError(f"{self.dictionary} has ids 0 to {available - 1}, so there is no marker {highest}")
        return self


def write_layout(path: Path, layout: MarkerLayout) -> None:
    save_atomically(path, layout.model_dump_json(exclude_defaults=True).encode() + b"\n")


def read_layout(path: Path) -> MarkerLayout:
    text = read_text(path, "marker layout", LIMIT_MB)
    # Layouts are typed or pasted, so allow curly quotes, comments, fences and a comma after the last entry.
    text = re.sub(r"(?m)(^|(?<=[\s,\]}]))(//|#|```)[^\n\"]*$", "", re.sub("[“”]", '"', text))
    text = re.sub(r",(?=\s*[\]}])", "", text)
    try:
        entries = json.loads(text, object_hook=lambda entry: {key.lower(): value for key, value in entry.items()})
        return MarkerLayout.model_validate(entries)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON at line {error.lineno}, column {error.colno}, or was not saved as plain text"
    except ValidationError as error:
        problem = first_problem(error)
    except (RecursionError, ValueError):
        problem = "it is not a list of markers"
    raise ArstageError(f"Cannot use the marker layout {path}: {problem}. Correct the file and try again.")
