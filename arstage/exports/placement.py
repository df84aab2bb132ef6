"""Where markers and camera go in a deep black box, and how to use a phone: for the paper and the window alike."""

from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Ink = Literal["box", "wall", "paper", "marker", "camera", "sight"]
WIDTH, HEIGHT = 100.0, 62.0  # of each drawing; y runs down


@dataclass(frozen=True)
class Drawing:
    title: str
    shapes: tuple[tuple[Ink, tuple[Point, ...]], ...]  # convex and filled, back to front
    labels: tuple[tuple[str, Point], ...]  # centred there
    advice: str


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def _marker(x: float, y: float, half_width: float, half_height: float) -> tuple[tuple[Ink, tuple[Point, ...]], ...]:
    def square(size: float) -> tuple[Point, ...]:
        return _box(x - size * half_width, y - size * half_height, x + size * half_width, y + size * half_height)

    return ("paper", square(1.4)), ("marker", square(1)), ("paper", square(0.35))


_FLOOR_MARKERS = ((17, 48, 4, 2), (83, 48, 4, 2), (50, 49, 4, 2), (32, 38.5, 3, 1.4), (68, 38.5, 3, 1.4))
_WALL_MARKERS = ((35, 19, 2.6, 2.6), (65, 22, 2.6, 2.6), (12, 27, 2, 3.6), (88, 23, 2, 3.6))

DRAWINGS = (
    Drawing(
        "The markers, from the front",
        (
            ("wall", _box(2, 1, 98, 54)),
            ("box", _box(24, 9, 76, 34)),
            ("box", ((24, 34.6), (76, 34.6), (98, 54), (2, 54))),
            *(shape for marker in _FLOOR_MARKERS + _WALL_MARKERS for shape in _marker(*marker)),
        ),
        (("front edge", (50, 58.5)),),
        "Spread eight or more over the floor, the back wall and the side walls. Deep in a box the floor is seen too "
        "flat to read, so the walls matter most there. Stick each one down flat, and keep its white margin.",
    ),
    Drawing(
        "The camera, from the side",
        (
            ("box", _box(44, 20, 96, 52)),
            ("sight", ((15, 19), (96, 25), (96, 52), (44, 52))),
            ("wall", _box(44, 52, 98, 54)),
            ("wall", _box(96, 18, 98, 54)),
            ("wall", _box(44, 18, 98, 20)),
            *(("paper", _box(left, 50.8, left + 7, 52)) for left in (47, 69)),
            ("paper", _box(94.8, 32, 96, 39)),
            ("camera", ((6, 12), (16.5, 15.5), (14, 23), (3.5, 19.5))),
            ("camera", _box(9, 20, 10.5, 54)),
            ("camera", _box(4, 53, 15.5, 54)),
        ),
        (("camera", (11, 7)), ("the model box", (70, 12.5)), ("the whole floor in view", (69, 58.5))),
        "Put the camera in front, about the stage's width away, as high as still shows the back wall. Light the "
        "inside with a desk lamp, from one side, so that the markers do not shine.",
    ),
)

PHONE = (
    "Hold it sideways. Use the back camera at 1×, with focus locked and with stabilisation, mirroring, portrait "
    "blur and automatic framing off.",
    "As a webcam: connect it by USB and choose Webcam on the phone, if it offers that, or use an iPhone as a Mac's "
    "Continuity Camera. It then appears in the Camera menu.",
    "Over Wi-Fi: run any IP camera app, and type the address that it shows into Camera > A phone or network camera.",
    "With neither: film the model, copy the video over, and choose Camera > A video or photograph.",
)
