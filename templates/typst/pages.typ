// How a question keeps to its pages, the room for its answers, and what a lecturer's own text can hold.
#import "style.typ": *

// The first blocks stand again on each page that the others run on to.
#let in-view(short, needed, body) = context if is-large() { needed + body } else if short {
  block(breakable: false, width: 100%, needed + body)
} else {
  grid(columns: 1fr, row-gutter: 1.1em, grid.header(needed), body)
}

// A set of taxonomies is never split.
#let figure-set(rows, small, body) = context block(breakable: rows > 3 or is-large(), width: 100%, above: 12pt, below: 12pt,
  if small and not is-large() { align(center, scale(80%, reflow: true, block(width: 125%, body))) } else { body })

// G beside S and the reasons, each box as tall as what goes into it.
#let step-boxes(cells) = context {
  let room((label, field), more: 0pt) = block(width: 100%, height: 8pt + field.lines * handwriting + more, spacing: 0pt, stroke: rule, inset: 4pt, text(size: sized(9pt), fill: muted, label))
  let (first, ..others) = cells
  block(breakable: false, width: 100%, if is-large() { cells.map(room).join() } else {
    place(top + right, block(width: 50%, others.map(room).join()))
    block(width: 50%, spacing: 0pt, room(first, more: 8pt * (others.len() - 1)))
  })
}

#let rough(title, lines) = block(width: 100%, height: 8pt + lines * handwriting, above: 12pt, inset: 4pt,
  stroke: (paint: luma(150), thickness: 0.5pt, dash: "dashed"), text(size: sized(9pt), fill: muted, title))

// Lines to write sentences on, which may go on over the page.
#let ruled-lines(count, indent) = for index in range(count) {
  block(width: 100%, height: 1.1 * handwriting, spacing: 0pt, sticky: index < 2 and index + 1 < count, outset: (left: -indent), stroke: (bottom: 0.4pt + luma(150)))
}

#let part-with-lines(label, body, aside, field) = {
  if label != "" or body != "" { block(sticky: true, above: sized(15pt), below: 0pt, part(label, body, aside, (..field, lines: 0), "")) }
  ruled-lines(field.lines, if label == "" { 0pt } else { 1.9em })
}

#let items(list) = for (depth, marker, body) in list {
  block(spacing: 0.65em, inset: (left: (2.2 + 1.6 * depth) * 1em), {
    place(top + left, dx: -2.2em, box(width: 1.7em, align(right, marker)))
    par(body)
  })
}

#let formula(body) = align(center, block(body))

// Typst reads no base 64, but it does inside a drawing.
#let picture(width, height, alt, source) = align(center, block(breakable: false, image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + str(width) + " " + str(height) + "'><image width='" + str(width) + "' height='" + str(height) + "' preserveAspectRatio='none' href='" + source + "'/></svg>"),
  width: width * 1pt, alt: alt,
)))

#let version-letter(letter) = place(top + right, dy: -4pt, box(stroke: 1.2pt, inset: (x: 9pt, y: 9pt), text(size: 36pt, weight: "bold", letter)))

#let dense(body) = {
  set text(size: 8.3pt)
  show heading: set text(size: 9pt)
  body
}
