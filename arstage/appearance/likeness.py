"""Evidence from colour alone, by comparison with the colours that this hand and this model have been seen to have."""

import numpy as np

from arstage.base.arrays import Floats, Ints, Picture
from arstage.base.compiled import kernel

STALE = 0.45  # a patch with more than this on average is a place that something has left
_BINS = 32**3
_WEIGHT = 0.25
VOUCHES = 0.7 * _WEIGHT
_RARE = 2e-4  # a share of all pixels
_BLACK = 3 << 10  # the bins below this are not learnt: a black sleeve must not vouch for deep shadows


def likenesses(frame: Picture, expected: Picture, surely_front: Picture, front: Picture) -> tuple[Floats, Floats]:
    """Evidence for each pixel, which is all that there is where the plate is in doubt. And, from -1 to 1, how much
    more the frame there is like the rest of the model than the plate is: it is the plate that has a hand in it."""
    now, before = _bins(frame.reshape(-1)), _bins(expected.reshape(-1))
    votes, stale = _likenesses(now, before, surely_front.reshape(-1), front.reshape(-1))
    return votes.reshape(front.shape), stale.reshape(front.shape)


@kernel
def _bins(colours: Picture) -> Ints:
    """Coarse in brightness and fine in hue."""
    bins = np.empty(len(colours) // 3, np.uint16)
    for i in range(len(bins)):
        blue, green, red = np.int32(colours[3 * i]), np.int32(colours[3 * i + 1]), np.int32(colours[3 * i + 2])
        blueness = min(max(int(blue - green + 64) >> 2, 0), 31)
        redness = min(max(int(red - green + 32) >> 2, 0), 31)
        bins[i] = (green >> 3) << 10 | blueness << 5 | redness
    return bins


@kernel
def _likenesses(now: Ints, before: Ints, surely_front: Picture, front: Picture) -> tuple[Floats, Floats]:
    hands, models, hand_count, model_count = np.zeros(_BINS, np.float32), np.zeros(_BINS, np.float32), 1, 1
    for i in range(0, len(now), 3):
        if surely_front[i] and now[i] >= _BLACK:
            hands[now[i]], hand_count = hands[now[i]] + 1, hand_count + 1
        elif not front[i]:
            models[now[i]], model_count = models[now[i]] + 1, model_count + 1
    votes, stale, rare = np.empty(len(now), np.float32), np.empty(len(now), np.float32), np.float32(_RARE)
    per_hand, per_model = np.float32(1 / hand_count), np.float32(1 / model_count)
    for i in range(len(now)):
        hand, model, was = hands[now[i]] * per_hand, models[now[i]] * per_model, models[before[i]] * per_model
        votes[i] = np.float32(_WEIGHT) * (hand - model) / (hand + model + rare)
        stale[i] = (model - was) / (model + was + 5 * rare)
    return votes, stale
