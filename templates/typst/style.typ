// How a PDF looks. document.tera calls these functions.
// A grid sets each cell two or three times, so the blocks that a paper has many of do without one.

#let accent = rgb("#1d3f6e")
#let muted = luma(95)
#let rule = 0.5pt + luma(110)
#let tones = (
  plain: (luma(150), luma(246)),
  good: (rgb("#2c6e49"), rgb("#eef6f0")),
  bad: (rgb("#a3302a"), rgb("#fbf0ef")),
  warning: (rgb("#9a6700"), rgb("#fdf6e3")),
)
#let inks = (
  plain: 0.5pt + luma(60),
  faint: 0.4pt + luma(180),
  general: (paint: rgb("#b3541e"), thickness: 0.9pt, dash: "densely-dashed"),
  specific: 1.3pt + accent,
)
// The height of a line of handwriting.
#let handwriting = 1.8em
// Type is measured in ems, so that large print needs only another base size.
#let base = 10.5pt
#let sized(size) = size / base * 1em
#let is-large() = text.size > 1.2 * base

// Shrinks what would stick out of the page, after magnifying it.
#let fitted(body, zoom: 1) = layout(room => scale(calc.min(zoom, room.width / measure(body).width) * 100%, reflow: true, body))

#let unbroken(words) = words.replace(" ", "\u{a0}").replace("-", "-\u{2060}").replace("{", "{\u{2060}")

// A hypothesis breaks across lines only if it is wider than a line.
#let term(body) = text(fill: accent, if type(body) == str and body.len() <= 60 { unbroken(body) } else { body })

#let paper(title, overline, subtitle, footer, lang, identity, size, large, body, scanned: false) = {
  set document(title: title, date: none)
  // The mathematical font has Devanagari letters too, but cannot join them.
  let signs = (name: "New Computer Modern Math", covers: regex("[^\u{600}-\u{17ff}]"))
  set text(font: ("Libertinus Serif", signs), size: if large { 18pt } else { base }, lang: lang, hyphenate: false)
  set par(leading: 0.6em, spacing: 0.85em)
  set block(spacing: 0.85em)
  set page(paper: if size == "letter" { "us-letter" } else { size }, margin: (x: if large { 44pt } else { 62pt }, top: if scanned { 74pt } else { 54pt }, bottom: 62pt), footer: context {
    set text(size: sized(8.5pt), fill: muted)
    footer
    h(1fr)
    counter(page).display("1 / 1", both: true)
  })
  show heading: it => it.body
  show heading: set text(size: if large { 18pt } else { base })
  align(center, {
    if overline != "" { block(below: sized(9pt), text(size: sized(11pt), tracking: 0.3pt, smallcaps(overline))) }
    block(below: sized(10pt), text(size: sized(19pt), weight: "bold", title))
    block(text(fill: muted, subtitle))
  })
  line(length: 100%, stroke: 0.9pt)
  if identity.len() > 0 {
    block(above: sized(20pt), below: sized(14pt), grid(
      columns: if large { 1fr } else { range(identity.len()).map(index => if index == 0 { 3fr } else { 2fr }) },
      column-gutter: 16pt, row-gutter: 1.2em,
      ..identity.map(((label, value)) => if value == "" {
        label + h(5pt) + box(width: 1fr, height: 1pt, stroke: (bottom: rule))
      } else {
        // The marks keep a right-to-left name from reordering the line.
        text(fill: muted, label) + h(0.7em) + strong("\u{2068}" + value + "\u{2069}")
      }),
    ))
  }
  body
}

#let section(level, title, aside) = {
  let row = {
    heading(level: level, text(size: sized((12.5pt, 10.5pt, 10pt).at(level - 1)), weight: if level < 3 { "bold" } else { "regular" }, title))
    if aside != "" {
      h(1fr)
      text(size: sized(if level == 1 { 10.5pt } else { 9.5pt }), fill: if level == 1 { black } else { muted }, " " + if type(aside) == str { unbroken(aside) } else { aside })
    }
  }
  if level == 1 {
    block(sticky: true, above: sized(22pt), below: sized(10pt), width: 100%, inset: (bottom: sized(5pt)), stroke: (bottom: rule), row)
  } else {
    block(sticky: true, above: sized(if level == 2 { 15pt } else { 11pt }), below: sized(if level == 2 { 8pt } else { 5pt }), row)
  }
}

#let paragraph(body, lead) = block(sticky: lead, par(body))

