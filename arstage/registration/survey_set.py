"""Puts a survey into the set's frame: the set is found in one view, and its edges then join the adjustment."""

from dataclasses import replace

import numpy as np

from arstage.base.arrays import Floats
from arstage.base.errors import ArstageError
from arstage.registration.bundle import SHARED, SIDE, Bundle, normal_equations, shared_columns, solved
from arstage.stage.pose import Pose
from arstage.stage.set_placement import lies_on_its_side
from arstage.stage.stage import Stage
from arstage.tracking.edge_align import RADIUS, support, weighed_by_line
from arstage.tracking.edge_samples import EdgeSampler, EdgeSamples
from arstage.tracking.edge_search import search_edges
from arstage.tracking.model import Model
from arstage.tracking.pyramid import Pyramid
from arstage.tracking.tracker import Tracker

_VIEWS_SEARCHED, _VIEWS_FITTED, _SAMPLES = 5, 30, 500
_ROUNDS = ((2, 12.0), (1, 6.0), (1, 3.0), (0, 2.5), (0, 1.5), *[(0, 1.25)] * 5)  # pyramid level, and cutoff in px
_PRINTER = 0.02  # how far the markers may well be from the size that was given
_WRONG_SCALE, _ABSURD_SCALE = 1.15, 3.0
_FIXED, _USUAL_SHIFT, _MOST_PIECES = 0.4, 0.0015, 40  # as the tracker has them, in shares of the model's size
_LEAST_SUPPORT = 0.33  # the right set has 0.5 or more, and another with the same walls 0.25


class SetNotFoundError(ArstageError):
    """The markers were surveyed, and could still be used with the floor's frame."""


def fitted_to_set(bundle: Bundle, stage: Stage, is_near: bool) -> Bundle:
    """`is_near` says that the bundle is in an earlier survey's frame, which is probably the set's."""
    model, is_on_its_side = Model(stage), not stage.is_by_eye and lies_on_its_side(stage.scenery)
    tries = 1 if is_on_its_side else _VIEWS_SEARCHED
    if fitted := (is_near and _refined(bundle, model)) or _searched(bundle, model, tries):
        return fitted
    if stage.is_by_eye:  # it has no file whose units or axes could be wrong
        raise SetNotFoundError(
            "The markers were found, but the traced pieces are too few or too rough to place the stage by. Go by the "
            "floor markers, and then click the two ends of the front edge in the window."
        )
    # A camera stands about as far away as the model is large.
    distance = np.median(
        [
            np.linalg.norm(pose.apply(bundle.points(view)), axis=2).max()
            for view, pose in zip(bundle.views, bundle.poses, strict=True)
        ]
    )
    if is_on_its_side:
        raise SetNotFoundError("The set seems to lie on its side. Read its file with the other axis up (--up y or z).")
    if not 1 / _ABSURD_SCALE < model.size / distance < _ABSURD_SCALE:
        raise _wrong_scale(float(model.size / distance))
    raise SetNotFoundError(
        "The markers were found, but nothing in view matches the set. Show the whole model from the front, with "
        "your hands away, and check that the set is this model's."
    )


def _wrong_scale(ratio: float) -> SetNotFoundError:
    how = f"{max(ratio, 1 / ratio):,.{int(0.1 < ratio < 10)}f} times too {'large' if ratio > 1 else 'small'}"
    return SetNotFoundError(
        f"The set is about {how} for these markers. Check the units of its file (--units), the model's scale "
        "(--scale), and the side of a marker's black square (--size)."
    )


def _searched(bundle: Bundle, model: Model, tries: int) -> Bundle | None:
    for number in _clearest(bundle, tries):
        view, pose = bundle.views[number], bundle.poses[number]
        if not (found := Tracker(model, None, bundle.lens).track(view.grey, 0).pose):
            continue
        # A picture has no scale, but the markers lie on the set: how far along its line of sight is each surface?
        reach, faces = model.surfaces.cast(
            found.eye, pose.apply(bundle.points(view)).mean(axis=1) @ found.rotation, 1e6
        )
        scale = float(np.median(reach[faces >= 0])) if (faces >= 0).any() else 1.0
        moved = bundle.reframed(found.inverse() @ Pose(pose.rotation, pose.translation * scale), scale)
        if fitted := _refined(moved, model):
            if not 1 / _WRONG_SCALE < scale < _WRONG_SCALE:
                raise _wrong_scale(scale)
            return fitted
    return None


