"""PDFs from the web app: its routes, and its buttons."""

import httpx
import pytest
from playwright.sync_api import expect

import veldheer
from support import pdfs
from support.generated_games import generated_definition
from veldheer.board.games import rules_for
from veldheer.printing.choices import Part
from veldheer.printing.game_set import set_pdf


@pytest.fixture
def client(server):
    # Without `verify`, making a client takes longer than most requests.
    with httpx.Client(base_url=server, trust_env=False, timeout=60, verify=False) as client:
        yield client


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_draft_prints_like_its_stored_definition(client):
    text, choices = generated_definition(1), {"parts": ["rules"], "paper": "letter"}
    draft = client.post("/api/print/sets", json={"text": text, **choices})
    key = client.post("/api/definitions", json={"text": text}).json()["key"]
    assert draft.headers["content-type"] == "application/pdf"
    assert draft.headers["content-disposition"] == 'attachment; filename="generated-1.pdf"'
    assert pdfs.sizes(draft.content) == [(215.9, 279.4)]
    assert client.get(f"/api/print/sets/{key}", params=choices).content == draft.content


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("sets/chest", None, 404, "there is no game"),
        ("sets/chess?cell=100", None, 422, "the limit is 40"),
        ("sets/chess?cell=5", None, 422, "at least 10"),
        ("sets/chess?paper=a0", None, 422, "letter"),
        ("sets/shogi?pieces=wood", None, 422, "moves"),
        ("worksheets/chess?themes=frok", None, 422, "no puzzle has the theme"),
        ("worksheets/chess?easiest=5&hardest=4", None, 422, "that difficulty"),
        ("worksheets/chess?count=49", None, 422, "48"),
        ("worksheets/janus", None, 422, "no puzzles"),
        ("games/none", None, 404, "no such game"),
        ("sets", {"text": "id = "}, 422, "line 1"),
        ("sets", {"text": "#" * 200_000}, 422, "128"),
        ("trees", {"turns": [{"parent": -1, "move": "e2e5"}]}, 422, "e2e5"),
        ("trees", {"turns": [{"parent": -1, "move": "e2e4"}] * 3001}, 422, "3000 turns"),
        ("trees", {"comment": "x" * 100_001}, 422, "100000 signs"),
    ],
)
def test_refusals(client, path, body, status, cause):
    answer = client.request("POST" if body else "GET", f"/api/print/{path}", json=body)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]


def test_the_rules_page_prints_a_set(new_page, assert_accessible):
    page = new_page(language="nl", expected="422")
    page.goto("/rules/chess")
    page.get_by_role("button", name="Dit spel afdrukken").click()
    expect(page.get_by_label("Op de stukken staan")).to_have_count(0)
    page.get_by_label("Grootte van het bord").select_option("own")
    page.get_by_label("Breedte van een veld").fill("100")
    page.get_by_label("Papier").select_option("letter")
    page.get_by_role("button", name="PDF downloaden").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("kleinere velden")
    assert_accessible(page)
    page.get_by_label("Breedte van een veld").fill("40")
    page.get_by_label("Stukken om uit te knippen").uncheck()
    name, pdf = downloaded(page, "PDF downloaden")
    assert (name, pdfs.sizes(pdf)) == ("chess.pdf", [(215.9, 279.4)] * 5)
    assert "Bord, vel 1 van 4, velden van 40 mm" in pdfs.texts(pdf)[0]


def test_the_rules_page_offers_both_piece_sets(page):
    page.goto("/rules/shogi")
    page.get_by_role("button", name="Print this game").click()
    page.get_by_label("The pieces show").select_option("moves")
    page.get_by_label("Paper").select_option("a4")
    for part in ("Board", "Rule sheet"):
        page.get_by_role("checkbox", name=part).uncheck()
    _, pdf = downloaded(page, "Download PDF")
    assert pdf == set_pdf(rules_for("shogi"), parts=[Part.PIECES], pieces="moves")
    assert pdf != set_pdf(rules_for("shogi"), parts=[Part.PIECES])


def test_the_workshop_offers_both_piece_sets_while_the_draft_has_wedges(page):
    page.goto("/workshop?from=chess")
    page.wait_for_selector('#workshop[data-state="checked"]')
    sets = page.get_by_label("The pieces show")
    expect(sets).to_have_count(0)
    page.get_by_role("tab", name="Pieces", exact=True).click()
    page.get_by_role("button", name="Wedge", exact=True).click()
    sets.select_option("moves")
    for part in ("Board", "Rule sheet"):
        page.locator("#print-panel").get_by_role("checkbox", name=part, exact=True).uncheck()
    with page.expect_request("**/api/print/sets") as request:
        name, _ = downloaded(page, "Download PDF")
    assert (name, request.value.post_data_json["pieces"]) == ("chess.pdf", "moves")
    page.locator("#undo").click()
    expect(sets).to_have_count(0)


def test_the_game_page_and_the_analysis_board_print_the_game(client, page):
    game = client.post("/api/games", json={"game": "chess"}).json()
    headers = {"Authorization": f"Bearer {game['tokens']['white']}"}
    move = {"move": "g1f3", "version": 0}
    client.post(f"/api/games/{game['id']}/moves", json=move, headers=headers).raise_for_status()
    page.goto(f"/games/{game['id']}")
    expect(page.locator("[data-san=Nf3]").first).to_be_visible()
    name, pdf = downloaded(page, "Print (PDF)")
    assert name == f"chess-{game['id']}.pdf"
    assert "1.Nf3" in pdfs.texts(pdf)[0]
    page.goto(f"/analysis?from={game['id']}")
    expect(page.locator("#analysis")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_role("button", name="1. knight f3")).to_be_visible()
    page.get_by_text("Save or copy").click()
    assert "1.Nf3" in pdfs.texts(downloaded(page, "Print (PDF)")[1])[0]


def test_a_teacher_prints_a_worksheet_on_a_phone(new_page, assert_accessible):
    page = new_page(width=360, height=740, language="nl")
    mates = [puzzle for puzzle in veldheer.puzzles("chess") if "win_in_1" in puzzle.themes]
    easy = sum(puzzle.difficulty <= 2 for puzzle in mates)
    page.goto("/worksheets/chess?theme=win_in_1")
    expect(page.locator("#fitting")).to_contain_text(f": {len(mates)}.")
    page.get_by_label("Moeilijkheid vanaf").select_option("9")
    page.get_by_label("Moeilijkheid tot en met").select_option("2")
    expect(page.get_by_label("Moeilijkheid vanaf")).to_have_value("2")
    page.get_by_label("Moeilijkheid vanaf").select_option("1")
    expect(page.locator("#fitting")).to_contain_text(f": {easy}.")
    page.get_by_label("Nummer van het werkblad").fill("3")
    name, pdf = downloaded(page, "PDF downloaden")
    sheet, answers = pdfs.texts(pdf)
    assert (name, sheet.count("aan zet")) == ("chess-puzzles-3.pdf", min(easy, 12))
    assert ("Werkblad 3" in sheet, "Antwoorden" in answers) == (True, True)
    page.get_by_label("Met de antwoorden").uncheck()
    assert pdfs.texts(downloaded(page, "PDF downloaden")[1]) == [sheet]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)
