// The board and the pieces, at true size. Lengths in `data` are in millimetres.
#import "common.typ": *
#import "rules.typ": rule-sheet

#show: document-style.with(data.name)

#let (margin, head, foot) = (data.margin * 1mm, data.head * 1mm, data.foot * 1mm)
#let lengths(pair) = pair.map(length => length * 1mm)
#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

// At the largest size that stays within the box.
#let fitted(width, height, size, body) = context {
  let sized(size) = block(width: width, text(size, body))
  let size = size
  while size > 3pt and measure(sized(size)).height > height { size *= 0.92 }
  sized(size)
}

#let ruler = box(width: 100mm, height: 7mm, {
  at(0mm, 0mm, line(length: 100mm, stroke: 0.2mm + ink))
  for tick in range(101) {
    let length = if calc.rem(tick, 10) == 0 { 3mm } else if calc.rem(tick, 5) == 0 { 2mm } else { 1.2mm }
    at(tick * 1mm, 0mm, line(angle: 90deg, length: length, stroke: 0.12mm + ink))
  }
  for tick in range(11) {
    at(tick * 10mm - 3mm, 3.6mm, box(width: 6mm, align(center, text(6pt, str(tick)))))
  }
})

#let sheet(size, label, advice, body, corner: none) = {
  let (width, height) = lengths(size)
  let inner = width - 2 * margin
  page(width: width, height: height, margin: margin, {
    set par(leading: 0.45em, spacing: 0.6em)
    at(0mm, 0mm, fitted(inner - if corner == none { 0mm } else { 34mm }, head - 4mm, 9pt, {
      text(1.7em, weight: "bold", fill: accent, words(data.name))
      h(1em)
      text(1.15em)[#label, #data.size]
      parbreak()
      text(fill: grey, words(data.credit))
    }))
    place(top + right, corner)
    at(0mm, head, body)
    let below = height - 2 * margin - foot + 5mm
    at(1mm, below, ruler)
    at(0mm, below + 7.2mm, text(7.5pt, fill: grey, data.ruler))
    at(110mm, below, fitted(inner - 110mm, foot - 5mm, 8pt, text(fill: grey, advice)))
  })
}

#let assembly-map(board, current) = {
  let (width, height) = board.whole
  let scale = calc.min(30mm / width, (head - 4mm) / height)
  let (across, down) = (width * scale / board.columns, height * scale / board.rows)
  set text(calc.min(8pt, down * 0.8, across * 0.7))
  grid(
    columns: (across,) * board.columns,
    rows: down,
    stroke: 0.15mm + ink,
    align: center + horizon,
    ..range(board.labels.len()).map(index => {
      let is-current = index == current
      grid.cell(fill: if is-current { ink }, text(fill: if is-current { white } else { ink }, str(index + 1)))
    }),
  )
}

#let alignment-mark(x, y) = {
  let thin = 0.15mm + ink
  at(x - 1.8mm, y - 1.8mm, circle(radius: 1.8mm, stroke: thin))
  at(x - 3mm, y, line(length: 6mm, stroke: thin))
  at(x, y - 3mm, line(angle: 90deg, length: 6mm, stroke: thin))
}

// Neighbours share a strip. The seam runs down its middle, and the later sheet is cut there.
#let tile(board, column, row) = {
  let (whole-width, whole-height) = lengths(board.whole)
  let overlap = board.overlap * 1mm
  let (across, down) = ((whole-width - overlap) / board.columns, (whole-height - overlap) / board.rows)
  let (width, height) = (across + overlap, down + overlap)
  let whole = picture(board.svg, width: whole-width, height: whole-height, alt: data.name)
  let seam = overlap / 2
  let cut = (paint: ink, thickness: 0.2mm, dash: (1.5mm, 1mm))
  let (room-width, room-height) = lengths(board.room)
  at((room-width - width) / 2, (room-height - height) / 2, box(width: width, height: height, {
    box(width: width, height: height, clip: true, {
      at(-column * across, -row * down, box(width: whole-width, height: whole-height, whole))
    })
    for share in (0.17, 0.83) {
      if column > 0 { alignment-mark(seam, share * height) }
      if column + 1 < board.columns { alignment-mark(width - seam, share * height) }
      if row > 0 { alignment-mark(share * width, seam) }
      if row + 1 < board.rows { alignment-mark(share * width, height - seam) }
    }
    if column > 0 { at(seam, -3mm, line(angle: 90deg, length: height + 6mm, stroke: cut)) }
    if row > 0 { at(-3mm, seam, line(length: width + 6mm, stroke: cut)) }
  }))
}

#if "board" in data {
  let board = data.board
  for (index, label) in board.labels.enumerate() {
    let body = tile(board, calc.rem(index, board.columns), calc.quo(index, board.columns))
    let map = if board.labels.len() > 1 { assembly-map(board, index) }
    sheet(board.page, label, board.advice, body, corner: map)
  }
}

#if "pieces" in data {
  let pieces = data.pieces
  let (width, height) = lengths((pieces.width, pieces.height))
  let tokens = pieces.pictures.pairs().map(((key, svg)) => (key, picture(svg, width: width, height: height))).to-dict()
  for (rows, label) in pieces.sheets.zip(pieces.labels) {
    sheet(data.paper, label, pieces.advice, for row in rows {
      if row.caption != none { at(0mm, row.top * 1mm - 3.8mm, text(10pt, weight: "bold", row.caption)) }
      for (index, key) in row.tokens.enumerate() {
        at(index * pieces.pitch * 1mm, row.top * 1mm, tokens.at(key))
      }
    })
  }
}

#if "rules" in data { rule-sheet(data.rules) }
