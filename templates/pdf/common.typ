// What every PDF shares. `settings` is defined above this file's text.
// Typst lays out a grid's cell again for each side that is `auto`, so sizes are given and grids are few.

#let ink = rgb("17375e")
#let faint = luma(if settings.large-print { 0 } else { 90 })
#let hairline = 0.5pt + luma(170)

#let large = settings.large-print
#let text-size = if large { 18pt } else { 10.5pt }

#set document(title: settings.title, date: none)
#let (page-width, page-height) = settings.paper.map(length => length * 1mm)
#let side-margin = if settings.half-page { 14mm } else { 16mm }
#let text-width = page-width - 2 * side-margin
#let is-narrow = large or settings.half-page

#set page(width: page-width, height: page-height, margin: (x: side-margin, top: 22mm, bottom: 18mm), header-ascent: 3mm)
#set text(font: ("Libertinus Serif", "New Computer Modern", "DejaVu Sans"), size: text-size, lang: "en")
#set par(leading: 0.5em, spacing: 0.75em)
#show heading: set text(fill: ink)
#show heading.where(level: 1): set text(size: 1.2em)
#show heading.where(level: 2): set text(size: 0.95em)
#set heading(bookmarked: false)

#let code(value) = text(font: "DejaVu Sans Mono", size: 0.85em, value)
#let note(body) = text(size: 0.88em, fill: faint, body)

// A box keeps right-to-left writing from reordering its neighbors.
#let isolated(words) = if words.len() == words.codepoints().len() { words } else { box(words) }
#let person(sheet) = if sheet.version != none [Version #sheet.version] else {
  isolated(sheet.name)
  if sheet.id != none [#h(0.5em)#isolated("(" + sheet.id + ")")]
}

// For a part: its label stands in the margin of the block that holds it.
#let label-width = 2em
#let labeled(label, words) = par(first-line-indent: (amount: -label-width, all: true))[#box(width: label-width, text(weight: "bold", label))#words]

#let version-letter(letter) = box(
  stroke: 1.5pt + ink, radius: 2mm, inset: (x: 3mm, y: 2.5mm), text(size: 26pt, weight: "bold", fill: ink, letter),
)

// One student's pages. Where they are printed on both sides, the next student starts on a fresh sheet.
#let pages-for(sheet, body, kind: none, background: none, left-header: none) = {
  set page(
    background: background,
    header: block(stroke: (bottom: hairline), inset: (bottom: 2mm), width: 100%, text(size: if large { 12pt } else { 0.88em }, {
      if left-header == none [#settings.title#if kind != none [: #kind]] else { left-header }
      [#h(1em)#h(1fr)#person(sheet)#h(1em)#code(sheet.code)]
    })),
    footer: context align(center, note(counter(page).display())),
  )
  counter(page).update(1)
  body
  pagebreak(weak: true, to: if settings.double-sided { "odd" })
}

#let title-block(title, below, aside: none, aside-width: 0mm) = block(sticky: true, below: 0.9em, width: 100%, {
  let main = {
    heading(level: 1, title)
    if settings.course != "" { block(note(settings.course)) }
    below
  }
  if aside == none { main } else { grid(columns: (1fr, aside-width), gutter: 1.5em, align: (start, end), main, aside) }
})

#let table-heading(words) = {
  // A descender in one heading must not lift it above the others.
  show math.equation: set text(top-edge: "cap-height", bottom-edge: "baseline")
  text(size: 0.9em, words)
}

// Each column is as wide as its cells need. What is left of `room` goes to the headings, which wrap if it is too little.
#let data-column(data, room) = {
  let least = data.cell-widths.map(width => (width + 1.2) * text-size)
  let more = data.heading-widths.zip(least).map(((width, has)) => calc.max((0.9 * width + 1.2) * text-size - has, 0pt))
  let share = calc.clamp((room - least.sum()) / (more.sum() + 0.1pt), 0, 1)
  table(
    columns: least.zip(more).map(((has, wants)) => has + share * wants), rows: (auto, 1.2em),
    align: center + bottom, stroke: none, inset: (x: 0.2em, y: 0.27em),
    table.hline(stroke: 0.8pt),
    table.header(..data.headings.map(table-heading)),
    table.hline(stroke: hairline),
    ..data.rows.flatten(),
    table.hline(stroke: 0.8pt),
  )
}

