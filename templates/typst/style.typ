// How a PDF looks. document.tera calls these functions.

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
#let handwriting = 19pt

// A hypothesis breaks across lines only if it is wider than a line.
#let term(body) = if type(body) == str and body.len() <= 60 {
  text(fill: accent, body.replace(" ", "\u{a0}").replace("-", "-\u{2060}").replace("{", "{\u{2060}"))
} else { text(fill: accent, body) }

#let paper(title, overline, subtitle, footer, lang, identity, body) = {
  set document(title: title, date: none)
  set text(font: ("Libertinus Serif", "New Computer Modern Math"), size: 10.5pt, lang: lang, hyphenate: false)
  set par(leading: 0.6em, spacing: 0.85em)
  set block(spacing: 0.85em)
  set page(paper: "a4", margin: (x: 62pt, top: 54pt, bottom: 62pt), footer: context {
    set text(size: 8.5pt, fill: muted)
    footer
    h(1fr)
    counter(page).display("1 / 1", both: true)
  })
  show heading: it => it.body
  align(center, {
    if overline != "" { block(below: 9pt, text(size: 11pt, tracking: 0.3pt, smallcaps(overline))) }
    block(below: 10pt, text(size: 19pt, weight: "bold", title))
    block(text(fill: muted, subtitle))
  })
  line(length: 100%, stroke: 0.9pt)
  if identity.len() > 0 {
    block(above: 20pt, below: 14pt, grid(
      columns: range(identity.len()).map(index => if index == 0 { 3fr } else { 2fr }),
      column-gutter: 16pt,
      ..identity.map(label => label + h(5pt) + box(width: 1fr, height: 1pt, stroke: (bottom: rule))),
    ))
  }
  body
}

#let section(level, title, aside) = {
  let row = grid(
    columns: (1fr, auto), column-gutter: 10pt, align: bottom,
    heading(level: level, text(size: (12.5pt, 10.5pt, 10pt).at(level - 1), weight: if level < 3 { "bold" } else { "regular" }, title)),
    text(size: if level == 1 { 10.5pt } else { 9.5pt }, fill: if level == 1 { black } else { muted }, aside),
  )
  if level == 1 {
    block(sticky: true, above: 22pt, below: 10pt, width: 100%, inset: (bottom: 5pt), stroke: (bottom: rule), row)
  } else {
    block(sticky: true, above: if level == 2 { 15pt } else { 11pt }, below: if level == 2 { 8pt } else { 5pt }, row)
  }
}

#let paragraph(body, lead) = block(sticky: lead, par(body))

#let note(tone, title, lines) = {
  let (edge, fill) = tones.at(tone)
  block(width: 100%, fill: fill, stroke: (left: 1.8pt + edge), inset: (x: 9pt, y: 7pt), breakable: lines.len() > 6 or repr(lines).len() > 3000, {
    set par(spacing: 0.7em)
    if title != "" { par(strong(title)) }
    for line in lines { par(line) }
  })
}

#let solution(title) = block(sticky: true, above: 14pt, below: 8pt, text(fill: tones.good.at(0), weight: "bold", tracking: 0.4pt, smallcaps(title)))

#let together(short, body) = block(breakable: not short, width: 100%, above: 15pt, body)

#let tick = box(width: 8.5pt, height: 8.5pt, baseline: 1pt, stroke: rule, radius: 1pt)

#let inline-field(field) = {
  field.choices.map(choice => box(tick + h(4pt) + choice)).join(h(10pt))
  if field.short != none {
    if field.choices.len() > 0 { h(10pt) }
    if field.short != "" { text(fill: muted, field.short) + h(4pt) }
    box(width: if field.short == "" and field.choices.len() == 0 { 84pt } else { 30pt }, height: 8pt, outset: (y: 5pt), stroke: rule)
  }
}

#let part(label, body, aside, field, answer) = block(breakable: false, width: 100%, above: if field == none { 10pt } else { 15pt }, {
  let inline = field != none and not field.stacked and (field.choices.len() > 0 or field.short != none)
  grid(
    columns: (if label == "" { 0pt } else { 20pt }, 1fr, auto, if aside == "" { 0pt } else { 28pt }),
    label,
    par(body),
    if inline { pad(left: 12pt, inline-field(field)) },
    align(right, text(size: 9.5pt, fill: muted, aside)),
  )
  if field != none and field.stacked {
    pad(left: 20pt, grid(columns: (14pt, 1fr), row-gutter: 7pt, ..field.choices.map(choice => (tick, choice)).flatten()))
  }
  if field != none and field.lines > 0 {
    block(above: 6pt, pad(left: 20pt, rect(width: 100%, height: 6pt + field.lines * handwriting, stroke: rule)))
  }
  if answer != "" {
    block(above: 6pt, pad(left: 21pt, block(inset: (left: 7pt, y: 2pt), stroke: (left: 1.8pt + tones.good.at(0)), par(answer))))
  }
})

#let shares(widths) = widths.map(width => if width == 0 { auto } else { width * 1fr })

#let form(widths, cells) = block(breakable: false, grid(
  columns: shares(widths), stroke: rule, inset: 4pt,
  ..cells.map(((label, field)) => block(height: if field == none { auto } else { field.lines * handwriting }, text(size: 9pt, fill: muted, label))),
))

#let data(widths, header, cells) = align(center, block(breakable: cells.len() > 14 * widths.len(), table(
  columns: shares(widths), stroke: none, inset: (x: 7pt, y: 3.6pt), align: left,
  table.hline(stroke: 0.8pt),
  table.header(..header.map(strong)),
  table.hline(stroke: rule),
  ..cells,
  table.hline(stroke: 0.8pt),
)))

#let lists(per-row, columns) = {
  set text(size: 9pt)
  let item((body, struck, note)) = {
    if struck { strike(stroke: 0.45pt + tones.bad.at(0), body) } else { strong(body) }
    if note != "" { " " + text(size: 8pt, fill: muted, emph(note)) }
  }
  let column((title, items)) = {
    block(width: 100%, below: 5pt, inset: (bottom: 3pt), stroke: (bottom: 0.4pt + luma(180)), text(fill: muted, title))
    par(items.map(item).join(linebreak()))
  }
  grid(columns: (1fr,) * per-row, column-gutter: 10pt, row-gutter: 10pt, ..columns.map(column))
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

#let figures(..row) = block(breakable: false, width: 100%, above: 12pt, below: 12pt, grid(
  columns: (1fr,) + row.pos().map(_ => (auto, 1fr)).flatten(), align: center + top,
  [], ..row.pos().map(figure => (figure, [])).flatten(),
))
