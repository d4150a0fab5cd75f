from playwright.sync_api import expect
from test_analysis_page import downloaded, expect_position, paste, visit

from analysis_page import expect_written
from gestures import play_turn

OPENING = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5"
SHEET = """Wit: Jan
Zwart: Els
1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. La4 Pf6 5. 0-0 Le7 6. Te1 b5 7. Lb4 d6 8. c3 0-0
9. h3 Pb8 10. d4 Pd7 $201 {[%clk 0:10:00]} 11. Lc2 Lb7 1-0"""


def exported(page):
    return " ".join(downloaded(page, "#save-pgn").decode().split())


def test_a_scoresheet_is_mended_slip_by_slip(page, assert_accessible):
    visit(page)
    paste(page, SHEET)
    expect(page.locator("#slip-cause")).to_contain_text("7. Lb4 is illegal")
    expect_position(page, OPENING)
    expect(page.locator(".slip-rest")).to_contain_text("10. d4 Pd7 11. Lc2 Lb7")
    assert_accessible(page)
    assert "7. Lb4 d6 8. c3 0-0 9. h3" in exported(page)
    page.reload()
    first = page.locator("#slip-choices button").first
    expect(first).to_have_text("7. Lb3 in place of Lb4 fits 7 of the 10 unread moves")
    first.click()
    expect(page.locator("#slip-cause")).to_contain_text("10... Pd7 is ambiguous")
    page.click("#slip-undo")
    expect(page.locator("#slip-cause")).to_contain_text("7. Lb4 is illegal")
    expect_position(page, OPENING)
    play_turn(page, "a4b3")
    expect_position(page, f"{OPENING} Bb3 d6 c3 O-O h3 Nb8 d4")
    # The slip may be earlier than where it shows.
    page.click("#back")
    page.click("#back")
    expect_position(page, f"{OPENING} Bb3 d6 c3 O-O h3")
    play_turn(page, "c6a5")
    page.get_by_role("button", name="Read on with Na5").click()
    expect(page.locator("#slip-title")).to_have_text("Nothing is left unread")
    assert exported(page).endswith(
        "9. h3 Na5 {Written: Pb8} 10. d4 Nd7 $201 {[%clk 0:10:00]} 11. Bc2 Bb7 1-0"
    )


def test_deleting_moves_keeps_the_rest_and_its_text_can_be_edited(new_page):
    page = new_page(width=390, height=800, touch=True, language="nl")
    visit(page)
    paste(page, "1. e4 e5 2. Pf4 Pc6 3. Lb5")
    expect(page.locator("#slip-choices")).to_contain_text("2. Pf3 in plaats van Pf4")
    page.click("#delete")
    expect_position(page, "e4")
    page.click("#slip summary")
    expect(page.locator("#slip-text")).to_have_value("2. Pf4 Pc6 3. Lb5")
    page.fill("#slip-text", "c5 2. Pf3 Pc6 3. Lb5")
    page.click("#slip-read")
    expect_written(page, "#tree", "1. e4c52. Pf3Pc63. Lb5")


def test_comments_are_edited_without_their_codes(page):
    visit(page)
    paste(page, "1. e4 $201 $146 {[%clk 0:05:00] best [#]} e5 ({or [%cal Gc7c5]} 1... c5) *")
    expect_written(page, "#tree", "1. e4 Nbest1… e5or1… c5")
    page.click("#forward")
    expect(page.locator("#comment")).to_have_value("best")
    expect(page.locator("#starting-comment")).to_be_hidden()
    page.fill("#comment", "fine")
    page.locator("#tree").get_by_role("button", name="c5").click()
    expect(page.locator("#starting-comment")).to_have_value("or")
    page.fill("#starting-comment", "Sharper is")
    assert exported(page).endswith(
        "1. e4 $146 $201 {fine [%clk 0:05:00] [#]} 1... e5 ({Sharper is [%cal Gc7c5]} 1... c5) *"
    )
    page.click("#promote")
    page.reload()
    expect_written(page, "#tree", "1. e4 NfineSharper is1… c51… e5")
    assert "Sharper is [%cal Gc7c5]} 1... c5 (1... e5)" in exported(page)
