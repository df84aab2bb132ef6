"""Edits of the theatre that the show is played in."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from arstage.base.errors import ArstageError
from arstage.base.text import folded
from arstage.show.edits import Edit
from arstage.show.show import Show
from arstage.stage.stage import Stage
from arstage.stage.theatre import FARTHEST_SEAT_M, MOST_SEATS, Form, Opening, OwnSeat


def change_theatre(show: Show, **fields: Any) -> Show:
    return show.changed(theatre=show.document.theatre.changed(**fields))


def set_form(show: Show, form: Form) -> Edit:
    """The seats become the usual ones for that form, and any opening moves to where that form has it."""
    theatre = show.document.theatre
    if form == theatre.form:
        return Edit(show)
    show = change_theatre(show, form=form, own_seats=())
    if theatre.opening:
        show = change_theatre(show, opening=theatre.opening.changed(upstage_m=usual_opening(show).upstage_m))
    return Edit(
        show, ("The seats are now the usual ones for that form. Undo brings yours back.",) * bool(theatre.own_seats)
    )


def usual_opening(show: Show) -> Opening:
    floor, is_thrust = show.document.floor, show.document.theatre.form == "thrust"
    return Opening(
        width_m=max(round(0.85 * floor.width_m, 1), 1), height_m=5, upstage_m=0.7 * floor.depth_m * is_thrust
    )


def seats_of(show: Show) -> list[OwnSeat]:
    floor = show.document.floor
    seats = show.document.theatre.seats(Stage(floor.width_m, floor.depth_m))
    return [OwnSeat(name=seat.name, eye=_in_the_house(seat.eye)) for seat in seats]


def move_seat(show: Show, number: int, eye: Sequence[float]) -> Show:
    """Counting from 0."""
    seats = seats_of(show)
    seats[number] = seats[number].changed(eye=_in_the_house(eye))
    return change_theatre(show, own_seats=seats)


def rename_seat(show: Show, number: int, name: str) -> Show:
    seats, name = seats_of(show), " ".join(name.split())
    if not name or any(folded(seat.name) == folded(name) for seat in seats if seat is not seats[number]):
        raise ArstageError("Give the seat a name of its own, such as 'Circle, row A'.")
    seats[number] = seats[number].changed(name=name)
    return change_theatre(show, own_seats=seats)


def add_seat(show: Show) -> Show:
    """It becomes the last."""
    if len(seats := seats_of(show)) >= MOST_SEATS:
        raise ArstageError(f"{MOST_SEATS} seats are the most. The ends of the rows and the highest seat are enough.")
    names = {seat.name for seat in seats}
    number = next(number for number in range(1, MOST_SEATS + 1) if f"New seat {number}" not in names)
    return change_theatre(show, own_seats=(*seats, OwnSeat(name=f"New seat {number}", eye=(number - 1, -4.5, 1.0))))


def delete_seat(show: Show, number: int) -> Show:
    if len(seats := seats_of(show)) == 1:
        raise ArstageError("Sightlines need one seat at least. Move this one instead.")
    return change_theatre(show, own_seats=seats[:number] + seats[number + 1 :])


def _in_the_house(eye: Sequence[float]) -> tuple[float, float, float]:
    x, y, z = np.clip(eye, -FARTHEST_SEAT_M, FARTHEST_SEAT_M).round(3).tolist()
    return x, y, z
