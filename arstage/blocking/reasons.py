"""Why the apprentice made a move. It is saved with the move, so it reads the same whatever the rules have become."""

from pydantic import Field

from arstage.base.records import Record


class Reason(Record):
    """A rule that had its say."""

    rule: str
    because: str
    certainty: int = Field(ge=-100, le=100)
    depth: int = Field(default=0, ge=0, le=50)  # one more than that of the rule whose condition it supports
    of_the_picture: bool = False  # then its certainty is how much better the move leaves the picture in this respect

    @property
    def told(self) -> str:
        verdict = "A better picture. " if self.certainty > 0 else "A worse picture. "
        return verdict * self.of_the_picture + self.because


class Why(Record):
    way: str  # the rules' conclusion, such as `the actor comes downstage`
    doing: str  # the move in words, without its subject. `{other}` stands for that character's name.
    other: str | None = None
    certainty: int = Field(ge=-100, le=100)
    reasons: tuple[Reason, ...] = ()
    beat: tuple[str, ...] = ()  # the proposals that lost to it, in words
    kept: bool = False  # the director has accepted it, so blocking the scene again leaves it
