"""Runs a playtest for the command line: progress, interruption and the report."""

import json
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import BinaryIO

import typer

from veldheer.cli.files.kinds import FileKind
from veldheer.cli.files.output import open_growing_output
from veldheer.cli.interruption import INTERRUPTED, stopping_as_on_ctrl_c
from veldheer.cli.language import tell
from veldheer.cli.progress_line import ProgressLine
from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.preparing import Order, prepared
from veldheer.lab.playtest.report.data import report_data
from veldheer.lab.playtest.running import run_playtests
from veldheer.lab.playtest.tally import Tally
from veldheer.lab.workers import workers

_BAR_WIDTH = 24


@dataclass(frozen=True, kw_only=True)
class BalanceRun:
    order: Order
    worker_count: int
    scheduler: str | None
    language: str
    as_json: bool
    html: str | None
    inputs: list[str]

    def run(self) -> None:
        tallies: list[Tally] = []
        stop: Exception | None = None
        # Opened first, so that a wrong path is refused before the games are played.
        with self._open_page() as page:
            try:
                self._play(tallies)
            except KeyboardInterrupt:
                stop = typer.Exit(INTERRUPTED)
            except VeldheerError as error:
                stop = error
            if stop and not (tallies and all(tally.games for tally in tallies)):
                raise stop
            columns = [Figures(tally) for tally in tallies]
            if page:
                self._write_page(columns, page)
            if stop:
                self._print(columns)
                raise stop
        self._print(columns)

    def _open_page(self) -> AbstractContextManager[BinaryIO | None]:
        if self.html is None:
            return nullcontext()
        return open_growing_output(self.html, FileKind.HTML, self.inputs, self.language)

    def _play(self, tallies: list[Tally]) -> None:
        """Adds the tallies to the list, so that an interruption leaves what they have counted."""
        line = ProgressLine()

        def show(share: float, text: str) -> None:
            if line.is_due:
                bar = f"[{'#' * int(_BAR_WIDTH * share):<{_BAR_WIDTH}}] "
                line.show(bar + text if line.is_watched else text)

        def show_learning(share: float) -> None:
            learning = Message("Learning the game: {percent}%", percent=int(100 * share))
            show(share, learning.render(self.language))

        with stopping_as_on_ctrl_c(), workers(self.worker_count, self.scheduler) as pool:
            if pool.is_empty:
                waiting = Message("The cluster has no workers yet. The playtest waits for one.")
                tell(waiting, self.language)
            try:
                tallies += map(Tally, prepared(pool, self.order, show_learning))
                for played, due in run_playtests(pool, tallies):
                    show(played / due, f"{played}/{due}")
            finally:
                line.wipe()

    def _write_page(self, columns: list[Figures], page: BinaryIO) -> None:
        from veldheer.lab.playtest.report.page import report_page

        page.write(report_page(columns, self.language).encode())

    def _print(self, columns: list[Figures]) -> None:
        if self.as_json:
            print(json.dumps(report_data(columns, self.language)))
        elif self.html != "-":
            from veldheer.cli.commands.balance.summary import print_summary

            print_summary(columns, self.language)
