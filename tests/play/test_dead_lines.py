"""Connections to PostgreSQL that fall silent without closing, as when a network changes."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
import sqlalchemy as sa

from veldheer.play.storage.backend import StorageError

pytestmark = pytest.mark.anyio


class Network:
    def __init__(self, port):
        self._port = port
        self.lines, self.dead, self.tasks = set(), set(), set()
        # The next line on which these bytes are sent dies with them.
        self.fatal = None

    async def carry(self, near_in, near_out):
        self.tasks.add(asyncio.current_task())
        self.lines.add(near_out)
        far_in, far_out = await asyncio.open_connection("127.0.0.1", self._port)

        async def one_way(source, target):
            with suppress(OSError):
                while data := await source.read(65536):
                    if self.fatal and self.fatal in data:
                        self.fatal = None
                        self.dead.add(near_out)
                    if near_out not in self.dead:
                        target.write(data)
            target.close()

        await asyncio.gather(one_way(near_in, far_out), one_way(far_in, near_out))


@asynccontextmanager
async def behind_a_network(postgres):
    from veldheer.play.storage.postgres.backend import Postgres

    network, url = Network(postgres.port), postgres.new_database()
    async with await asyncio.start_server(network.carry, "127.0.0.1", 0) as relay:
        port = relay.sockets[0].getsockname()[1]
        database = Postgres(url.replace(f":{postgres.port}/", f":{port}/"))
        try:
            async with asyncio.timeout(60):
                yield network, database
        finally:
            await asyncio.to_thread(database.close)
            for line in network.lines:
                line.close()
            await asyncio.wait(network.tasks)


def notices_of(database):
    loop, heard = asyncio.get_running_loop(), asyncio.Queue()
    database.listen(lambda notice: loop.call_soon_threadsafe(heard.put_nowait, notice))
    return heard


def ask(database, **options):
    return asyncio.wrap_future(database.read(lambda c: c.scalar(sa.select(1)), **options))


async def test_work_does_not_wait_for_ever_on_lines_that_have_died(postgres, monkeypatch):
    monkeypatch.setattr("veldheer.play.storage.postgres.backend._CONNECTIONS", 1)
    async with behind_a_network(postgres) as (network, database):
        heard = notices_of(database)
        assert (await heard.get(), await ask(database)) == (None, 1)
        network.dead |= network.lines
        # A list of games has no time limit, and takes the only connection.
        with suppress(StorageError):
            await ask(database, is_long=True)
        assert (await heard.get(), await ask(database)) == (None, 1)


@pytest.mark.parametrize("moment", [b"SHOW", b"LISTEN"])
async def test_a_server_listens_again_if_the_line_dies_as_it_begins(postgres, monkeypatch, moment):
    monkeypatch.setattr("veldheer.play.storage.postgres.backend._PATIENCE_SECONDS", 1.0)
    async with behind_a_network(postgres) as (network, database):
        network.fatal = moment
        assert await notices_of(database).get() is None
        assert network.dead
