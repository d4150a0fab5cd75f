"""Makes steps on the board as a player does: by mouse, by finger or by keyboard alone."""

from typing import Literal

from playwright.sync_api import Locator, Page, expect

from veldheer.board.step import Step

How = Literal["click", "touch", "keyboard"]

_MOST_KEYS = 120
_IS_FOCUSED = "element => element === document.activeElement"
_IS_IN_CELLS = "element => element.parentElement.contains(document.activeElement)"
_ARROW_TOWARDS = """element => {
    const [to, from] = [element, document.activeElement].map(e => e.getBoundingClientRect());
    const [across, down] = [to.x - from.x, to.y - from.y];
    if (element === document.activeElement) return null;
    if (Math.abs(across) > Math.abs(down)) return across > 0 ? "ArrowRight" : "ArrowLeft";
    return down > 0 ? "ArrowDown" : "ArrowUp";
}"""
_TAB_TOWARDS = """element => {
    const place = document.activeElement.compareDocumentPosition(element);
    return place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab";
}"""


def cell(page: Page, name: str) -> Locator:
    return page.locator(f'[data-cell="{name}"]')


def control(page: Page, step_text: str) -> Locator:
    return page.locator(f'[data-step="{step_text}"]')


def settle(page: Page) -> None:
    """Waits until the board has its answer from the server."""
    # `wait_for_selector` would also hand over the element, which takes longer than the wait.
    page.locator(".board-root:not([data-busy])").first.wait_for()


def play_turn(page: Page, turn_text: str, how: How = "click") -> None:
    """Makes every step, and presses "End turn" if the turn could have gone on."""
    for text in turn_text.split(","):
        play_step(page, text, how)
    if control(page, "end").is_visible():
        play_step(page, "end", how)


def play_step(page: Page, step_text: str, how: How = "click") -> None:
    step = Step(step_text)
    choice = control(page, step_text)
    settle(page)
    if step.action == "move":
        # The wait also covers the computer's turn.
        origin = page.locator(f'[data-cell="{step.from_cell}"].can-lift')
        origin.wait_for()
        _use_cell(page, str(step.from_cell), how)
        _use_cell(page, str(step.cell), how)
    elif step.action == "place":
        spare = page.locator(f'button.can-lift[data-reserve^="{step.piece}" i]')
        if spare.get_attribute("aria-pressed") != "true":
            _use(page, spare, how)
        _use_cell(page, str(step.cell), how)
    elif step.action == "rotate" and not choice.is_visible():
        _use_cell(page, str(step.cell), how)
    if step.action not in ("move", "place") or choice.is_visible():
        _use(page, choice, how)
    settle(page)


def premove(page: Page, origin: str, target: str, how: How = "click") -> None:
    page.locator(f'[data-cell="{origin}"].can-premove').wait_for()
    _use_cell(page, origin, how)
    _use_cell(page, target, how)


def drag(page: Page, source: Locator, target: Locator) -> None:
    page.mouse.move(*centre(source))
    page.mouse.down()
    page.mouse.move(*centre(target), steps=4)
    page.mouse.up()
    settle(page)


def centre(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def _use(page: Page, element: Locator, how: How) -> None:
    if how == "click":
        element.click()
    elif how == "touch":
        element.tap()
    else:
        expect(element).to_be_visible()
        _tab_until(page, element, _IS_FOCUSED)
        page.keyboard.press("Enter")


def _use_cell(page: Page, name: str, how: How) -> None:
    target = cell(page, name)
    if how != "keyboard":
        _use(page, target, how)
        return
    _tab_until(page, target, _IS_IN_CELLS)
    for _ in range(_MOST_KEYS):
        arrow = target.evaluate(_ARROW_TOWARDS)
        page.keyboard.press(arrow or "Enter")
        if arrow is None:
            return
    raise AssertionError(f"the arrow keys do not reach {name}")


def _tab_until(page: Page, element: Locator, has_arrived: str) -> None:
    for _ in range(_MOST_KEYS):
        if element.evaluate(has_arrived):
            return
        page.keyboard.press(element.evaluate(_TAB_TOWARDS))
    raise AssertionError(f"the Tab key does not reach {element}")
