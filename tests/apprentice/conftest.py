import pytest

from arstage.show.apprenticeship import block_scene
from tests.support.apprentice import show_of
from tests.support.directors import standard_book
from tests.support.plays import long_act


@pytest.fixture(scope="session")
def book():
    return standard_book()


@pytest.fixture(scope="session")
def act():
    return show_of(long_act())


@pytest.fixture(scope="session")
def blocked(act, book):
    return block_scene(act, 1, book)
