import html
import re
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

import veldheer
from support import many_figures
from support.generated_games import SHOGI_SEEDS, generated_definition, rules_from_text
from support.paths import BUILTIN, TESTS
from support.serving import Server
from veldheer import Termination
from veldheer.board.games import loaded_game, rules_for
from veldheer.guide.notes import read_table
from veldheer.guide.page import guide_for, printed_guide
from veldheer.play.catalogue import Catalogue
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.games import GameStorage
from veldheer.rules.parts.repetition import Repetition

GAMES = veldheer.games()
FILES = sorted((TESTS / "games").glob("*.toml"))
CHESS = "check mate castling promotion en-passant stalemate material"
TOPICS = {
    "chess": CHESS,
    "chess960": f"{CHESS} shuffle",
    "smess8": "king-capture bare-king promotion stalemate",
    "counters": "king-capture mate shelter return stalemate",
    "diamonds": "no-moves rotation half-rotation blocking release put-back",
    "lines": "king-capture give-back waiting stalemate",
    "shogi": "check mate no-moves perpetual-check declaration promotion promotion-on-leaving "
    "forced-promotion hand drop drop-barred drop-file drop-mate",
    "one-against-all": "piece-K-black check mate castling promotion stalemate",
}
RECONSTRUCTIONS = ("smess8", "counters", "diamonds", "lines")
CREDITS = {"chess": "KNSB", "chess960": "KNSB", "shogi": "27-p"}
# Why the move that an example forbids is refused.
REFUSALS = {
    "forced-promotion": "must promote",
    "drop-barred": "never move again|cannot be placed on",
    "drop-file": "already stands on that file",
    "drop-mate": "may not give mate",
}
# On these boards some piece can always move.
IMPOSSIBLE = {("smess8", "stalemate"), ("lines", "stalemate")}
ENDINGS = {
    "mate": Termination.CHECKMATE,
    "king-capture": Termination.KING_CAPTURED,
    "bare-king": Termination.BARE_KING,
    "no-moves": Termination.NO_MOVES,
    "stalemate": Termination.STALEMATE,
    "material": Termination.INSUFFICIENT_MATERIAL,
    "perpetual-check": Termination.PERPETUAL_CHECK,
    "declaration": Termination.DECLARATION,
    "fifty-moves": Termination.FIFTY_MOVES,
}


def topics_of(rules):
    guide = guide_for(rules, is_builtin=loaded_game(rules).is_builtin)
    return {topic.key: topic for section in guide.sections for topic in section.topics}


def rotations(before, turn):
    """For each rotation: the piece as it stood, and the eighths that it turned."""
    board = before.copy()
    for step in turn.steps:
        if step.action == "rotate":
            piece = board.piece_at(step.cell)
            yield piece, (step.facing - piece.facing) % 8
        board.push_step(step)


