"""A played game as a record."""

from datetime import datetime

from veldheer.board.games import Rules
from veldheer.i18n import Localized, Message, Phrase
from veldheer.play.endings import side_name
from veldheer.play.live import LiveGame
from veldheer.play.storage.stored_game import StoredGame
from veldheer.records.game import Game as Record


def player_name(stored: StoredGame, rules: Rules, color: bool) -> Phrase:
    level = stored.seat(color).level
    if level is not None:
        return Message("Computer, level {level}", level=level)
    name = stored.name(color)
    return Localized({"en": name}) if name else side_name(rules, color)


def as_record(live: LiveGame, language: str) -> Record:
    record, stored, result = Record.from_board(live.board), live.stored, live.game.result
    record.headers.update(
        Event=live.board.rules.name(language),
        Site="Veldheer",
        Date=datetime.fromtimestamp(stored.created).strftime("%Y.%m.%d"),
        Round="-",
        White=player_name(stored, live.board.rules, True).render(language),
        Black=player_name(stored, live.board.rules, False).render(language),
        Result=result.score if result else "*",
    )
    if stored.time_control:
        record.headers["TimeControl"] = "{:.0f}+{:.0f}".format(*stored.time_control)
    if stored.declaration and stored.declaration.kind == "time":
        record.headers["Termination"] = "time forfeit"
    if result and result.is_aborted:
        record.headers["Termination"] = "abandoned"
    if result:
        # By side, as programs would take a name such as [%clk 0:01] in a comment for a command.
        record.end().comment = live.game.ending_sentence(result).render(language)
    return record
