// All text in `data` is a string, which Typst shows as it is. Never `eval` any of it.
#let data = json("data.json")

#let ink = rgb("#1a1613")
#let grey = rgb("#5c544b")
#let accent = rgb("#6b3f16")

#let document-style(title, body) = {
  set document(title: title, date: none)
  set text(
    font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"),
    lang: data.language,
    fill: ink,
  )
  body
}

// Thousands of signs without a width in a row would take Typst gigabytes, and say nothing.
#let pile-of-marks = regex("([\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\s]{12})[\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\s]+")
#let long-word = regex("\S{24,}")

// A word too long for a line may be broken, or it would run off the page.
#let words(string) = {
  string
    .replace(pile-of-marks, pile => pile.captures.first())
    .replace(long-word, word => word.text.clusters().chunks(4).map(array.join).join("\u{200b}"))
}

#let picture(svg, ..options) = image(bytes(svg), format: "svg", ..options)

// A position, as large as the limits allow.
#let position(diagram, width, height, cell) = {
  let (across, down) = diagram.cells
  let cell = calc.min(cell, width / across, height / down)
  picture(diagram.svg, width: across * cell, height: down * cell, alt: diagram.alt)
}