#let note(tone, title, lines) = {
  let (edge, fill) = tones.at(tone)
  block(width: 100%, fill: fill, stroke: (left: 1.8pt + edge), inset: (x: 9pt, y: sized(7pt)), breakable: lines.len() > 6 or repr(lines).len() > 3000, {
    set par(spacing: 0.7em)
    if title != "" { par(strong(title)) }
    for line in lines { par(line) }
  })
}

#let solution(title) = block(sticky: true, above: 14pt, below: 8pt, text(fill: tones.good.at(0), weight: "bold", tracking: 0.4pt, smallcaps(title)))

#let together(short, body) = block(breakable: not short, width: 100%, above: 15pt, body)

#let tick = box(width: 0.8em, height: 0.8em, baseline: 1pt, stroke: rule, radius: 1pt)

// On a paper that will be scanned, a field's boxes are labelled, so that their places can be stored.
#let spot(field, what, body) = if "spot" in field [#body#label(field.spot + "|" + what)] else { body }
#let ticked(field) = field.choices.enumerate().map(((index, choice)) => (
  if "spot" in field { spot(field, str(index), box(width: 3.8mm, height: 3.8mm, baseline: 0.8mm, stroke: 0.3mm)) } else { tick },
  choice,
))
#let stacked(field) = grid(columns: (if "spot" in field { 6.5mm } else { 1.35em }, 1fr), row-gutter: 0.75em, ..ticked(field).flatten())

#let inline-field(field) = {
  ticked(field).map(((tick, choice)) => box(tick + h(if "spot" in field { 6pt } else { 4pt }) + choice)).join(h(10pt))
  if field.short != none {
    if field.choices.len() > 0 { h(10pt) }
    if field.short != "" { text(fill: muted, field.short) + h(4pt) }
    spot(field, "short", box(width: if field.short == "" and field.choices.len() == 0 { 8em } else { 2.9em }, height: 0.76em, outset: (y: 5pt), stroke: rule))
  }
}

#let part(label, body, aside, field, answer) = context block(breakable: false, width: 100%, above: if field == none { sized(10pt) } else { sized(15pt) }, {
  let inline = field != none and not field.stacked and (field.choices.len() > 0 or field.short != none)
  let beside = if inline and not is-large() { inline-field(field) }
  let margin = if aside == "" { 0pt } else { 2.7em }
  place(top + left, label)
  pad(left: if label == "" { 0pt } else { 1.9em }, right: margin + if beside != none { measure(beside).width + 12pt } else { 0pt }, par(body))
  if beside != none { place(top + right, dx: -margin, beside) }
  place(top + right, text(size: sized(9.5pt), fill: muted, aside))
  if inline and is-large() { pad(left: 1.9em, inline-field(field)) }
  if field != none and field.stacked {
    pad(left: 1.9em, stacked(field))
  }
  if field != none and field.lines > 0 {
    block(above: 6pt, inset: (left: 1.9em), spot(field, "long", block(width: 100%, height: 6pt + field.lines * handwriting, stroke: rule)))
  }
  if answer != "" {
    block(above: 6pt, inset: (left: 28pt, y: 2pt), outset: (left: -21pt), stroke: (left: 1.8pt + tones.good.at(0)), par(answer))
  }
})

#let shares(widths) = widths.map(width => if width == 0 { auto } else { width * 1fr })

#let form(widths, cells) = context {
  let lines = calc.max(1, ..cells.map(((_, field)) => if field == none { 1 } else { field.lines }))
  block(breakable: false, grid(
    columns: if is-large() { 1fr } else { shares(widths) }, stroke: rule, inset: 4pt,
    rows: 8pt + handwriting * if is-large() { calc.clamp(lines - 1, 3, 5) } else { lines },
    ..cells.map(((label, _)) => text(size: sized(9pt), fill: muted, label)),
  ))
}

// Near enough to tell a column's widest word, to within the space between columns.
#let (wide, narrow) = (regex("[A-HK-Z]|[mw@%]"), regex("[fijlrt .,:'()]"))
#let breadth(words) = words.len() + 0.5 * (words.matches(wide).len() - words.matches(narrow).len())

