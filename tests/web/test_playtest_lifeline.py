"""The playtest's process does not wait on its input, and ends when nobody reads its output."""

import json
import pickle
import subprocess
import sys
from contextlib import suppress

import psutil

from veldheer.board.games import rules_for
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.preparing import Order
from veldheer.web.playtests.process import Job

COMMAND = [sys.executable, "-c", "from veldheer.web.playtests.process import main; main()"]


def test_it_plays_on_after_the_end_of_its_input_and_ends_with_its_reader():
    order = Order([Playtest(rules_for("chess"), None, games=2000, nodes=200, is_quick=True)])
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            with process.stdin:
                pickle.dump(Job(order, "en", workers=1, seconds=600), process.stdin)
            assert any(json.loads(line).get("played") for line in process.stdout)
            workers = psutil.Process(process.pid).children()
            # With its workers halted it has no news, so only its lifeline can end it.
            for worker in workers:
                worker.suspend()
            try:
                process.stdout.close()
                assert process.wait(timeout=60) == 1
            finally:
                for worker in workers:
                    with suppress(psutil.NoSuchProcess):
                        worker.resume()
        finally:
            process.kill()
