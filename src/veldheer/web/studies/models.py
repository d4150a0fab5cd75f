"""What the analysis board and the server send each other about studies."""

from typing import Annotated, Final

from pydantic import AfterValidator, BaseModel, Field

from veldheer.records.comments import comment_text
from veldheer.web.analysis.models import (
    MAX_TREE_TURNS,
    Note,
    SpelledTree,
    SpelledTurn,
    Tree,
    TreeTurn,
    Upload,
)
from veldheer.web.analysis.review import Judgement
from veldheer.web.schemas.requests import Request, Version

MAX_NAME: Final = 120
# The page makes these up, so that a request whose answer was lost is safe to send again.
TOKEN: Final = "^[0-9a-f]{16,32}$"

Name = Annotated[
    str, Field(max_length=MAX_NAME), AfterValidator(lambda name: comment_text(name) or "?")
]
Token = Annotated[str, Field(pattern=TOKEN)]


class ReviewedTurn(TreeTurn):
    review: Judgement | None = None


class ReviewedTree(Tree):
    """The database holds this as JSON, so whatever it once took must stay readable."""

    turns: list[ReviewedTurn] = Field(default=[], max_length=MAX_TREE_TURNS)  # type: ignore[assignment]


class ShownTurn(SpelledTurn):
    review: Judgement | None


class ShownTree(SpelledTree):
    turns: list[ShownTurn]  # type: ignore[assignment]


class Heading(BaseModel):
    """What the list of a study's games shows and searches."""

    tags: dict[str, str]
    opening: dict[str, str] = Field(description="The first turns, by language.")
    has_slip: bool = False


class ListedGame(Heading):
    number: int


class StudyView(BaseModel):
    id: str
    name: str
    origin: str | None = Field(description="The played game that it was begun from.")
    updated: float = Field(description="In seconds since 1970.")
    is_deleted: bool
    game_count: int


class StudyContents(StudyView):
    games: list[ListedGame]


class StudyGame(BaseModel):
    revision: int
    tree: ShownTree


class Renaming(Request):
    name: Name


class Deletion(Request):
    is_deleted: bool


class Opening(Request):
    name: Name | None = Field(default=None, description="Of a new study; else its first game's.")
    writer: Token
    upload: Upload


class Opened(BaseModel):
    first: int | None = Field(description="The number of the first game added, if any.")
    offset: int = Field(default=0, description="A game's number in the study, less that in a note.")
    notes: list[Note]


class Change(Request):
    name: Name = Field(description="Of the study, if it is new.")
    origin: Annotated[str, Field(pattern="^[0-9A-Za-z:_-]{1,40}$")] | None = None
    writer: Token = Field(description="New each time that a page opens a game.")
    change: Version = Field(description="Rises with each of the writer's changes.")
    number: Version | None = None
    revision: Version | None = Field(default=None, description="The one that was edited.")
    inherited: list[tuple[Token, Version]] = Field(
        default=[], max_length=10, description="Earlier writers and changes that this one includes."
    )
    tree: ReviewedTree


class SavedGame(BaseModel):
    number: int = Field(description="A new one if somebody else changed the game meanwhile.")
    revision: int
    is_revived: bool = Field(description="The game or its study had been deleted.")
