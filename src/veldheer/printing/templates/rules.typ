// The rules on one page. Every block is measured, in ever smaller type, until all fit.
#import "common.typ": *

// The size of the type, and the number of columns.
#let steps = (
  (11.5pt, 2), (11pt, 2), (10.5pt, 2), (10pt, 2), (9.5pt, 2), (9pt, 2), (8.6pt, 2), (8.3pt, 3),
  (8pt, 3), (7.6pt, 3), (7.2pt, 3), (6.8pt, 3), (6.4pt, 3), (6pt, 4), (5.5pt, 4), (5pt, 4),
)
// Smaller type could not be read, so such a game gets more pages, in this type.
#let roomy = (7.2pt, 3)
#let margin = 12mm

#let sized(size, width, body) = block(width: width, spacing: 0pt, {
  set text(size, hyphenate: true)
  set par(leading: 0.45em, spacing: 0.6em)
  body
})

#let rulings(rules, string) = if string != "" {
  text(fill: grey, style: "italic")[ #rules.our-ruling: #words(string)]
}

#let opening(rules, size) = grid(
  columns: (1fr, auto),
  column-gutter: 1.4em,
  {
    text(2.5em, weight: "bold", fill: accent, hyphenate: false, words(data.name))
    v(0.3em)
    par(strong(words(data.credit)))
    par(text(1.1em, words(rules.introduction)))
    par(words(rules.basics))
    par(words(rules.board))
  },
  align(center, {
    let side = calc.max(size * 19, 42mm)
    position(rules.start, side * 1.25, side * 1.1, side / 8.2)
    v(0em, weak: true)
    text(0.85em, fill: grey, style: "italic", rules.caption)
  }),
)

#let legend(rules) = text(0.9em, fill: grey, rules.legend.map(((svg, meaning)) => {
  box[#box(picture(svg, height: 0.8em), baseline: 0.1em) #meaning]
}).join([#h(0.7em) ]))

#let topic-block(rules, topic) = {
  let said = [#words(topic.text)#rulings(rules, topic.rulings)]
  if topic.icon == none { return [#strong(words(topic.title)).#h(0.4em)#said] }
  let icon = box(picture(topic.icon, height: 1.7em), baseline: 0.5em, inset: (top: -0.3em))
  let named = [#icon #strong(words(topic.title)) \ #said]
  if topic.diagram == none { return named }
  let diagram = picture(topic.diagram, width: 5.6em, height: 5.6em, fit: "contain", alt: topic.title)
  grid(columns: (auto, 1fr), column-gutter: 0.7em, diagram, named)
}

// A section's heading is one block with its first topic, so that they stay together.
#let blocks(rules) = for (index, section) in rules.sections.enumerate() {
  let (first, ..others) = section.topics.map(topic => topic-block(rules, topic))
  let title = {
    block(width: 100%, inset: (top: 0.3em, bottom: 0.3em), below: 0.55em, stroke: (bottom: 0.5pt + accent), {
      text(1.25em, weight: "bold", fill: accent, section.title)
    })
    if index == 0 and rules.legend != () { par(legend(rules)) }
    if section.text + section.rulings != "" { par[#words(section.text)#rulings(rules, section.rulings)] }
  }
  (title + block(above: 0.75em, first), ..others)
}

// Where each column starts, if none is to be higher than `most`.
#let starts(heights, gap, most) = {
  let (found, used) = ((0,), 0pt)
  for (index, height) in heights.enumerate() {
    if used > 0pt and used + height > most { found.push(index); used = 0pt }
    used += height + gap
  }
  found
}

// The whole page at this step, or none if it does not fit.
#let attempt(rules, blocks, step, width, height) = {
  let (size, count) = step
  let (gap, gutter) = (0.75 * size, 1.6 * size)
  let column = (width - (count - 1) * gutter) / count
  let top = sized(size, width, opening(rules, size))
  let room = height - measure(top).height - gap
  let (parts, heights) = ((), ())
  for body in blocks {
    parts.push(sized(size, column, body))
    heights.push(measure(parts.last()).height)
    if heights.last() > room or heights.sum() > count * room { return none }
  }
  if starts(heights, gap, room).len() > count { return none }
  // Columns of about equal length look best.
  let least = calc.max(..heights)
  while room - 2mm > least and starts(heights, gap, room - 2mm).len() <= count { room -= 2mm }
  let cuts = (..starts(heights, gap, room), parts.len())
  let columns = cuts.windows(2).map(((from, to)) => stack(spacing: gap, ..parts.slice(from, to)))
  stack(spacing: gap, top, grid(columns: (column,) * count, column-gutter: gutter, ..columns))
}

#let rule-sheet(rules) = {
  let (width, height) = data.paper.map(length => length * 1mm)
  page(width: width, height: height, margin: margin, context {
    let all = blocks(rules)
    let (low, high, best) = (0, steps.len(), none)
    while low < high {
      let middle = calc.quo(low + high, 2)
      let fitting = attempt(rules, all, steps.at(middle), width - 2 * margin, height - 2 * margin - 1mm)
      if fitting == none { low = middle + 1 } else { (high, best) = (middle, fitting) }
    }
    if best != none { return best }
    let (size, count) = roomy
    sized(size, 100%, opening(rules, size))
    columns(count, all.map(body => sized(size, 100%, body)).join(v(0.75 * size)))
  })
}
