"""Edges as the tracker uses them: sampled for the current view, and corrected for where the furniture really is."""

from arstage.tracking.edge_samples import EdgeSampler, EdgeSamples
from arstage.tracking.model import Model
from arstage.tracking.piece_offsets import PieceOffsets
from arstage.tracking.projection import CameraState
from arstage.tracking.views import view_change

SAMPLES = 500
_RESAMPLE_AFTER = 0.035  # of `view_change`: about two degrees round the model


class EdgeCue:
    def __init__(self, model: Model) -> None:
        self.sampler, self.offsets = EdgeSampler(model), PieceOffsets(model)
        self.is_confirmed = False  # the picture has shown that this is the right set
        self._model = model
        self._cached: tuple[CameraState, EdgeSamples] | None = None

    @property
    def likely_pan(self) -> float:
        """In rad/s. A camera that has looked away swings back, and its rolling shutter then shears the set."""
        return 1.5 if self.is_confirmed and self._model.has_set else 0.0

    def samples(self, camera: CameraState) -> EdgeSamples:
        """What is hidden is worked out again only when the view has changed."""
        if not self._cached or view_change(self._cached[0].pose, camera.pose, self._model) > _RESAMPLE_AFTER:
            self._cached = camera, self.sampler.sample(camera.lens, camera.pose, SAMPLES)
        return self.offsets.corrected(self._cached[1])
