// How a question keeps to its pages, the room for its answers, and what a lecturer's own text can hold.
// A copy of style.typ from release 0.1.0 has neither of the next two, and prints no paper for scanning.
#let spot(field, what, body) = body
#let stacked(field) = list(marker: [☐], ..field.choices)
#import "style.typ": *

// The first blocks stand again on each page that the others run on to.
#let in-view(short, needed, body) = context if is-large() { needed + body } else if short {
  block(breakable: false, width: 100%, needed + body)
} else {
  grid(columns: 1fr, row-gutter: 1.1em, grid.header(needed), body)
}

// A set of taxonomies is never split.
#let figure-set(rows, zoom, body) = context block(breakable: rows > 3 or is-large(), width: 100%, above: 12pt, below: 12pt,
  if zoom < 1 and not is-large() { align(center, scale(zoom * 100%, reflow: true, block(width: 100% / zoom, body))) } else { body })

// G beside S and the reasons, each box as tall as what goes into it.
#let step-boxes(cells) = context {
  let room((label, field), more: 0pt) = spot(field, "long", block(
    width: 100%, height: 8pt + field.lines * handwriting + more, spacing: 0pt, stroke: rule, inset: 4pt, text(size: sized(9pt), fill: muted, label),
  ))
  let (first, ..others) = cells
  block(breakable: false, width: 100%, if is-large() { cells.map(room).join() } else {
    place(top + right, block(width: 50%, align(left, others.map(room).join())))
    block(width: 50%, spacing: 0pt, room(first, more: 8pt * (others.len() - 1)))
  })
}

// At least so many lines, and then whatever else the page has to spare.
#let rough(title, lines) = {
  let edge = (paint: luma(150), thickness: 0.5pt, dash: "dashed")
  block(width: 100%, height: lines * handwriting, above: 12pt, below: 0pt, inset: 4pt, breakable: false, stroke: (top: edge, x: edge), text(size: sized(9pt), fill: muted, title))
  block(width: 100%, height: 1fr, above: 0pt, stroke: (bottom: edge, x: edge))
}

// Lines to write sentences on, of which only a long run may go on over the page.
#let ruled-lines(field, indent) = block(breakable: field.lines > 12, width: 100%, spacing: 0pt, for index in range(field.lines) {
  let sticky = index < 2 and index + 1 < field.lines
  spot(field, "long", block(width: 100%, height: 1.1 * handwriting, spacing: 0pt, sticky: sticky, outset: (left: -indent), stroke: (bottom: 0.4pt + luma(150))))
})

#let part-with-lines(label, body, aside, field) = {
  if label != "" or body != "" { block(sticky: true, above: sized(15pt), below: 0pt, part(label, body, aside, (..field, lines: 0), "")) }
  ruled-lines(field, if label == "" { 0pt } else { 1.9em })
}

// The options or the answer of a question that has no lettered parts.
#let bare-part(field, answer) = {
  if field != none {
    block(breakable: false, inset: (left: 1.9em), stacked(field))
  }
  if answer != "" { block(inset: (left: 7pt, y: 2pt), stroke: (left: 1.8pt + tones.good.at(0)), par(answer)) }
}

#let items(list) = for (depth, marker, body) in list {
  block(spacing: 0.65em, inset: (left: (2.2 + 1.6 * depth) * 1em), {
    place(top + left, dx: -2.2em, box(width: 1.7em, align(right, marker)))
    par(body)
  })
}

#let formula(body) = align(center, block(body))

// Typst reads no base 64, but it does inside a drawing.
#let picture(width, height, alt, source, remarks) = align(center, block(breakable: false, {
  image(
    bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + str(width) + " " + str(height) + "'><image width='" + str(width) + "' height='" + str(height) + "' preserveAspectRatio='none' href='" + source + "'/></svg>"),
    width: width * 1pt, alt: alt,
  )
  for (x, y, body, tone) in remarks {
    let (edge, fill) = tones.at(tone)
    place(top + right, dx: (x - 100) / 100 * width * 1pt, dy: y / 100 * height * 1pt - 5pt, box(fill: fill, stroke: 0.5pt + edge, inset: 2pt, radius: 2pt, text(size: 8pt, weight: "bold", fill: edge, body)))
  }
}))

// The words on a page of the answer grid. Its boxes are drawn afterwards, with the corner marks.
#let grid-page(captions) = page(foreground: {
  set text(size: 7.5pt)
  for (x, y, body, setting, room) in captions {
    let at(dx, dy, body) = place(top + left, dx: (x + dx) * 1mm, dy: (y + dy) * 1mm, body)
    let line(alignment, body) = box(width: room * 1mm, height: 4mm, align(alignment + horizon, body))
    // A name that is too long for its room is set smaller.
    let fitting = context { let own = measure(body).width; if own > room * 1mm { text(size: 7.5pt * (room * 0.98mm / own), body) } else { body } }
    if setting == "title" { at(0, -2, line(left, text(size: 11pt, weight: "bold", body))) }
    else if setting == "prose" { at(0, -1, box(width: room * 1mm, align(left, text(size: 9pt, body)))) }
    else if setting == "left" { at(0, -2, line(left, fitting)) }
    else if setting == "centred" { at(-room / 2, -2, line(center, body)) }
    else { at(-2, 0, rotate(-90deg, origin: top + left, line(left, fitting))) }
  }
})[]

#let version-letter(letter) = place(top + right, dy: -4pt, box(stroke: 1.2pt, inset: (x: 9pt, y: 9pt), text(size: 36pt, weight: "bold", letter)))

// Small type, and smaller still if that brings a long guide onto its one page.
#let dense(is-long, body) = {
  let at(size) = {
    set text(size: size)
    show heading: set text(size: size * 1.08)
    body
  }
  if not is-long { return at(8.5pt) }
  layout(room => {
    let fits(size) = measure(width: room.width, at(size)).height <= room.height - 85pt
    let size = (8.5pt, 7.5pt, 6.8pt).find(fits)
    at(if size == none { 8.5pt } else { size })
  })
}
