"""The colours that a lamp can be given, by name."""

from arstage.stage.lamps import Triple

# As each looks on white card, in sRGB from 0 to 1. They are paler than the sheets, as the eye adapts to a lit stage.
GELS: dict[str, Triple] = {
    "white": (1.0, 1.0, 1.0),
    "warm": (1.0, 0.9, 0.76),
    "cold": (0.8, 0.9, 1.0),
    "straw": (1.0, 0.92, 0.62),
    "yellow": (1.0, 0.94, 0.35),
    "gold": (1.0, 0.82, 0.42),
    "amber": (1.0, 0.72, 0.34),
    "orange": (1.0, 0.56, 0.2),
    "red": (1.0, 0.24, 0.2),
    "pink": (1.0, 0.64, 0.74),
    "magenta": (1.0, 0.32, 0.84),
    "lavender": (0.8, 0.7, 1.0),
    "purple": (0.62, 0.34, 1.0),
    "deep blue": (0.2, 0.28, 1.0),
    "blue": (0.36, 0.52, 1.0),
    "moonlight": (0.52, 0.66, 0.92),
    "steel blue": (0.64, 0.8, 1.0),
    "turquoise": (0.3, 0.92, 0.9),
    "green": (0.36, 0.92, 0.42),
}
GAMMA = 2.2  # from those colours, and from a lamp's level, to linear light
