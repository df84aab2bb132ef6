"""A jump to a given place, as a journey: so that it can be timed, and checked against other figures."""

import math

import numpy as np

from arstage.base.arrays import Floats
from arstage.figures.acting.business import business_named, evaluate
from arstage.figures.acting.fitting import fitted_tracks
from arstage.figures.locomotion.footfalls import ON_THE_SPOT_M, clear_of_edges
from arstage.figures.locomotion.footsteps import Stance, direction, facing_toward
from arstage.figures.locomotion.gait import relaxing
from arstage.figures.locomotion.journeys import Journey, Leg, Walker
from arstage.figures.motion.curves import Track
from arstage.figures.motion.timeline import Tracks
from arstage.figures.rig.parameters import INDEX
from arstage.figures.rig.skeleton import SIDES

_HASTE = (0.5, 2.0)  # times the usual length of the crouch and the recovery
_FEET_APART = 0.55  # on landing, as a share of standing
_LEAST_HEIGHT_M = 0.1


def springing(
    walker: Walker, start: Stance, name: str, place: Floats, height_m: float, seconds: float, backwards: bool
) -> Journey:
    """`height_m` is above the middle of the way. That fixes the time in the air, so `seconds` paces the rest."""
    business, skeleton = business_named(name), walker.skeleton
    travels = math.dist(place, start.place) > ON_THE_SPOT_M
    ready = walker.turning(start, facing_toward(place - start.place) + 180 * backwards if travels else start.facing)
    here, facing = ready.end.place, ready.end.facing
    floor_m = float(np.mean([foot.place[2] for foot in walker.planner().standing(ready.end)]))
    lands = clear_of_edges(walker.ground, place, facing, skeleton.leg_size)
    distance_m, climb_m = float((lands[:2] - here) @ direction(facing)), lands[2] - floor_m
    height_m = max(height_m - abs(climb_m) / 2, _LEAST_HEIGHT_M)
    measures = business.measured(skeleton, {"distance": distance_m, "climb": climb_m, "height": height_m})
    leaves_s, lands_s = (evaluate(time_s, measures) for time_s in business.flight_s)
    air_s, usual_s = lands_s - leaves_s, business.seconds(measures)
    stretch = min(max((seconds - air_s) / (usual_s - air_s), _HASTE[0]), _HASTE[1])
    paced_s = np.cumsum([0, stretch * leaves_s, air_s, stretch * (usual_s - lands_s)])

    def paced(times_s: Floats) -> Floats:
        return np.interp(times_s, (0, leaves_s, lands_s, usual_s), paced_s)

    def tracks() -> Tracks:
        keyed = fitted_tracks(business, skeleton, walker.rest, measures)
        for foot in (f"{side}_foot.x" for side in SIDES):
            keyed[foot] = Track([leaves_s, lands_s], walker.rest[INDEX[foot]] * np.array([1, _FEET_APART]))
        timed = {part: track._replace(times_s=paced(np.asarray(track.times_s))) for part, track in keyed.items()}
        return timed | relaxing(paced_s[-1])

    backs = business.backs_m(measures)
    trail = np.column_stack([paced(backs[:, 0]), here - np.outer(backs[:, 1], direction(facing))])
    leg = Leg(tracks, paced_s[-1], placement=(float(here[0]), float(here[1]), floor_m, facing), settles=False)
    return ready.then(Journey((leg,), trail, Stance(here + distance_m * direction(facing), facing)))
