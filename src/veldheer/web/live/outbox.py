"""What waits to be sent on one socket. It is small however slowly the other end reads."""

import asyncio
from collections import deque
from typing import Literal

Topic = Literal["state", "presence"]


class Outbox:
    """A newer state or presence takes the place of one that still waits."""

    def __init__(self) -> None:
        self._newest: dict[Topic, str] = {}
        self._replies = deque[str]()
        self._has_news = asyncio.Event()
        self.close_code: int | None = None

    @property
    def reply_count(self) -> int:
        return len(self._replies)

    def replace(self, topic: Topic, text: str) -> None:
        self._newest[topic] = text
        self._has_news.set()

    def add(self, text: str) -> None:
        self._replies.append(text)
        self._has_news.set()

    def close(self, code: int) -> None:
        """After what waits now."""
        self.close_code = self.close_code or code
        self._has_news.set()

    async def take(self) -> str | None:
        """None once it is closed and empty. A state goes before the reply that speaks of it."""
        while not (self._newest or self._replies or self.close_code):
            self._has_news.clear()
            await self._has_news.wait()
        if self._newest:
            return self._newest.pop("state", None) or self._newest.pop("presence")
        return self._replies.popleft() if self._replies else None
