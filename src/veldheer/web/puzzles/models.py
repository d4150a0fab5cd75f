"""What the puzzle page and the server send each other."""

from typing import Annotated

from pydantic import BaseModel, Field

from veldheer.web.schemas.requests import Request, TurnText
from veldheer.web.schemas.responses import Hint, PositionView

_Name = Annotated[str, Field(max_length=64)]


class PuzzleWish(Request):
    theme: _Name | None = None
    skipped: list[_Name] = Field(default=[], max_length=50)
    after: _Name | None = Field(default=None, description="The puzzle that was shown last.")


class PuzzleMoment(Request):
    attempt: str = Field(pattern="^[0-9a-z-]{1,32}$", description="The page's name for this go.")
    played: int = Field(ge=0, description="How many turns of the solution are on the board.")


class PuzzleTry(PuzzleMoment):
    turn: TurnText


class PuzzleView(BaseModel):
    """Without the solution."""

    id: str
    fen: str
    position: PositionView
    task: str
    note: str = Field(description="Why the solver gets it, and what came before.")
    description: str = Field(description="Its themes and difficulty, which would help the solver.")
    is_own: bool


class ThemeChoice(BaseModel):
    name: str
    title: str
    count: int


class SolverStanding(BaseModel):
    rating: int
    tally: str
    themes: list[ThemeChoice]


class PuzzleOffer(BaseModel):
    puzzle: PuzzleView | None
    why_none: str | None
    standing: SolverStanding


class Recorded(BaseModel):
    standing: SolverStanding | None = Field(description="Null if it could not be stored.")
    change: int = Field(description="Of the rating.")
    problem: str | None


class PuzzleVerdict(BaseModel):
    is_right: bool
    position: PositionView = Field(description="After the turn.")
    reply: PositionView | None = Field(description="None after the solution's last turn.")
    explanation: str
    recorded: Recorded | None


class HintedPiece(BaseModel):
    cell: str | None = Field(description="None for a piece beside the board.")
    words: str


class PuzzleHint(BaseModel):
    piece: HintedPiece | None
    turn: Hint
    recorded: Recorded


class PuzzleSolution(BaseModel):
    positions: list[PositionView] = Field(description="After each turn that was still to come.")
    recorded: Recorded


class KeptMistake(BaseModel):
    puzzle: str | None = Field(description="Its id, unless no one turn stood out.")
