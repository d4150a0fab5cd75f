"""The events of a playtest's stream that the page reads."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class PlaytestWaiting(TypedDict):
    event: Literal["waiting"]
    ahead: int


class PlaytestProgress(TypedDict):
    event: Literal["progress"]
    played: int
    due: int
    learning: NotRequired[float]


class VerdictData(TypedDict):
    code: str
    headline: str
    reason: str
    remarks: list[str]


class ReportData(TypedDict):
    """The part of `report_data` that the page reads."""

    game: str
    verdict: VerdictData
    against: NotRequired["ReportData"]


class SummaryRow(TypedDict):
    label: str
    # For each game: a value, and its interval.
    cells: list[tuple[str, str | None] | None]


class ReportSummary(TypedDict):
    names: list[str]
    rows: list[SummaryRow]
    notes: list[str]


class PlaytestReport(TypedDict):
    event: Literal["report"]
    summary: ReportSummary
    data: ReportData
    html: str
