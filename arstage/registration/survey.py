"""A survey: what the views so far amount to and still need, and in the end the markers' places on the stage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from arstage.base.errors import ArstageError
from arstage.registration.bundle import Bundle, adjusted, spreads
from arstage.registration.bundle_start import LEAST_VIEWS, best_bundle, posed
from arstage.registration.lens_check import zoom_in_survey
from arstage.registration.marker_probe import share_ids, smallest_dictionary
from arstage.registration.survey_frame import carried_over, earlier_frame, floor_frame, moved_markers
from arstage.registration.survey_set import fitted_to_set
from arstage.registration.survey_views import Gatherer
from arstage.stage.lens import Lens
from arstage.stage.markers import Marker, MarkerLayout
from arstage.stage.stage import Stage

MIRRORED = "The camera shows the model in a mirror, so its markers cannot be read."
_STILL = "The camera has hardly moved. Carry it slowly from one side of the model to the other, and up and down."
_ZOOMED = (
    "The picture is {:.0%} {} than the show's lens has it: this is another camera, or its zoom or focus has changed. "
    "Put the zoom back, or measure the lens afresh. Drop the old one with: arstage change SHOW --camera none"
)
_LEAST_FRAMES = 3  # with an id, or with it twice, before that is believed
_LEAST_SIDE_PX = 20.0
_STILL_DEG, _ENOUGH_DEG = 4.0, 15.0  # between the two most different lines of sight to a marker
_USABLE_FOCAL, _ENOUGH_FOCAL = 0.03, 0.003  # standard deviations, as shares of the focal length
_ENOUGH_PLACE = 0.01  # and of a marker's side
_ASTRAY, _OFTEN = 0.05, 0.15  # a miss in a marker's sides, and the share of sightings with one that condemns it
_WORST_MISS_PX = 1.5
_SIZE_WORTH_TELLING = 0.025


@dataclass(frozen=True, eq=False)
class Findings:
    need: str  # what to do next; empty once enough has been seen
    share: float = 0.0  # of what is enough
    bundle: Bundle | None = None  # None while no survey can be made, and then `need` says why
    shares: dict[int, float] = field(default_factory=dict)  # for each marker seen
    is_fault: bool = False  # more views will not help
    remarks: tuple[str, ...] = ()
    astray: frozenset[int] = frozenset()  # markers that fit no one place


@dataclass(frozen=True)
class Survey:
    layout: MarkerLayout
    lens: Lens | None  # if it was measured
    remarks: tuple[str, ...]


def named(ids: Iterable[int]) -> str:
    """`marker 3`, or `markers 1, 2 and 5`."""
    *first, last = map(str, sorted(ids))
    return f"markers {', '.join(first)} and {last}" if first else f"marker {last}"


def assess(seen: Gatherer, side_m: float, fits_lens: bool) -> Findings:
    """`side_m` is a marker's, at full size."""
    try:
        return _assessed(seen, side_m, fits_lens)
    except np.linalg.LinAlgError:  # the views leave something wholly undecided
        return Findings(_STILL)


def _assessed(seen: Gatherer, side_m: float, fits_lens: bool) -> Findings:
    if seen.probe.is_mirrored:
        return Findings(MIRRORED, is_fault=True)
    most = max(seen.frames_with.values(), default=0)
    if twice := [marker for marker, frames in seen.frames_with_two.items() if frames >= min(_LEAST_FRAMES, most)]:
        words = f"The model has two of {named(twice)}. Each marker needs a number of its own: take the spare away."
        return Findings(words, is_fault=True)
    ids = [marker for marker, frames in seen.frames_with.items() if frames >= min(max(_LEAST_FRAMES, most / 50), most)]
    shares, large = dict.fromkeys(ids, 0.0), {m for m in ids if seen.largest_px.get(m, 0) >= _LEAST_SIDE_PX}
    if len(large) < 2:
        return Findings(_too_few(len(ids) > 1 or seen.probe.saw_tiny_markers, ids), shares=shares)
    views = [view.only(large) for view in seen.views]
    if not any(len(view.ids) > 1 for view in views):
        return Findings("No two markers were in view together. Move back until several show at once.", shares=shares)
    whole = best_bundle(views, side_m, seen.lens, fits_lens)
    if whole and not fits_lens and (factor := zoom_in_survey(whole)):
        return Findings(_ZOOMED.format(abs(factor - 1), "closer" if factor > 1 else "wider"), is_fault=True)
    bundle, astray = _consistent(whole)
    sweeps = _sweeps_deg(bundle) if bundle else {}
    if not bundle or max(sweeps.values()) < _STILL_DEG:
        return Findings(_STILL, shares=shares)
    if np.median(np.linalg.norm(np.concatenate(bundle.misses), axis=2)) > _WORST_MISS_PX * bundle.lens.width / 1280:
        remedy = "the camera does not zoom" if fits_lens else "the show's lens is this camera's"
        return Findings(
            f"The views do not agree. Check that the markers are flat and all one size, and that {remedy}.",
            shares=shares,
        )
    focal, places = spreads(bundle)
    for marker, sweep in sweeps.items():
        shares[marker] = min(sweep / _ENOUGH_DEG, _ENOUGH_PLACE * side_m / places[marker], 1.0)
    lens_share, worst = min(_ENOUGH_FOCAL / focal, 1.0), min(sweeps, key=shares.__getitem__)
    unplaced = set(ids) - set(sweeps) - astray
    small, remarks = unplaced - large, []
    if astray:
        remarks.append(
            f"Left out {named(astray)}: loose, or of another size. Use markers of one size, stuck down flat."
        )
    if small:
        remarks.append(f"Left out {named(small)}: too small in the picture.")
    if unplaced - small:
        remarks.append(f"Left out {named(unplaced - small)}: too seldom in view with another marker.")
    if max(sweeps.values()) < _ENOUGH_DEG:
        need = "Carry the camera further round, to the left and to the right."
    elif lens_share < 1:
        need = "The lens needs other angles: look from higher and lower, with markers near the picture's corners."
    elif shares[worst] < 1:
        how = "from further to the side" if sweeps[worst] < _ENOUGH_DEG else "from closer"
        need = f"Show {named([worst])} {how}, with another marker in view."
    else:
        need = f"Show {named(unplaced)} from closer, with another marker in view." if unplaced else ""
    share = min(lens_share, float(np.mean([shares[marker] for marker in shares if marker not in astray])))
    return Findings(
        need, share, bundle if focal < _USABLE_FOCAL else None, shares, False, tuple(remarks), frozenset(astray)
    )


