"""The demo's model under any lamp, ray-traced by the demo's baker, which shares nothing with the light meter."""

from contextlib import closing
from dataclasses import replace
from unittest.mock import patch

import numpy as np

from arstage.demo import bake
from arstage.demo.model_box import blocks
from arstage.demo.webcam import LENS, ModelCamera
from arstage.stage.real_light import LightChoice, RealLight


def toward(bearing_deg, height_deg):
    return np.array(LightChoice(bearing_deg=bearing_deg, height_deg=height_deg).over(RealLight()).toward)


def degrees_between(one, other):
    return float(np.degrees(np.arccos(min(np.dot(one, other), 1))))


def photographed(lamp, pose, lens=LENS):
    coarse = [replace(block, pixels_per_m=min(block.pixels_per_m, 40)) for block in blocks()]
    with patch.object(bake, "_LAMP", lamp), closing(ModelCamera(model=bake.bake(coarse))) as camera:
        return camera.photograph(lens, pose)
