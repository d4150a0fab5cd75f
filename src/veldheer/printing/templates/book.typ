// Games in two columns.
#import "common.typ": *

#show: document-style.with(data.title)
#set page(
  width: data.paper.at(0) * 1mm,
  height: data.paper.at(1) * 1mm,
  margin: (x: 17mm, top: 18mm, bottom: 20mm),
  columns: 2,
  numbering: "1",
)
#set columns(gutter: 8mm)
// A comment may be in any language, so we cannot know where its words break.
#set text(10.5pt, hyphenate: false)
#set par(justify: true, leading: 0.52em, spacing: 0.7em)
#show heading: set text(12pt, fill: accent)
#show heading: set block(above: 0pt, below: 0.55em)

#let game-heading(game) = block(
  width: 100%,
  above: 2em,
  below: 0.9em,
  inset: (y: 0.55em),
  stroke: (top: 0.9pt + accent, bottom: 0.3pt + accent),
  sticky: true,
  // Only a heading of absurd length is parted.
  breakable: (game.players, ..game.lines).join().len() > 1500,
  {
    set par(justify: false, spacing: 0.5em)
    heading(if game.number != none [#game.number.#h(0.5em)] + words(game.players))
    for line in game.lines { par(text(9.5pt, fill: grey, words(line))) }
  },
)

#let paragraph(item, next) = {
  let weight = if item.is-variation { "regular" } else { "bold" }
  let is-joined = true
  let body = for (style, string) in item.runs {
    if not is-joined and style != "closing" { " " }
    is-joined = style == "opening"
    if style == "move" {
      box(text(weight: weight, string))
    } else if style == "comment" and item.is-variation {
      emph(words(string)) + h(0.12em)
    } else {
      words(string)
    }
  }
  if item.is-variation { body = pad(left: 1em, text(9.5pt, par(body))) }
  // A move stays with its diagram.
  block(width: 100%, sticky: "picture" in next and item.runs.len() < 8 and item.runs.last().at(0) == "move", body)
}

#let diagram(item) = block(width: 100%, breakable: false, above: 0.9em, below: 1em, align(center, {
  let cell = if item.is-variation { 5.2mm } else { 6.6mm }
  position(item.picture, 80mm, 90mm, cell)
  v(0.4em, weak: true)
  text(9pt, fill: grey, style: "italic", item.caption)
}))

#for game in data.games {
  game-heading(game)
  for (item, next) in (..game.blocks, (:)).windows(2) {
    if "runs" in item { paragraph(item, next) } else { diagram(item) }
  }
}
