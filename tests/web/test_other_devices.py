"""Older browsers, and the devices in the house that reach the server over plain http."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

import veldheer
from gestures import play_turn
from support.paths import ROOT

TOO_NEW = {
    "new.css": {
        "a { width: max(4px, 3cqw) }": "cqw",
        "a { --wide: calc(2 * 3cqi) }": "cqi",
        "a { container-type: size }": "container-type",
        "a { color: color-mix(in srgb, red, blue) }": "color-mix()",
        "a { grid-template-rows: subgrid }": "grid-template-rows: subgrid",
        "a { top: 0; & b { top: 0 } }": "nesting",
        "a:user-invalid { top: 0 }": ":user-invalid",
        "@media (width > 3px) { a { top: 0 } }": "a range",
        "@container (min-width: 3px) { a { top: 0 } }": "@container",
    },
    "new.js": {
        "[2, 1].toSorted();": "toSorted()",
        "Object.groupBy([], String);": "Object.groupBy",
        "AbortSignal.timeout(1);": "AbortSignal.timeout",
        "document.body.showPopover();": "showPopover()",
        "new CompressionStream('gzip');": "CompressionStream",
        "/(?<=a)b/.test('');": "a lookbehind",
        "class A { static {} }": "a static block",
    },
}
# As on a page that came over plain http from another machine.
PLAIN_HTTP = """
delete Navigator.prototype.clipboard;
addEventListener("copy", ({ target }) => {
  window.lastCopy = target.value.slice(target.selectionStart, target.selectionEnd);
});
"""


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("node") and (ROOT / "node_modules" / "css-tree").exists()),
    reason="the lint's packages are not installed; run `npm ci`",
)
def test_the_lint_names_what_the_oldest_safari_lacks(tmp_path):
    for name, lines in TOO_NEW.items():
        (tmp_path / name).write_text("\n".join(lines))
    (tmp_path / "old.css").write_text("a:has(b) { height: 9dvh; inset: 0 }")
    (tmp_path / "old.js").write_text("structuredClone([1].at(-1));")
    command = ["node", ROOT / "scripts" / "check_browsers.mjs", tmp_path]
    lint = subprocess.run(command, capture_output=True, text=True, check=False)
    assert lint.returncode == 1
    assert "old." not in lint.stderr
    for name, lines in TOO_NEW.items():
        for number, feature in enumerate(lines.values(), start=1):
            assert f"{name}:{number}: {feature} is too new for safari 15.4" in lint.stderr


def test_the_hand_of_shogi_follows_the_width_of_the_board(new_page):
    page = new_page(width=1920, height=1400)
    page.goto("/analysis?game=shogi")
    play_turn(page, "c3c4")
    play_turn(page, "g7g6")
    play_turn(page, "b2h8+")
    tray, surface = page.locator(".board-tray").first, page.locator(".board-surface")
    expect(tray).to_be_visible()
    page.wait_for_function("() => document.querySelector('.board-tray').offsetHeight > 60")
    assert tray.bounding_box()["height"] == pytest.approx(surface.bounding_box()["width"] / 10, 0.1)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(tray).to_have_css("height", "40px")


def test_pgn_and_fen_are_copied_over_plain_http(page):
    page.add_init_script(PLAIN_HTTP)
    page.goto("/analysis")
    expect(page.locator(".board-surface")).to_be_visible()
    page.click("#export-part summary")
    for button, ending in {"#copy-fen": veldheer.Board().fen(), "#copy-pgn": "*"}.items():
        page.locator(button).click()
        page.wait_for_function("(ending) => window.lastCopy?.trim().endsWith(ending)", arg=ending)
        expect(page.locator("#copied")).to_have_text("Copied.")

    page.evaluate("() => { document.execCommand = () => false; }")
    page.locator("#copy-fen").click()
    expect(page.get_by_label("Copy the selected text yourself.")).to_have_value(
        veldheer.Board().fen()
    )