def shows(key, before, after):
    turn, definition = after.peek(), loaded_game(before.rules).definition
    if key in ENDINGS:
        return after.outcome(claim_draw=True).termination == ENDINGS[key]
    if key == "repetition":
        counted = definition.part(Repetition).repetition
        drawn = Termination.REPETITION if counted else Termination.THREEFOLD_REPETITION
        return after.outcome(claim_draw=True).termination == drawn
    if key.startswith("piece-"):
        piece = before.piece_at(turn.from_cell)
        return key == f"piece-{piece.letter}{'' if piece.color else '-black'}"
    if key in ("promotion-on-leaving", "forced-promotion"):
        kind = definition.kind_lettered[before.piece_at(turn.from_cell).letter]
        is_inside = kind.promotion_zone[0] >> definition.geometry.cell_named[turn.to_cell] & 1
        may_decline = before.is_legal(turn.from_cell + turn.to_cell)
        return turn.promotion and not (may_decline if key == "forced-promotion" else is_inside)
    if key.startswith("drop"):
        return turn.drop is not None
    if key == "arrows":
        return definition.figure_on(definition.geometry.cell_named[turn.from_cell]).arrows
    if key.startswith("figure-"):
        cell = definition.geometry.cell_named[turn.from_cell]
        return definition.geometry.figures[cell] == key.removeprefix("figure-")
    actions = [step.action for step in turn.steps]
    turned = list(rotations(before, turn))
    own = {eighths for piece, eighths in turned if piece.color}
    gained = len(after.piece_map()) - len(before.piece_map())
    return {
        "check": before.is_check() or after.is_check(),
        "shuffle": before.fen() in map(before.rules.start_fen, range(before.rules.start_count)),
        "castling": before.san(turn).startswith("O-O"),
        "promotion": turn.promotion is not None,
        "en-passant": gained == -1 and before.piece_at(turn.to_cell) is None,
        "shelter": gained == -1,
        "hand": len(after.reserve(True)) > len(before.reserve(True)),
        "return": len(after.reserve(True)) < len(before.reserve(True)),
        "rotation": bool(own & {2, 4, 6}),
        "half-rotation": 4 in own,
        "blocking": bool(own & {1, 3, 5, 7}),
        "release": any(not piece.color and piece.facing % 2 for piece, _ in turned),
        "put-back": "place" in actions[1:],
        "give-back": after.waiting_piece(False) is not None,
        "waiting": actions[0] == "place" and before.waiting_piece(True) is not None,
    }[key]


def check_examples(rules):
    for key, topic in topics_of(rules).items():
        for example in topic.examples:
            before = example.board(rules)
            assert not before.is_game_over(claim_draw=True), key
            after = before.copy()
            after.push_uci(example.turn)
            assert shows(key, before, after), (key, example)
            assert re.search(example.accept, example.turn), key
            if example.refused:
                assert before.explain(example.refused), key
                assert re.search(REFUSALS.get(key, ""), before.explain(example.refused)), key


@pytest.mark.parametrize("game", GAMES)
def test_every_diagram_shows_its_rule(game):
    check_examples(rules_for(game))


@pytest.mark.parametrize("game", GAMES)
def test_every_turn_that_earns_praise_shows_the_rule(game):
    rules = rules_for(game)
    for key in read_table(game)["examples"]:
        for example in topics_of(rules)[key].examples:
            before = example.board(rules)
            for turn in before.legal_moves:
                if re.search(example.accept, turn.uci()):
                    after = before.copy()
                    after.push(turn)
                    assert shows(key, before, after), (key, turn)


@pytest.mark.parametrize("game", GAMES)
def test_every_piece_figure_and_part_has_a_diagram(game):
    definition, topics = loaded_game(rules_for(game)).definition, topics_of(rules_for(game))
    assert topics.keys() == {
        *(f"piece-{kind.letter}" for kind in definition.kinds),
        *(f"figure-{code}" for code in definition.geometry.figures if code),
        *TOPICS[game].split(),
        "repetition",
        *([] if game == "shogi" else ["fifty-moves"]),
    }
    for key, topic in topics.items():
        assert bool(topic.examples) != ((game, key) in IMPOSSIBLE), key


@pytest.mark.parametrize("game", ["chess", "shogi", "one-against-all"])
def test_a_kings_diagram_shows_all_eight_steps(game):
    [example] = topics_of(rules_for(game))["piece-K"].examples
    assert len(example.board(rules_for(game)).legal_steps) == 8


def texts_in(value):
    if isinstance(value, dict) and value.keys() & {"en", "nl"}:
        yield value
    elif isinstance(value, dict | list):
        for member in value.values() if isinstance(value, dict) else value:
            yield from texts_in(member)


@pytest.mark.parametrize("game", GAMES)
def test_the_notes_are_all_used_and_in_both_languages(game):
    table, guide = read_table(game), guide_for(rules_for(game), is_builtin=True)
    assert table["revision"] == rules_for(game).revision
    keys = {*topics_of(rules_for(game)), *(section.key for section in guide.sections)}
    assert {*table["examples"], *table["rulings"], *table.get("remarks", {})} <= keys
    for text in texts_in(table):
        assert text.keys() == {"en", "nl"}
        assert text["en"] != text["nl"]
        cells = [re.findall(r"\b[a-i][1-9]\b", text[language]) for language in ("en", "nl")]
        assert cells[0] == cells[1]


