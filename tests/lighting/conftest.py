import pytest

from arstage.blocking.lighting.telling import cue_in_words
from arstage.show.briefing import tell


@pytest.fixture
def called(scripted):
    """Gives the scripted show with these sentences, by the speech that they are on."""

    def call(calls, show=scripted):
        for line, sentences in calls.items():
            show = tell(show, 1, sentences.split(" | "), line=line, preview=True).show
        return show

    return call


@pytest.fixture
def sheet():
    """Gives a scene's cues, each as its number and its words."""
    return lambda show, scene=1: [(c.number, cue_in_words(c, show.telling())) for c in show.scene(scene).lights]
