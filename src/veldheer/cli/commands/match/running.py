"""Runs a match for the command line: progress, interruption and the report."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

import typer

from veldheer.cli.interruption import INTERRUPTED, stopping_as_on_ctrl_c
from veldheer.cli.progress_line import ProgressLine
from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.lab.match.openings import OpeningPlan
from veldheer.lab.match.players.player import Forfeit
from veldheer.lab.match.report import progress_line, report_data, report_lines
from veldheer.lab.match.running import FinishedGame, run_match
from veldheer.lab.match.saved_match import open_saved_match, settings_of
from veldheer.lab.match.setup import MatchSetup
from veldheer.lab.match.sprt import Sprt
from veldheer.lab.match.standings import Standings
from veldheer.lab.workers import workers


@dataclass(frozen=True, kw_only=True)
class MatchRun:
    setup: MatchSetup
    plan: OpeningPlan
    games: int
    sprt: Sprt | None
    pgn: str | None
    worker_count: int
    scheduler: str | None
    language: str
    as_json: bool

    def run(self) -> None:
        standings = Standings(self.sprt)
        try:
            self._play(standings)
        except KeyboardInterrupt:
            self._report(standings, is_complete=False)
            self._note(
                Message("Interrupted. The same command resumes the match.")
                if self.pgn
                else Message("Interrupted. With --pgn, a match can resume.")
            )
            raise typer.Exit(INTERRUPTED) from None
        except VeldheerError:
            # Without a file, this is all that is left of the games before a worker was lost.
            if standings.games:
                self._report(standings, is_complete=False)
            raise
        self._report(standings, is_complete=True)

    def _play(self, standings: Standings) -> None:
        with stopping_as_on_ctrl_c(), ExitStack() as stack:
            file = None
            if self.pgn is not None:
                settings = settings_of(self.setup, self.plan)
                file = stack.enter_context(open_saved_match(self.pgn, settings))
                if count := len(file.results):
                    self._note(
                        Message("Games already in {file}: {count}", file=self.pgn, count=count)
                    )
            pool = stack.enter_context(workers(self.worker_count, self.scheduler))
            if pool.is_empty:
                self._note(Message("The cluster has no workers yet. The match waits for one."))
            self._follow(
                run_match(pool, self.setup, self.plan, self.games, standings, file), standings
            )

    def _follow(self, games: Iterator[FinishedGame], standings: Standings) -> None:
        line = ProgressLine()
        try:
            for game in games:
                if game.result.ending in list(Forfeit):
                    line.wipe()
                    number = game.result.number + 1
                    self._note(Message("Game {number}: {text}", number=number, text=game.reason))
                if line.is_due:
                    line.show(progress_line(standings, self.games))
        finally:
            line.wipe()

    def _report(self, standings: Standings, *, is_complete: bool) -> None:
        if self.as_json:
            print(json.dumps(report_data(self.setup, standings) | {"complete": is_complete}))
            return
        for line in report_lines(self.setup, standings):
            print(line.render(self.language))

    def _note(self, text: Phrase) -> None:
        print(text.render(self.language), file=sys.stderr)