def _clearest(bundle: Bundle, count: int) -> list[int]:
    """The best view from each stretch of the survey, best first."""
    merit = [len(view.ids) + view.sharpness for view in bundle.views]
    stretches = np.array_split(np.arange(len(merit)), min(count, len(merit)))
    return sorted((max(part.tolist(), key=merit.__getitem__) for part in stretches), key=lambda at: -merit[at])


def _refined(bundle: Bundle, model: Model) -> Bundle | None:
    """Furniture never stands quite where its file has it, so each loose piece may shift and turn a little too."""
    sampler, bounds = EdgeSampler(model), np.array([mesh.bounds for mesh in model.meshes])
    sizes, first_side_m = np.linalg.norm(bounds[:, 1] - bounds[:, 0], axis=1), bundle.side_m
    loose = [piece for piece in np.argsort(-sizes) if sizes[piece] <= _FIXED * model.size][:_MOST_PIECES]
    chosen = {
        number: (Pyramid(bundle.views[number].grey), samples)
        for number in _clearest(bundle, _VIEWS_FITTED)
        if len(samples := sampler.sample(bundle.lens, bundle.poses[number], _SAMPLES))
    }
    motions = {number: _motions(samples, bounds, loose) for number, (_, samples) in chosen.items()}
    offsets, merits = np.zeros(3 * len(loose)), [0.0]
    pieces = bundle.unknowns + np.arange(len(offsets))
    for level, cutoff_px in _ROUNDS if chosen else ():
        hessian, gradient = (np.pad(part, (0, len(offsets))) for part in normal_equations(bundle))
        hessian[SIDE, SIDE] += _PRINTER**-2
        gradient[SIDE] += np.log(bundle.side_m / first_side_m) / _PRINTER**2
        hessian[pieces, pieces] += (_USUAL_SHIFT * model.size) ** -2
        gradient[pieces] += offsets / (_USUAL_SHIFT * model.size) ** 2
        merits = []
        for number, (pyramid, samples) in chosen.items():
            camera, samples = bundle.camera(number), replace(samples, points=samples.points + motions[number] @ offsets)
            edges = search_edges(pyramid, level, camera, samples, RADIUS).within(cutoff_px)
            merits.append(support(edges, samples, camera, level).overall)
            misses, says, jacobians = weighed_by_line(edges, samples, camera).rows(camera)
            shared = shared_columns(camera.lens, camera.pose, samples.points, camera.project(samples.points)[1])
            by_piece = (jacobians[:, None, 3:6] @ camera.pose.rotation @ motions[number])[:, 0]
            rows = np.column_stack([(edges.normals[:, None] @ shared)[:, 0], jacobians[:, :6], by_piece])[says > 0]
            weighed = rows.T * says[says > 0]
            columns = np.concatenate([np.arange(SHARED), bundle.view_columns(number), pieces])
            hessian[np.ix_(columns, columns)] += weighed @ rows
            gradient[columns] += weighed @ misses[says > 0]
        try:
            step = -solved(hessian, gradient, 1e-10)
        except np.linalg.LinAlgError:  # no edge is near
            return None
        bundle, offsets = bundle.moved(step), offsets + step[pieces]
    return bundle if np.median(merits) > _LEAST_SUPPORT else None


def _motions(samples: EdgeSamples, bounds: Floats, loose: list[int]) -> Floats:
    """(N, 3, offsets): how each sample moves as each loose piece goes along x, along y, and round."""
    motions = np.zeros((len(samples), 3, len(loose), 3))
    for slot, piece in enumerate(loose):
        own, (low, high) = samples.piece == piece, bounds[piece]
        arms = (samples.points[own] - (low + high) / 2) / (np.linalg.norm((high - low)[:2]) / 2 + 1e-9)
        motions[own, 0, slot, 0] = motions[own, 1, slot, 1] = 1
        motions[own, 0, slot, 2], motions[own, 1, slot, 2] = -arms[:, 1], arms[:, 0]
    return motions.reshape(len(samples), 3, 3 * len(loose))
