"""The docs and /openapi.json agree on which routes are public."""

import re

import httpx

from support.paths import ROOT
from veldheer.web.app import ROUTE_MODULES

DOCS = ROOT / "docs"
INTERNAL_PAGES = {"/api/games/*/rules", "/playtest/report"}


def shape(path):
    return re.sub(r"\{[\w:]+\}|\b[A-Z_]{2,}\b", "*", path)


def requests_in(page):
    found = re.findall(r"`(GET|POST|PUT|DELETE) (/[^`?]*)", page.read_text(encoding="utf-8"))
    return {(method.lower(), shape(path)) for method, path in found}


def test_the_public_routes_are_those_in_the_docs(server):
    paths = httpx.get(f"{server}/openapi.json", trust_env=False).json()["paths"]
    public = {
        (method, shape(path))
        for path, operations in paths.items()
        for method, operation in operations.items()
        if "internal" not in operation["tags"]
    }
    assert requests_in(DOCS / "http.md") == public
    for page in DOCS.glob("*.md"):
        assert requests_in(page) <= public, page.name


def test_the_public_pages_are_those_in_the_docs():
    routes = [route for module in ROUTE_MODULES for route in module.router.routes]
    pages = [route for route in routes if not getattr(route, "include_in_schema", True)]
    listed = re.findall(r"^\| `(/.*?)`", (DOCS / "web.md").read_text(encoding="utf-8"), re.M)
    assert {shape(page.path) for page in pages} - INTERNAL_PAGES == set(map(shape, listed))
