"""The pose editor in the real window, from a first drag to a direction that uses the phrase."""

import shutil

import numpy as np
import pytest

from arstage.show.archive import save_show
from arstage.show.casting import set_cast
from arstage.show.edits import direct, empty_show
from tests.support.window import opened

pytestmark = pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool")
