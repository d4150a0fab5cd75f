"""The report as JSON. docs/balance.md lists its fields."""

import math
from collections.abc import Sequence
from typing import Any

from veldheer.board.outcome import result_text
from veldheer.lab.playtest.figures import Figures, differences
from veldheer.lab.playtest.intervals import Interval
from veldheer.lab.playtest.verdict import remarks_on, verdict_of

_COLORS = {True: "white", False: "black", None: None}


def report_data(columns: Sequence[Figures], language: str) -> dict[str, Any]:
    data = _data(columns[0], language)
    if len(columns) > 1:
        data["against"] = _data(columns[1], language)
        data["differences"] = {
            name: _interval(change) for name, change in differences(*columns).items()
        }
    return data


def _data(figures: Figures, language: str) -> dict[str, Any]:
    playtest, tally, verdict = figures.playtest, figures.tally, verdict_of(figures)
    cells, unit = playtest.rules.cells, figures.values.unit
    maps = {"white": tally.arrivals[0], "black": tally.arrivals[1], "captures": tally.captures}
    if figures.definition.has_hands:
        maps["drops"] = tally.drops
    return {
        "game": playtest.rules.id,
        "name": playtest.rules.name(language),
        "fen": playtest.board().fen() if playtest.start_count == 1 else None,
        "nodes": playtest.nodes,
        "seed": playtest.seed,
        "max_turns": playtest.max_turns,
        "evaluation": playtest.evaluation,
        "quick": playtest.is_quick,
        "complete": figures.is_complete,
        "games": figures.games,
        "white_wins": tally.results[result_text(True)],
        "black_wins": tally.results[result_text(False)],
        "draws": figures.draws,
        "unfinished": figures.unfinished,
        "different_games": {"count": len(tally.fingerprints), "among": len(tally.evidence)},
        "verdict": {
            "code": verdict.code,
            "favours": _COLORS[verdict.favours],
            "headline": verdict.headline.render(language),
            "reason": verdict.reason.render(language),
            "remarks": [remark.render(language) for remark in remarks_on(figures)],
        },
        "first_player": _COLORS[figures.first_color],
        **{name: _interval(measure) for name, measure in figures.measures().items()},
        "median_length": figures.median_length,
        "lengths": dict(sorted(tally.lengths.items())),
        "choices_by_turn": [round(mean, 1) for mean in figures.choices_by_turn()],
        "endings": {
            ending: {"games": games, "share": _interval(figures.share(games))}
            for ending, games in figures.endings.items()
        },
        "rules": {
            rule: {"share": _interval(use.games), "per_game": _interval(use.per_game)}
            for rule, use in figures.rule_uses.items()
        },
        "cells": {name: {cell: counts[cell] for cell in cells} for name, counts in maps.items()},
        "value_unit": unit and unit.letter,
        "piece_values": {
            kind.letter: {"games": games, "score": _interval(score), "value": _interval(value)}
            for kind, games, score, value in figures.values.pieces
        },
        "forced_win": _forced_win(figures),
        "no_forced_win_within": figures.safe_turns,
        "starts_examined": len(tally.proofs),
        "depth_games": {
            "nodes": playtest.weak_nodes,
            **{
                name: getattr(tally.depth, name)
                for name in ("games", "wins", "draws", "losses", "unfinished")
            },
        },
        "stronger_play": {
            "nodes": playtest.strong_nodes,
            "games": tally.strong_results.total(),
            "first_player_score": _interval(figures.strong_score),
        },
        "sample_games": [
            {
                "number": game.number + 1,
                "fen": game.record.fen,
                "moves": list(game.record.turns),
                "result": game.result,
                "ending": game.ending,
            }
            for game in figures.sample_games()
        ],
    }


def _forced_win(figures: Figures) -> dict[str, Any] | None:
    proof = figures.proof
    if proof is None or proof.winner is None:
        return None
    winner, line = _COLORS[proof.winner], list(proof.line)
    return {"winner": winner, "proved": bool(line), "fen": proof.fen, "moves": line}


def _interval(interval: Interval | None) -> dict[str, float | None] | None:
    if interval is None:
        return None
    return {
        name: round(bound, 4) if math.isfinite(bound) else None
        for name, bound in interval._asdict().items()
    }
