"""The laws on offer, in the director's words, and the settings that each starts with."""

from typing import NamedTuple

from arstage.desk.poses.parts import form_of, range_of
from arstage.figures.rig.parameters import is_length, mirrored
from arstage.show.pose_keys import LONGEST_S, AttachedLaw, LawKind

LAWS: dict[LawKind, tuple[str, str]] = {
    "oscillation": ("Swing to and fro", "It waves or trembles about its keys."),
    "spring": ("Spring", "It lags behind its keys, and overshoots them."),
    "pendulum": ("Hang and swing", "It swings as a limp limb does, under its own weight."),
    "fall": ("Fall", "It drops, and bounces."),
    "ease": ("Ease to a value", "It goes there gently, over the law's whole time."),
    "hold": ("Hold still", "It stays as it was when the law began."),
    "follow": ("Follow another part", "It copies that part."),
    "formula": ("Formula", "Of t, the seconds since the law began, and keyed, the keys' value."),
    "recurrence": ("Step by step", "The next value, 120 times a second, from value, speed, dt, t and keyed."),
}


class Setting(NamedTuple):
    label: str
    usual: float
    low: float
    high: float
    form: str = "%.2f"


def laws_for(parameter: str) -> list[LawKind]:
    unfit = {"fall": parameter != "pelvis.rise", "pendulum": not form_of(parameter).endswith("°")}
    return [kind for kind in LAWS if not unfit.get(kind)]


def settings_of(kind: LawKind, parameter: str) -> dict[str, Setting]:
    (low, high), form = range_of(parameter), form_of(parameter)
    swing = 0.05 if is_length(parameter) else min(0.2 * (high - low), 20)
    settings: dict[LawKind, dict[str, Setting]] = {
        "oscillation": {
            "amplitude": Setting("How far", swing, 0, (high - low) / 2, form),
            "hertz": Setting("A second", 2, 0.1, 10, "%.1f times"),
            "damping": Setting("Dying away", 0, 0, 5),
        },
        "spring": {"hertz": Setting("A second", 1.5, 0.2, 6, "%.1f times"), "damping": Setting("Damping", 0.3, 0, 2)},
        "pendulum": {
            "length_m": Setting("Length", 0.7, 0.1, 2, "%.2f m"),
            "mass_kg": Setting("Mass", 3.5, 0.2, 40, "%.1f kg"),
            "torque": Setting("Torque", 0, -30, 30, "%.1f N m"),
            "damping": Setting("Damping", 1, 0, 8),
            "hanging": Setting("Hangs at", max(low, 0), low, high, form),
        },
        "fall": {"floor": Setting("Down to", -0.5, low, high, form), "bounce": Setting("Bounce", 0.3, 0, 0.95)},
        "ease": {"to": Setting("To", (low + high) / 2, low, high, form)},
        "follow": {"gain": Setting("Times", 1, -3, 3), "offset": Setting("Plus", 0, low - high, high - low, form)},
    }
    return settings.get(kind, {})


def new_law(kind: LawKind, parameter: str, start_s: float, end_s: float) -> AttachedLaw:
    swing, twin = settings_of("oscillation", parameter)["amplitude"].usual, mirrored(parameter)[0]
    formulas = {"formula": f"keyed + {swing:g} * sin(2 * pi * t)", "recurrence": "value + 3 * (keyed - value) * dt"}
    return AttachedLaw(
        parameter=parameter,
        kind=kind,
        settings={name: setting.usual for name, setting in settings_of(kind, parameter).items()},
        formula=formulas.get(kind, ""),
        leader=twin if twin != parameter else "chest.twist" if parameter == "head.twist" else "head.twist",
        start_s=start_s,
        end_s=min(end_s, LONGEST_S),
    )
