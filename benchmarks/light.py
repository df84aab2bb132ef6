"""Reading the lamp's direction from one picture of the demo's model, beside always assuming the usual lamp."""

from itertools import product

import numpy as np

from arstage.appearance.light_meter import LightMeter
from arstage.demo.scene import demo_room
from arstage.demo.webcam import LENS, hand_held_pose
from arstage.stage.facets import Facets
from arstage.stage.real_light import RealLight
from tests.support.lamplight import degrees_between, photographed, toward


def lamp(report, folder):
    stage, read, assumed = demo_room().stage(1), [], []
    for number, (bearing, height) in enumerate(product((-120, -70, -20, 30, 80, 150), (35, 60))):
        true, pose, meter = toward(bearing, height), hand_held_pose(number), LightMeter(Facets.of(stage, stage.pieces))
        meter.see(photographed(true, pose), LENS, pose, 0.0)
        read.append(degrees_between(meter.light.toward, true))
        assumed.append(degrees_between(RealLight().toward, true))
        print(f"from {bearing:4}°, {height}° up: read {read[-1]:.0f}° off, assumed {assumed[-1]:.0f}° off")
    report.check(f"median degrees off, where assuming gives {np.median(assumed):.0f}", np.median(read), "<=", 12)
