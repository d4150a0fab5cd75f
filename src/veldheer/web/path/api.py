"""The learning path's page and routes."""

from fastapi import APIRouter

from veldheer.web.description import INTERNAL

router = APIRouter(tags=["path", INTERNAL])
