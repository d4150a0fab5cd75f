"""What /openapi.json says beside the routes: which of them are public, and the refusals."""

from typing import Any, Final

from veldheer.web.schemas.responses import Problem

# Every route without this tag has to stay, and is in docs/http.md.
INTERNAL: Final = "internal"
TAGS: Final = [
    {
        "name": INTERNAL,
        "description": "Not public: these serve Veldheer's own pages, and may change or go.",
    }
]
_CAUSES: Final = {
    400: "The body is not JSON.",
    401: "A seat's token is needed.",
    403: "The wrong seat or maker, engine help with a running online game, or another website.",
    404: "There is no such game or design.",
    409: "The version or revision is stale, or the seat is taken.",
    413: "The body is too large.",
    422: "An illegal move or other faulty input, with the reason.",
    429: "A limit is reached, or the engine is busy.",
    503: "The database cannot be used; nothing is confirmed.",
}
_PROBLEM: Final = {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
REFUSALS: Final[dict[int | str, dict[str, Any]]] = {
    status: {"description": cause, "content": _PROBLEM} for status, cause in _CAUSES.items()
}
# Only once: FastAPI builds a model anew for each route and status, which delays the first page.
REFUSALS[422]["model"] = Problem