def conclude(seen: Gatherer, findings: Findings, stage: Stage | None, earlier: MarkerLayout | None) -> Survey:
    """In the frame of the stage's set if it has one, or else of the earlier layout, or else of the floor markers."""
    if not (bundle := findings.bundle):
        raise ArstageError(findings.need)
    remarks, given_m, white_on_black = list(findings.remarks), bundle.side_m, seen.probe.kind.white_on_black
    dictionary = smallest_dictionary(seen.probe.dictionary, max(bundle.places))
    if earlier and not (share_ids(earlier.dictionary, dictionary) and earlier.white_on_black == white_on_black):
        earlier = None
    as_before = earlier_frame(bundle, earlier) if earlier else None
    bundle = bundle.reframed(as_before) if as_before else bundle
    # Traced pieces were placed by the earlier survey, so they cannot place the stage better than it does.
    if stage and stage.as_built.pieces and not (as_before and stage.is_by_eye):
        bundle = fitted_to_set(bundle, stage.as_built, as_before is not None)
        remarks.insert(0, "The set was found in the picture, and places the stage.")
        if abs(off := bundle.side_m / given_m - 1) > _SIZE_WORTH_TELLING:
            size = f"{abs(off):.0%} {'larger' if off > 0 else 'smaller'}"
            remarks.append(f"Beside the set, the markers are {size} than you said. The set's size was believed.")
    elif as_before:
        remarks.insert(0, "The stage is where the earlier survey had it.")
    else:
        bundle = bundle.reframed(floor_frame(bundle))
        remarks[:0] = (
            "The front edge of the stage is taken to run along the nearest markers on the floor.",
            _span(bundle),
        )
    corners = dict(bundle.corners)
    if earlier and (before := carried_over(bundle, earlier)):
        if moved := moved_markers(bundle, before):
            remarks.append(f"Found a new place for {named(moved)}.")
        if unseen := set(before) - set(corners) - findings.astray:
            remarks.append(f"Kept {named(unseen)} from the earlier survey.")
            corners |= {marker: before[marker] for marker in unseen}
            dictionary = earlier.dictionary if max(unseen) > max(bundle.places) else dictionary
    markers = [Marker(id=marker, corners=(corners[marker].round(5) + 0.0).tolist()) for marker in sorted(corners)]
    layout = MarkerLayout(dictionary=dictionary, markers=tuple(markers), white_on_black=white_on_black)
    return Survey(layout, bundle.lens.for_picture(*seen.frame_size) if bundle.fits_lens else None, tuple(remarks))


def _span(bundle: Bundle) -> str:
    """With no set, only the user can tell that a size or the scale was mistyped."""
    width, depth, _ = np.ptp(np.concatenate(list(bundle.corners.values())), axis=0)
    return (
        f"At full size the markers span {width:.1f} by {depth:.1f} m. If that is far out, check their size and the "
        "model's scale."
    )


def _too_few(are_small: bool, ids: Sequence[int]) -> str:
    if are_small:
        return "The markers are too small in the picture. Bring the camera closer, or print larger ones."
    if ids:
        return f"Only {named(ids)} was seen. A survey needs at least two markers in view together."
    return (
        "No markers were seen. Point the camera at them, and check that they are lit, in focus, not too small in the "
        "picture, and have a white margin."
    )


def _consistent(bundle: Bundle | None) -> tuple[Bundle | None, set[int]]:
    """The bundle without the markers that fit no one place, and those markers."""
    astray = set[int]()
    while bundle:
        wrong, total = Counter[int](), Counter[int]()
        for view, misses in zip(bundle.views, bundle.misses, strict=True):
            far = np.linalg.norm(misses, axis=2).mean(axis=1) > np.maximum(_ASTRAY * view.sides_px, _WORST_MISS_PX)
            wrong.update(np.compress(far, view.ids).tolist())
            total.update(view.ids)
        worst = max(total, key=lambda marker: wrong[marker] / total[marker])
        if wrong[worst] < max(_OFTEN * total[worst], LEAST_VIEWS / 2) or 2 * (len(astray) + 1) > len(total) - 1:
            break
        astray.add(worst)
        places = {marker: place for marker, place in bundle.places.items() if marker != worst}
        bundle = posed(bundle.views, places, bundle.side_m, bundle.lens, bundle.fits_lens)
        bundle = bundle and adjusted(bundle)
    return bundle, astray


def _sweeps_deg(bundle: Bundle) -> dict[int, float]:
    """For each marker, how far apart the lines of sight to it are, less the odd stray one."""
    sweeps = {}
    for marker, place in bundle.places.items():
        eyes = np.array([pose.eye for view, pose in zip(bundle.views, bundle.poses, strict=True) if marker in view.ids])
        sights = (eyes - place.translation) / np.linalg.norm(eyes - place.translation, axis=1, keepdims=True)
        sweeps[marker] = float(np.degrees(np.arccos(np.quantile(sights @ sights.T, 0.04).clip(-1, 1))))
    return sweeps
