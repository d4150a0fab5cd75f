"""The process that runs one playtest for the server, and writes its news as lines of JSON.

It also makes the report, which would stall the server.
"""

import json
import math
import pickle
import sys
import time
import traceback
from collections.abc import Mapping
from typing import NamedTuple, cast

from veldheer.errors import VeldheerError
from veldheer.i18n import Message, Phrase
from veldheer.lab.playtest.figures import Figures
from veldheer.lab.playtest.preparing import Order, prepared
from veldheer.lab.playtest.report.data import report_data
from veldheer.lab.playtest.report.tables import comparison_of, names_of, settings_of, tables_of
from veldheer.lab.playtest.running import run_playtests
from veldheer.lab.playtest.tally import Tally
from veldheer.lab.workers import workers
from veldheer.web.playtests.events import (
    PlaytestProgress,
    PlaytestReport,
    ReportData,
    ReportSummary,
    SummaryRow,
)

_SECONDS_BETWEEN_NEWS = 0.25
_TOO_LONG = Message("the playtest took too long; choose a smaller one")
_TABLES_IN_SUMMARY = ("results", "course")


class Job(NamedTuple):
    order: Order
    language: str
    workers: int
    # After this long, the report is made of the games so far.
    seconds: float


def main() -> None:
    job: Job = pickle.load(sys.stdin.buffer)
    try:
        _tell(_report(_play(job), job.language))
    except VeldheerError as error:
        _tell({"event": "error", "detail": error.describe(job.language)})
    except Exception:
        _tell({"event": "crash", "detail": traceback.format_exc()})


def _tell(news: Mapping[str, object]) -> None:
    print(json.dumps(news), flush=True)


def _play(job: Job) -> list[Figures]:
    deadline, told = time.monotonic() + job.seconds, -math.inf

    def tell_progress(progress: PlaytestProgress) -> None:
        nonlocal told
        if time.monotonic() - told >= _SECONDS_BETWEEN_NEWS:
            _tell(progress)
            told = time.monotonic()

    def tell_learning(share: float) -> None:
        if time.monotonic() > deadline:
            raise VeldheerError(_TOO_LONG)
        due = sum(playtest.games_due for playtest in job.order.playtests)
        tell_progress({"event": "progress", "played": 0, "due": due, "learning": round(share, 3)})

    with workers(job.workers) as pool:
        tallies = [Tally(playtest) for playtest in prepared(pool, job.order, tell_learning)]
        for played, due in run_playtests(pool, tallies):
            tell_progress({"event": "progress", "played": played, "due": due})
            if time.monotonic() > deadline:
                break
    if not all(tally.games for tally in tallies):
        raise VeldheerError(_TOO_LONG)
    return [Figures(tally) for tally in tallies]


def _report(columns: list[Figures], language: str) -> PlaytestReport:
    # The workers load this module too, and need no templates.
    from veldheer.lab.playtest.report.page import report_page

    def words(phrase: Phrase) -> str:
        return phrase.render(language)

    tables = tables_of(columns)
    rows: list[SummaryRow] = [
        {
            "label": words(label),
            "cells": [
                cell and (words(cell.text), None if cell.interval is None else words(cell.interval))
                for cell in cells
            ],
        }
        for name in _TABLES_IN_SUMMARY
        for label, cells in tables[name].rows
    ]
    summary: ReportSummary = {
        "names": list(map(words, names_of(columns))),
        "rows": rows,
        "notes": list(map(words, [*comparison_of(columns), *settings_of(columns)])),
    }
    data, html = report_data(columns, language), report_page(columns, language)
    return {"event": "report", "summary": summary, "data": cast(ReportData, data), "html": html}