@pytest.mark.parametrize("game", GAMES)
def test_every_sentence_is_translated(game):
    for topic in topics_of(rules_for(game)).values():
        tasks = [phrase for each in topic.examples for phrase in (each.task, each.result)]
        for phrase in (*topic.text, *topic.details, *topic.rulings, *tasks):
            assert not re.search(r"\b(the|you|and|one|square)\b", phrase.render("nl"))


@pytest.mark.parametrize(
    ("game", "key", "words"),
    [
        ("chess", "piece-B", "Moves and captures diagonally, as far as you like. It cannot jump"),
        ("chess", "piece-P", "exactly 2 squares, without capturing. This only works from your sec"),
        ("chess", "castling", "they end on g1 and f1 (castling short) or on c1 and d1"),
        ("counters", "figure-M", "3 straight in any direction, then 1 to the side"),
        ("counters", "figure-X", "It must jump over one piece"),
        ("counters", "return", "a1 or f1 (for Black: a8 or f8)"),
        ("diamonds", "piece-R", "straight ahead or straight back"),
        ("lines", "piece-C", "along any line, exactly 3 points. It may jump"),
        ("smess8", "piece-J", "along an arrow of its square, 1 or 2 squares"),
        ("shogi", "piece-G", "straight ahead, straight back, sideways or diagonally forward, one"),
        ("shogi", "piece-S", "straight ahead or diagonally, one square"),
        ("shogi", "piece-N", "2 straight ahead and then 1 to the left or the right"),
        ("shogi", "piece-+P", "turned over. Moves and captures just like the gold general."),
        ("shogi", "promotion", "ends on one of the 3 far rows, you may promote"),
        ("shogi", "forced-promotion", "the lance or the pawn reaches the far row, it must"),
        ("shogi", "drop-barred", "not drop the knight on one of the 2 far rows"),
        ("shogi", "repetition", "has appeared 4 times"),
        ("shogi", "declaration", "Sente at least 28, and Gote at least 27"),
        ("shogi", "declaration", "5 for the rook, the bishop, the dragon or the dragon horse"),
        ("one-against-all", "piece-K", "one square. This is your most important"),
        ("one-against-all", "piece-K-black", "the way must be clear. Only Black has this move."),
        ("one-against-all", "castling", "The other side cannot castle."),
        ("chess960", "castling", "The other side does the same"),
    ],
)
def test_the_words_follow_the_definition(game, key, words):
    assert words in " ".join(map(str, topics_of(rules_for(game))[key].text))


def fetch(url):
    with urlopen(url) as response:
        return html.unescape(response.read().decode())


@pytest.mark.parametrize("game", GAMES)
def test_a_page_gives_credit_and_owns_up(server, game):
    for language, ruling, board in (
        ("en", "Our ruling", "This board is a reconstruction"),
        ("nl", "Onze keuze", "Dit bord is een reconstructie"),
    ):
        text = fetch(f"{server}/rules/{game}?lang={language}")
        assert CREDITS.get(game, "Johan Framhout") in text
        assert (board in text) == (game in RECONSTRUCTIONS)
        assert f"<strong>{ruling}</strong>" in text
        assert f'href="/?game={game}"' in text


def test_designers_games_get_a_sound_page(tmp_path):
    texts = [path.read_text(encoding="utf-8") for path in FILES]
    texts += map(generated_definition, range(12))
    texts.append(texts[0].replace('"rider"', '"<script>rider</script>"'))
    games = list(map(rules_from_text, texts))
    storage = GameStorage(open_database(str(tmp_path / "games.db")))
    keys = list(map(Catalogue(storage).key, games))
    storage.database.close()
    with Server(tmp_path / "games.db") as running:
        for rules, key in zip(games, keys, strict=True):
            check_examples(rules)
            with urlopen(f"{running.url}/rules/{key}?lang=nl") as response:
                text = response.read().decode()
            assert "data-exercise" in text
            assert "<script>rider" not in text
            assert "Onze keuze" not in text


