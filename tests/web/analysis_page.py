"""What the tests of the analysis board share."""

_WRITTEN = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const copy = element.cloneNode(true);
  for (const code of copy.querySelectorAll("[data-san]")) code.replaceWith(code.dataset.san);
  return copy.textContent.replace(/\\s+/g, " ").trim();
})"""


def expect_written(page, selector, *texts):
    """The texts of these elements, with each pictured move in letters."""
    for _ in range(400):
        if page.evaluate(_WRITTEN, selector) == list(texts):
            break
        page.wait_for_timeout(50)
    assert page.evaluate(_WRITTEN, selector) == list(texts)
