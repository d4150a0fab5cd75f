// Puzzles in a grid, and then their answers, which start on a new page.
#import "common.typ": *

#show: document-style.with(data.title)
#let (across, down) = data.grid
#let is-large = across < 3
#let (gap, row-gap, below-diagram) = (4mm, 2.4mm, 2mm)

#set page(
  width: data.paper.at(0) * 1mm,
  height: data.paper.at(1) * 1mm,
  margin: (x: 11mm, top: 10mm, bottom: 15mm),
  footer-descent: 1.5mm,
  footer: context grid(
    columns: (1fr, auto),
    gutter: gap,
    block(height: 5.5mm, clip: true, inset: (top: 0.3mm), {
      set par(leading: 0.3em)
      text(6.5pt, words(data.credit))
    }),
    text(8pt, counter(page).display()),
  ),
)
#set text(if is-large { 11pt } else { 8.8pt }, fill: black, hyphenate: false)
#set par(leading: 0.42em, spacing: 0.5em)
#show heading: set text(14pt)
#show heading: set block(above: 0pt, below: 0.45em)

#let blank(label, width) = text(10pt)[#label: #box(width: width, stroke: (bottom: 0.5pt))]

#let caption(number, puzzle) = {
  strong[#number.]
  h(0.3em)
  if puzzle.icon != none {
    // It sticks out of the line, so as not to make that higher.
    box(width: 1.55em, height: 0.6em, place(bottom, dy: 0.27em, picture(puzzle.icon, height: 1.5em)))
    h(0.25em)
  }
  [#strong(words(puzzle.side)) #words(puzzle.task)]
  if puzzle.notes != "" [ #emph(words(puzzle.notes))]
}

#let room-to-write = if is-large { 9mm } else { 5.8mm }

// All diagrams of a page have one size: that which the longest caption of each row leaves.
#let puzzle-grid(numbered) = layout(room => {
  let width = (room.width - (across - 1) * gap) / across
  let texts = numbered.map(((number, puzzle)) => block(width: width, caption(number, puzzle)))
  let rows = texts.chunks(across).map(row => calc.max(..row.map(each => measure(each).height)))
  let fixed = room-to-write + below-diagram
  let spare = room.height - rows.sum() - (down - rows.len()) * rows.first()
  let height = calc.max(15mm, (spare - (down - 1) * row-gap) / down - fixed)
  // A wide diagram leaves more room to write.
  let (cells-across, cells-down) = numbered.first().last().picture.cells
  let unused = calc.clamp((height - width * cells-down / cells-across) / 1mm, 0, 9) * 1mm
  grid(
    columns: (width,) * across,
    column-gutter: gap,
    row-gutter: row-gap + unused / 3,
    ..numbered.enumerate().map(((index, (_, puzzle))) => stack(
      align(center, position(puzzle.picture, width, height, 14mm)),
      below-diagram,
      block(height: rows.at(calc.quo(index, across)), texts.at(index)),
      block(width: 100%, height: room-to-write + 2 * unused / 3, stroke: (bottom: 0.4pt)),
    )),
  )
})

#for numbered in data.puzzles.enumerate(start: 1).chunks(across * down) {
  page(grid(
    rows: (auto, auto, 1fr),
    row-gutter: 2.6mm,
    grid(
      columns: (1fr, auto),
      gutter: gap,
      align: bottom,
      heading(words(data.title)) + text(9pt, data.subtitle),
      blank(data.name, 50mm) + h(3mm) + blank(data.date, 20mm),
    ),
    text(8.8pt, data.instructions),
    puzzle-grid(numbered),
  ))
}

#let answer(number, item) = grid.cell(breakable: false, grid(
  columns: (auto, 1fr),
  gutter: 2.5mm,
  position(item.picture, 46mm, (data.paper.at(1) - 62) / 6 * 1mm, 8mm),
  {
    set text(8.5pt)
    let label = box(stroke: 0.5pt, inset: 0.6mm, baseline: 0.6mm)[#number]
    par(text(9.5pt, strong(label + h(0.5em) + item.turns.map(words).join(" "))))
    for line in item.words { par(words(line)) }
    par(emph(words(item.about)))
  },
))

#if data.answers.len() > 0 {
  pagebreak(weak: true)
  grid(
    columns: (1fr, 1fr),
    column-gutter: gap,
    row-gutter: 3mm,
    grid.header(grid.cell(colspan: 2, {
      heading(data.answers-title + " \u{2013} " + words(data.title))
      text(9pt, data.subtitle + ". " + data.answers-note)
    })),
    ..data.answers.enumerate(start: 1).map(((number, item)) => answer(number, item)),
  )
}