def test_a_copy_of_a_game_gets_its_topics_and_found_examples_but_not_our_notes():
    rules = rules_from_text((BUILTIN / "diamonds.toml").read_text(encoding="utf-8"))
    topics = topics_of(rules)
    assert topics.keys() == topics_of(rules_for("diamonds")).keys()
    assert all(topic.examples and not topic.rulings for topic in topics.values())
    check_examples(rules)


@pytest.mark.parametrize(("ending", "first"), [(" [] b - - 0 1", "Gote"), (" b - 1", "Sente")])
def test_the_first_player_is_named_however_the_start_is_written(ending, first):
    text = (BUILTIN / "shogi.toml").read_text(encoding="utf-8").replace("[] w - - 0 1", ending)
    assert f"{first} goes first." in map(str, printed_guide(rules_from_text(text)).basics)


def test_castling_is_told_for_the_side_that_may_however_the_start_is_written():
    text = (BUILTIN / "one-against-all.toml").read_text(encoding="utf-8") + "[reserve.drop]\n"
    guide = printed_guide(rules_from_text(text.replace(" w KQ", " [] w KQ")))
    topics = {topic.key: topic for section in guide.sections for topic in section.topics}
    assert "For White they end on g1 and f1" in str(topics["castling"].text[0])


def test_the_shogi_page_has_no_draw_from_chess(server):
    text = fetch(f"{server}/rules/shogi?lang=en").lower()
    assert not re.search("fifty|third time|three times|that is stalemate|always happens", text)


def test_a_designers_game_with_drops_gets_examples_of_each_part():
    rules = rules_from_text((BUILTIN / "shogi.toml").read_text(encoding="utf-8"))
    topics = topics_of(rules)
    assert topics.keys() == topics_of(rules_for("shogi")).keys()
    # Random games seldom come upon the others.
    assert {key for key in topics if not topics[key].examples} <= {"no-moves", "drop-mate"}
    check_examples(rules)


@pytest.mark.parametrize("seed", SHOGI_SEEDS[6:9])
def test_a_generated_game_with_shogis_parts_gets_sound_examples(seed):
    check_examples(rules_from_text(generated_definition(seed)))


def about_figures(text):
    topics = topics_of(rules_from_text(text))
    return [topic for topic in topics.values() if topic.figure]


def test_figures_that_differ_only_in_their_arrows_are_told_once():
    arrows, rocket = about_figures(many_figures.arrows_with_shelters())
    assert (str(arrows.title), str(rocket.title)) == ("Follow the arrows", "rocket")
    shelter = topics_of(rules_from_text(many_figures.arrows_with_shelters()))["shelter"]
    assert list(map(str, shelter.text)) == [
        "Nobody can capture the pawn while it stands on the rocket."
    ]
    [pointers] = about_figures(many_figures.pointers())
    assert "along an arrow of its square, as far as you like" in str(pointers.text)
    assert pointers.examples


def test_a_move_that_works_in_many_zones_is_told_once_and_by_its_corners():
    sections = printed_guide(rules_from_text(many_figures.zones())).sections
    [knight] = [topic for topic in sections[0].topics if topic.key == "piece-N"]
    _, step = map(str, knight.text)
    assert step.endswith("This only works from the area from a2 to h7.")


def test_forty_figures_make_a_page_of_ordinary_length(page):
    for text, topics in ((many_figures.leapers(), 40), (many_figures.arrows(), 1)):
        key = page.request.post("/api/definitions", data={"text": text}).json()["key"]
        page.goto(f"/rules/{key}")
        expect(page.locator("#figures .topic")).to_have_count(topics)
        expect(page.locator("#figures .diagram")).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollHeight") < 11_000
    expect(diagram(page, "arrows").locator(".is-destination").first).to_be_visible()
    check_examples(rules_from_text(text))


def diagram(page, key):
    found = page.locator(f'[data-topic="{key}"] .diagram').first
    found.scroll_into_view_if_needed()
    expect(found).to_have_attribute("data-ready", "true")
    return found