#let ruled(widths, header, cells) = {
  let inset = (x: 7pt, y: sized(3.6pt))
  let tracks = (columns: shares(widths))
  // A narrow table of plain words gets its sizes here, which spares setting every cell to find them.
  if widths.sum() == 0 and cells.len() > 0 and (header + cells).all(cell => type(cell) == str) {
    let longest = array.zip(..cells.chunks(widths.len())).map(column => column.dedup().sorted(key: breadth).last())
    if longest.zip(header).map(((cell, title)) => calc.max(cell.len(), title.len()) + 3).sum() < 70 {
      let width((cell, title)) = calc.max(measure(cell).width, measure(strong(title)).width) + 2 * inset.x
      tracks = (columns: longest.zip(header).map(width), rows: 0.66em + 2 * inset.y)
      (header, cells) = (header.map(unbroken), cells.map(unbroken))
    }
  }
  table(
    ..tracks, stroke: none, inset: inset, align: left,
    table.hline(stroke: 0.8pt),
    table.header(..header.map(strong)),
    table.hline(stroke: rule),
    ..cells,
    table.hline(stroke: 0.8pt),
  )
}

#let data(widths, header, cells) = context {
  let (body, is-long) = (ruled(widths, header, cells), cells.len() > 14 * widths.len())
  align(center, block(breakable: is-long, if is-large() and not is-long and widths.sum() == 0 { fitted(body) } else { body }))
}

#let lists(per-row, columns) = {
  set text(size: 9pt)
  let item((body, struck, note)) = {
    if struck { strike(stroke: 0.45pt + tones.bad.at(0), body) } else { strong(body) }
    if note != "" { " " + text(size: 8pt, fill: muted, emph(note)) }
  }
  let column((title, items)) = {
    block(sticky: true, width: 100%, below: 5pt, inset: (bottom: 3pt), stroke: (bottom: 0.4pt + luma(180)), text(fill: muted, title))
    par(items.map(item).join(linebreak()))
  }
  // Only long lists may go on over the page.
  if columns.any(((_, items)) => items.len() > 16) {
    grid(columns: (1fr,) * per-row, column-gutter: 10pt, row-gutter: 10pt, ..columns.map(column))
  } else {
    let width = (100% + 10pt) / per-row - 10pt
    for row in columns.chunks(per-row) {
      block(breakable: false, width: 100%, stack(dir: ltr, spacing: 10pt, ..row.map(own => block(width: width, column(own)))))
    }
  }
}

#let diff(title, lines) = {
  block(sticky: true, below: 5pt, text(size: 9.5pt, fill: muted, title))
  let looks = (same: ("", none), missing: ("+", tones.good.at(1)), extra: ("−", tones.bad.at(1)))
  grid(
    columns: (16pt, auto, 1fr), inset: (x: 5pt, y: 3.5pt), fill: (_, row) => looks.at(lines.at(row).at(0)).at(1),
    ..lines.map(((change, body, note)) => (looks.at(change).at(0), body, text(size: 9.5pt, fill: muted, emph(note)))).flatten(),
  )
}

#let drawing(width, height, caption, alt, lines, boxes, labels) = {
  let picture = box(width: width * 1pt, height: height * 1pt, {
    set text(size: 9pt)
    for (ink, stroke) in inks {
      let own = lines.filter(line => line.at(4) == ink)
      if own.len() > 0 {
        place(top + left, curve(stroke: stroke, ..own.map(((x1, y1, x2, y2, _)) => (curve.move((x1 * 1pt, y1 * 1pt)), curve.line((x2 * 1pt, y2 * 1pt)))).flatten()))
      }
    }
    for (x, y, width, height, radius, opaque, ink) in boxes {
      place(top + left, dx: x * 1pt, dy: y * 1pt, rect(width: width * 1pt, height: height * 1pt, radius: radius * 1pt, fill: if opaque { white }, stroke: inks.at(ink)))
    }
    for (x, y, body, ink) in labels {
      place(center + horizon, dx: (x - width / 2) * 1pt, dy: (y - height / 2 - 0.3) * 1pt, text(fill: if ink == "faint" { muted } else { black }, body.replace(" ", "\u{a0}")))
    }
  })
  stack(spacing: 6pt, text(size: 9.5pt, caption), figure(alt: alt, picture))
}

#let figures(..row) = context if is-large() {
  for figure in row.pos() { align(center, block(breakable: false, fitted(text(size: base, figure), zoom: 1.9))) }
} else {
  block(breakable: false, width: 100%, above: 12pt, below: 12pt, grid(
    columns: (1fr,) + row.pos().map(_ => (auto, 1fr)).flatten(), align: center + top,
    [], ..row.pos().map(figure => (figure, [])).flatten(),
  ))
}
