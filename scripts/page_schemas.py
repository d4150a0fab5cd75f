"""Prints the JSON Schemas from which page_types.mjs generates the page's types."""

import json

from fastapi import FastAPI
from pydantic import BaseModel

from veldheer.rules.reading.json_schema import schema_text
from veldheer.web.app import ROUTE_MODULES
from veldheer.web.live.messages import Incoming
from veldheer.web.playtests.events import PlaytestProgress, PlaytestReport, PlaytestWaiting
from veldheer.web.puzzles.finding import SearchDone
from veldheer.web.puzzles.search import SearchProgress
from veldheer.web.schemas.socket import Outgoing
from veldheer.web.teaching.models import LessonDone
from veldheer.web.teaching.work import LessonProgress
from veldheer.web.views.topics import Exercise
from veldheer.workshop.vocabulary import Vocabulary


class Messages(BaseModel):
    """What travels over a socket, in a stream or inside a page, so that OpenAPI would miss it."""

    to_socket: Incoming
    from_socket: Outgoing
    playtest: PlaytestWaiting | PlaytestProgress | PlaytestReport
    lesson: LessonProgress | LessonDone
    search: SearchProgress | SearchDone
    exercise: Exercise
    vocabulary: Vocabulary


def main() -> None:
    app = FastAPI(separate_input_output_schemas=False)
    for module in ROUTE_MODULES:
        app.include_router(module.router)
    app.add_api_route("/messages", lambda: None, response_model=Messages)
    models = app.openapi()["components"]["schemas"]
    print(json.dumps({"models": models, "definition": json.loads(schema_text(is_short=False))}))


if __name__ == "__main__":
    main()