def cell(diagram, name):
    return diagram.locator(f'[data-cell="{name}"]')


def test_a_reader_tries_a_move_and_starts_again(page, assert_accessible):
    page.goto("/rules/chess")
    knight = diagram(page, "piece-N")
    expect(page.locator('[data-topic="fifty-moves"] [data-cell]')).to_have_count(0)
    expect(knight.locator(".is-destination")).to_have_count(8)
    cell(knight, "b3").click()
    expect(knight.locator(".diagram-result")).to_contain_text("allowed too")
    knight.get_by_role("button", name="Start again").click()
    expect(knight.locator(".is-destination")).to_have_count(8)
    cell(knight, "d4").click()
    cell(knight, "e6").click()
    expect(knight.locator(".diagram-result")).to_have_text("Well done!")
    assert_accessible(page)


def test_a_turn_of_several_steps_on_a_phone(new_page, assert_accessible):
    page = new_page(width=360, height=740, touch=True, dark=True)
    page.goto("/rules/diamonds")
    blocking = diagram(page, "blocking")
    blocking.get_by_role("button", name="Show me").tap()
    cell(blocking, "c3").tap()
    expect(blocking.locator('[data-step="end"]')).to_be_visible()
    cell(blocking, "c3").tap()
    blocking.locator('[data-step="c3=1"]').tap()
    expect(blocking.locator(".diagram-result")).to_contain_text("Blocked!")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)


def test_a_late_hint_leaves_the_readers_move_alone(page):
    page.goto("/rules/chess")
    knight, held = diagram(page, "piece-N"), []

    def hold_the_hint(route):
        if route.request.post_data_json["moves"] == ["d4e6"]:
            held.append(route)
        else:
            route.continue_()

    page.route("**/api/position", hold_the_hint)
    knight.get_by_role("button", name="Show me").click()
    cell(knight, "b3").click()
    expect(knight.locator(".diagram-result")).to_contain_text("allowed too")
    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    # A later answer gives the page the time to act on this one.
    page.evaluate('fetch("/health").then((answer) => answer.text())')
    expect(knight.locator(".diagram-result")).to_contain_text("allowed too")
    expect(knight.locator(".board-hint")).to_have_count(0)


def test_the_keyboard_reaches_a_board_that_is_not_there_yet(page):
    page.goto("/rules/chess")
    passing = page.locator('[data-topic="en-passant"] .diagram')
    expect(passing.locator("[data-cell]")).to_have_count(0)
    passing.locator(".diagram-board").focus()
    expect(cell(passing, "e5")).to_be_focused()
    for key in ("ArrowUp", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(passing.locator(".diagram-result")).to_contain_text("The pawn on d5 is gone")


def test_a_reader_drops_and_declares_in_the_set_that_shows_the_moves(page):
    page.goto("/rules/shogi")
    king = diagram(page, "piece-K").locator(".diagram-board")
    with_kanji = king.inner_html()
    with page.expect_response(re.compile("drawing.*pieces=moves")):
        page.get_by_label("Show how pieces move").first.check()
    mate = diagram(page, "drop-mate")
    for letter, answer in (("P", "may not give mate"), ("L", "Checkmate!")):
        mate.locator(f'[data-reserve="{letter}"]').click()
        cell(mate, "a8").click()
        expect(mate).to_contain_text(answer)
    declaration = diagram(page, "declaration")
    declaration.get_by_role("button", name="Show me").click()
    declaration.get_by_role("button", name="Declare the win").click()
    expect(declaration.locator(".diagram-result")).to_contain_text("You win!")
    assert king.inner_html() != with_kanji


def test_the_reader_sits_behind_the_side_that_is_to_move(page):
    page.goto("/rules/one-against-all")
    king = diagram(page, "piece-K-black")
    assert cell(king, "a8").bounding_box()["y"] > cell(king, "a1").bounding_box()["y"]
    cell(king, "c4").click()
    expect(king.locator(".diagram-result")).to_contain_text("knight's jump")
