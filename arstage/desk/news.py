"""What the director is told. A remedy that names a command or a flag is put in the window's terms."""

import re
from dataclasses import dataclass

_IN_THE_WINDOW = {
    r"arstage dress": "The Cast tab changes that.",
    r"arstage voices": "Download some in Sound > Choose the voices.",
    r"--cast": "The Cast tab adds a character.",
    r"arstage name": "The Script tab asks which piece or spot each one is.",
    r"--play|arstage calibrate flip": "",
    r"--size": "Check the set's units and the model's scale in the Set tab, and the side of the black square.",
    r"--units|--up": "If that is wrong, the Set tab can read the file in other units.",
    r"--script": "Load one from the File menu.",
    r"--camera none": "The Camera menu can load another lens file, or forget this one.",
    r"--camera": "For the closest fit, measure the lens in Camera > Set up the model.",
    r"--markers|--set": "The File menu loads a set, and the Camera menu a marker layout.",
    r"--line": "Choose a line of the script first.",
    r"or give a command --start": "Camera > Set up the model finds it by markers, or by four clicks.",
    r"--start": "Or choose 'Find the model by its corners' in the Camera menu.",
}


@dataclass(frozen=True)
class News:
    text: str
    is_problem: bool = False


def in_window_terms(text: str) -> str:
    if "--" not in text and "arstage " not in text:
        return text
    sentences = re.split(r"(?<=[.:]) (?=[A-Z'])", text)
    return " ".join(filter(None, dict.fromkeys(map(_reworded, sentences))))


def _reworded(sentence: str) -> str:
    way = next((way for flag, way in _IN_THE_WINDOW.items() if re.search(rf"(?<![\w-])(?:{flag})\b", sentence)), None)
    return sentence if way is None else way
