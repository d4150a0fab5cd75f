"""Runs a playtest for the command line: progress, interruption and the report."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import BinaryIO

import typer

from veldheer.cli.interruption import INTERRUPTED, stopping_as_on_ctrl_c
from veldheer.cli.output import open_output
from veldheer.cli.progress_line import ProgressLine
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.plan import Playtest
from veldheer.lab.playtest.report_data import report_data
from veldheer.lab.playtest.running import run_playtests
from veldheer.lab.playtest.tally import Tally
from veldheer.lab.workers import workers

_BAR_WIDTH = 24


@dataclass(frozen=True, kw_only=True)
class BalanceRun:
    playtests: list[Playtest]
    worker_count: int
    scheduler: str | None
    language: str
    as_json: bool
    html: str | None

    def run(self) -> None:
        tallies = [Tally(playtest) for playtest in self.playtests]
        stop: Exception | None = None
        # Opened first, so that a wrong path is refused before the games are played.
        with nullcontext() if self.html is None else open_output(self.html) as page:
            try:
                self._play(tallies)
            except KeyboardInterrupt:
                stop = typer.Exit(INTERRUPTED)
            except VeldheerError as error:
                stop = error
            if stop and not all(tally.games for tally in tallies):
                raise stop
            columns = [Figures(tally) for tally in tallies]
            if page:
                self._write_page(columns, page)
        self._print(columns)
        if stop:
            raise stop

    def _play(self, tallies: list[Tally]) -> None:
        with stopping_as_on_ctrl_c(), workers(self.worker_count, self.scheduler) as pool:
            if pool.is_empty:
                waiting = Message("The cluster has no workers yet. The playtest waits for one.")
                print(waiting.render(self.language), file=sys.stderr)
            self._follow(run_playtests(pool, tallies))

    def _follow(self, progress: Iterator[tuple[int, int]]) -> None:
        line = ProgressLine()
        try:
            for played, due in progress:
                if line.is_due:
                    bar = f"[{'#' * (_BAR_WIDTH * played // due):<{_BAR_WIDTH}}] "
                    line.show(f"{bar if line.is_watched else ''}{played}/{due}")
        finally:
            line.wipe()

    def _write_page(self, columns: list[Figures], page: BinaryIO) -> None:
        from veldheer.lab.playtest.report_page import report_page

        page.write(report_page(columns, self.language).encode())

    def _print(self, columns: list[Figures]) -> None:
        if self.as_json:
            print(json.dumps(report_data(columns, self.language)))
        elif self.html != "-":
            from veldheer.cli.balance_summary import print_summary

            print_summary(columns, self.language)
