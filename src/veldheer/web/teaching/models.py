"""What the workshop asks about a teaching, and what it is told."""

from typing import Annotated, Literal

from pydantic import Base64Bytes, BaseModel, Field
from typing_extensions import TypedDict

from veldheer.lab.lessons import FEWEST_EXAM_GAMES, MOST_GAMES
from veldheer.web.routes.designs import DefinitionText
from veldheer.web.schemas.requests import Request


class TeachingQuestion(DefinitionText):
    design: Annotated[str, Field(max_length=64)] | None = None


class TeachingFile(Request):
    name: Annotated[str, Field(max_length=255)]
    data: Base64Bytes


class LessonOrder(DefinitionText):
    games: Annotated[int, Field(ge=FEWEST_EXAM_GAMES, le=MOST_GAMES)] = MOST_GAMES
    file: TeachingFile | None = Field(None, description="Weights to test, instead of self-play.")


class TeachingView(BaseModel):
    state: Literal["untaught", "outdated", "not_stronger", "stronger"]
    headline: str
    details: list[str]
    can_forget: bool


class BundledDefinition(BaseModel):
    name: str
    data: str = Field(description="In base64.")


class LessonDone(TypedDict):
    event: Literal["report"]
    is_better: bool
