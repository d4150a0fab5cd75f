"""Shelter: a figure on the board keeps some pieces from being captured."""

from collections.abc import Iterator

from veldheer.i18n import Listing, Message, Phrase
from veldheer.rules.keys import EACH, Each, Form, PieceNames
from veldheer.rules.part import Part, RulesPage, RuleText
from veldheer.rules.pieces import Figure
from veldheer.rules.report import NO_TOPIC, Firing, NamedEffect, Report
from veldheer.rules.scene import Attempt, Scene
from veldheer.rules.wording import any_of_kinds


class Shelter(Part):
    path = ("figures", EACH, "shelters")
    title = Message("a safe place")
    section, order = "figure", 140
    effect_names = ("shelter",)

    shelters = Each(
        PieceNames(
            "The letters of the pieces that cannot be captured on it.",
            Message("These pieces cannot be captured on it"),
            form=Form(king_reading=Message("The king is also safe on the figure “{figure}”")),
        )
    )

    def amend_figure(self, code: str, figure: Figure) -> Figure:
        return figure._replace(shelters=frozenset(self.shelters.get(code, ())))

    def arrival_refusal(self, scene: Scene, move: Attempt) -> Phrase | None:
        cell = scene.victim(move)
        figure = self.definition.figure_on(cell)
        if not (
            figure and scene.cells[cell] and scene.state_on(cell).kind.number in figure.shelters
        ):
            return None
        return Message(
            "{piece} stands on {figure}, and cannot be captured there",
            piece=scene.piece(cell),
            figure=figure.name.definite,
        )

    def texts(self, page: RulesPage) -> Iterator[RuleText]:
        definition = self.definition
        # By whom they shelter, and then by name, which figures may share.
        places: dict[frozenset[int], dict[str, Phrase]] = {}
        for code, figure in definition.figures.items():
            if figure.shelters and code in definition.geometry.figures:
                names = places.setdefault(frozenset(figure.shelters), {})
                names[str(figure.name)] = figure.name.definite
        text = [
            Message(
                "Nobody can capture {piece} while it stands on {figure}.",
                piece=any_of_kinds(definition, sorted(sheltered)),
                figure=Listing(names.values(), choices=True),
            )
            for sheltered, names in places.items()
        ]
        details = []
        if definition.has_mate and any(
            definition.is_king(state) and definition.shelter(state)
            for state in definition.states.values()
        ):
            details.append(
                Message(
                    "A king in a safe place is never in check, so it cannot be checkmated there."
                )
            )
        if text:
            yield RuleText("shelter", Message("A safe place"), text, details)

    def named_effects(self) -> Iterator[NamedEffect]:
        figures = map(self.definition.figure_on, range(len(self.definition.geometry.names)))
        if any(figure and figure.shelters for figure in figures):
            yield NamedEffect("shelter", Message("A shelter bars a capture"))

    def effects(self, report: Report) -> Iterator[Firing]:
        # A blocked piece is immune too, wherever it stands.
        cells = [
            cell
            for cell, piece in report.immune.items()
            if (figure := self.definition.figure_on(cell)) and piece.kind.number in figure.shelters
        ]
        if cells:
            sentence = Message(
                "{side} could not capture on {cells}: a piece is sheltered there.",
                side=report.side,
                cells=Listing(map(report.name, cells), choices=True),
            )
            yield Firing("shelter", cells, sentence, topic=NO_TOPIC, barred=cells)