#let data-rows(data) = for rows in data.rows.chunks(if is-narrow { calc.ceil(data.per-row / 2) } else { data.per-row }) {
  let widths = ((calc.max(..data.cell-widths) + 1) * text-size,) * rows.len()
  let heading-width = calc.min((0.9 * calc.max(..data.heading-widths) + 1.1) * text-size, text-width - widths.sum())
  block(breakable: false, spacing: 0.7em, table(
    columns: (calc.max(heading-width, 15mm), ..widths), stroke: hairline, inset: (x: 0.45em, y: 0.45em),
    align: (column, _) => if column == 0 { start + horizon } else { right + horizon },
    fill: (column, _) => if column == 0 { luma(243) },
    ..data.headings.enumerate().map(((index, words)) => (table-heading(words), ..rows.map(row => row.at(index)))).flatten(),
  ))
}

#let software-output(printouts) = block(stroke: hairline, inset: 0.6em, code({
  set text(size: 13pt) if large
  set block(spacing: 0.7em)
  for (title, header, rows, notes) in printouts {
    if title != "" { block(inset: (x: 0.8em, top: 0.35em), title) }
    if rows.len() > 0 {
      table(
        columns: rows.first().len(), stroke: none, inset: (x: 0.8em, y: 0.35em),
        align: (column, _) => if column == 0 { start } else { right },
        ..if header.len() > 0 { (table.header(..header),) }, ..rows.flatten(),
      )
    }
    if notes.len() > 0 { block(inset: (x: 0.8em, bottom: 0.35em), notes.join(linebreak())) }
  }
}))

#let figure-of(plot, width) = image(bytes(plot.svg), format: "svg", alt: plot.alt, width: width)

// For pages of working. Inline fractions take their true height, so that lines do not touch.
#let working-type(body) = {
  set text(size: if large { 15pt } else { 10pt })
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  body
}

#let rules-box(rules) = block(
  sticky: true, breakable: false, width: 100%, fill: luma(243), radius: 1mm, inset: 0.55em, text(size: 0.88em, rules.join[ ]),
)

#let facts-of(problem) = {
  if problem.facts.len() > 0 {
    block(sticky: true, breakable: false, stroke: (left: 1.5pt + ink), inset: (left: 0.9em, y: 0.3em), {
      set par(leading: 0.7em)
      problem.facts.map(row => row.map(box).join(h(1.8em, weak: true))).join(linebreak())
    })
  }
}

#let problem-heading(problem) = {
  let has-source = problem.source-is-short and not is-narrow
  let aside = if has-source { 11em } else { 4.5em }
  block(sticky: true, above: 1.2em, below: 0.65em, width: 100%, inset: (right: aside), {
    heading(level: 2)[#problem.number.#h(0.5em)#problem.title]
    place(bottom + right, dx: aside, note[#if has-source [#problem.source#h(1.2em)]#problem.points])
  })
}

// A problem's heading, story, numbers and rules.
#let setting(problem) = {
  let (data, plots) = problem
  let keep = block.with(sticky: true, width: 100%)
  let beside = (..cells) => keep(breakable: false, grid(gutter: 4mm, align: horizon, ..cells))
  problem-heading(problem)
  let short-source = if problem.source-is-short and is-narrow [ #note[(#problem.source)]]
  if problem.text != none or short-source != none { keep(problem.text + short-source) }
  for picture in problem.pictures {
    keep(align(center, image(bytes(picture.svg), format: "svg", alt: picture.alt, height: 50mm, width: 100%, fit: "contain")))
  }
  let has-one-plot = plots.len() == 1 and not large
  let facts-are-beside = has-one-plot and data == none and problem.facts.len() > 0 and not is-narrow
  if has-one-plot and data != none and data.upright {
    let width = calc.min(92mm, 0.55 * text-width)
    let rows = align(center, data-column(data, text-width - width - 4mm))
    beside(columns: (1fr, width), rows, figure-of(plots.first(), 100%))
  } else if facts-are-beside {
    beside(columns: (92mm, 1fr), figure-of(plots.first(), 100%), facts-of(problem))
  } else {
    if data != none { keep(data-rows(data)) }
    if large {
      for plot in plots { block(figure-of(plot, 82%)) }
    } else if plots.len() > 0 {
      let width = if has-one-plot { 92mm } else { 100% }
      beside(columns: (1fr,) * plots.len(), ..plots.map(plot => align(center, figure-of(plot, width))))
    }
  }
  if problem.small-plots.len() > 0 {
    beside(columns: (1fr,) * if large { 2 } else { 4 }, ..problem.small-plots.map(plot => figure-of(plot, 100%)))
  }
  if not facts-are-beside { facts-of(problem) }
  if problem.output.len() > 0 { keep(breakable: false, software-output(problem.output)) }
  if problem.source != none and not problem.source-is-short { keep(note[Source: #problem.source]) }
  if problem.rules.len() > 0 { rules-box(problem.rules) }
}
