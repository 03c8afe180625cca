#set page(margin: (top: 21mm, bottom: if settings.scan-marks { 22.5mm } else { 15mm }))

// A box whose place on the page is reported after typesetting, for the scanner.
#let spot(label, kind, width, height, clearance: 0mm, body: none, ..style) = box(width: width, height: height, ..style, {
  place(top + left)[#metadata((label, kind, width.mm(), height.mm(), clearance.mm()))<spot>]
  body
})
// Nothing is printed this close beside a box, so that the scanner sees a minus sign or a digit that spills out.
#let clearance = 3.5mm
#let mid-line(height) = height / 2 - 0.28em  // the baseline that centers a box on the words beside it
#let answer-box(label, width) = {
  let height = if large { 11mm } else { 9mm }
  spot(label, "box", width, height, clearance: clearance, stroke: 0.8pt, radius: 1mm, baseline: mid-line(height))
}
#let tick-box(label) = spot(label, "tick", 4.2mm, 4.2mm, stroke: 0.8pt, baseline: mid-line(4.2mm))
#let name-line(width, height) = spot("name", "writing", width, height, stroke: (bottom: 0.6pt))

// Headers and backgrounds are set before the page counter is reset, so they count from the sheet's first page.
#let page-of(sheet) = here().page() - locate(label(sheet.code)).page() + 1

// Black squares, each given by its left, its top and its size. One shape is quicker than many.
#let squares(all) = place(top + left, curve(fill: black, ..all.map(((x, y, size)) => (
  curve.move((x, y)), curve.line((x + size, y)), curve.line((x + size, y + size)), curve.line((x, y + size)), curve.close(),
)).flatten()))

#let scan-marks(sheet) = {
  let (corner, inset) = (marks.corner * 1mm, marks.inset * 1mm)
  let (right, bottom) = (page-width - inset, page-height - inset)
  let (size, back, up) = marks.code.map(length => length * 1mm)
  place(top + left, dx: right - back, dy: bottom - up,
    image(bytes(sheet.page-code), format: "svg", width: size, alt: "The code by which this page is scanned"))
  let corners = for x in (inset, right) { for y in (inset, bottom) { ((x - corner / 2, y - corner / 2, corner),) } }
  let (bits, cell, along) = marks.page
  let bit-of(number, bit) = (inset + (along + bit * cell) * 1mm, bottom - number.bit-rshift(bit).bit-and(1) * cell * 1mm, cell * 1mm)
  context squares(corners + range(bits).map(bit-of.with(page-of(sheet))))
}

#let boxes(part) = {
  let is-pair = part.frame.len() > 2
  let is-tight = part.is-short and part.ticks.len() > 0 and not large
  let (..before, unit) = part.frame
  // Words that must fit a narrow place take two lines.
  let small(words, width) = text(size: if is-pair { 1em } else { 0.85em }, {
    if is-tight { box(width: width, height: 0.66em, place(horizon, par(leading: 0.3em, words))) } else { words }
  })
  par({
    for words in before {
      words + h(clearance) + answer-box(part.label, if large { 36mm } else if is-pair { 24mm } else { 28mm }) + h(clearance)
    }
    small(unit, 13mm)
    for words in part.ticks { h(2mm) + tick-box(part.label) + h(1.5mm) + small(words, 16mm) }
  })
}

#let choices(part, has-boxes) = {
  let indent = if has-boxes { 6.5mm + 1.4em } else { 1.4em }
  let option(each) = par(hanging-indent: indent, leading: 0.4em, {
    if has-boxes { tick-box(part.label) + h(2.3mm) }
    box(width: 1.4em, text(weight: "bold", each.letter)) + each.text
  })
  let columns = if is-narrow { calc.ceil(part.option-columns / 2) } else { part.option-columns }
  let gap = if has-boxes { 0.8mm } else { 0.6em }
  if columns > 1 { grid(columns: (1fr,) * columns, row-gutter: gap, column-gutter: 3mm, ..part.options.map(option)) } else {
    set par(spacing: gap)
    part.options.map(option).join()
  }
}

#let writing-box(part, height) = spot(
  part.label, "writing", text-width - if large { 13mm } else { 8mm }, height, stroke: 0.8pt, radius: 1mm,
)

#let question(part) = {
  let has-boxes = not settings.answer-sheet
  let below = if part.options.len() > 0 { choices(part, has-boxes) } else if not has-boxes { none } else if part.text-area {
    writing-box(part, 20mm + part.least-room * 1mm)
  } else { boxes(part) }
  set par(spacing: if part.options.len() > 0 { 1.8mm } else { 2.6mm })
  labeled(part.label, [#part.prompt#if part.points != none [ #box(note(part.points))]])
  below
}

#let fits-half(part) = not large and if settings.half-page { part.is-bare-box } else { part.is-short }

// Short parts go side by side, in their order.
#let in-rows(parts) = {
  let rows = ()
  for part in parts {
    let has-partner = rows.len() > 0 and rows.last().len() == 1 and fits-half(rows.last().first())
    if has-partner and fits-half(part) { rows.last().push(part) } else { rows.push((part,)) }
  }
  rows
}

#let questions(parts, stays-whole) = {
  let rows = in-rows(parts)
  for (index, row) in rows.enumerate() {
    let room = calc.max(..row.map(part => if part.text-area { 0 } else { part.least-room })) * 1mm
    // Sticky blocks keep a problem on one page wherever it fits on one.
    block(
      breakable: false, sticky: stays-whole and index + 1 < rows.len() and room == 0mm, above: 0.8mm, below: 0pt, width: 100%,
      inset: (left: label-width, top: if large { 4mm } else { 2.4mm }, bottom: room),
      if row.len() == 1 { question(row.first()) } else { grid(columns: (1fr, 1fr), gutter: 4mm + label-width, ..row.map(question)) },
    )
    let share = calc.max(..row.map(part => part.share-of-room))
    if share > 0 { v(share * 1fr) }
  }
}

#let name-row(sheet) = if sheet.version != none {
  block[Name and ID #name-line(text-width - if large { 80mm } else { 56mm }, 7mm)]
} else {
  // Ink on either of these tells the scanner that the sheet may have changed hands.
  let printed = text(size: 1.1em, tracking: 0.2pt, person(sheet))
  context {
    let size = measure(printed, width: 0.6 * text-width)
    let name = place(dx: 1mm, dy: 2mm, block(width: size.width + 1pt, printed))
    block({
      spot("name", "print", size.width + 2mm, size.height + 4mm, body: name, baseline: 2mm)
      if settings.scan-marks and size.width < text-width - if large { 125mm } else { 105mm } {
        [#h(6mm)#note[Not you? Your name:]#h(2mm)#name-line(50mm, 6mm)]
      }
    })
  }
}

#let answer-sheet(sheet, problems) = {
  pagebreak(to: if settings.double-sided { "odd" })
  title-block([#settings.title: answer sheet], if sheet.version == none { name-row(sheet) })
  let cell(part) = grid(
    columns: (label-width, 1fr), align: if part.text-area { top } else { horizon },
    strong(part.label),
    if part.text-area { writing-box(part, 18mm) } else if part.options.len() == 0 { boxes(part) } else {
      grid(
        columns: (6.5mm, 8mm) * part.options.len(), align: horizon,
        ..part.options.map(option => (tick-box(part.label), strong(option.letter))).flatten(),
      )
    },
  )
  for problem in problems {
    line(length: 100%, stroke: hairline)
    for row in in-rows(problem.parts.map(part => part + (is-short: part.is-short or part.options.len() in range(1, 6)))) {
      block(breakable: false, spacing: 4mm, grid(columns: (1fr,) * row.len(), gutter: 4mm, align: horizon, ..row.map(cell)))
    }
  }
}

#let worksheet(sheet, problems) = pages-for(sheet, background: if settings.scan-marks { scan-marks(sheet) }, left-header: if sheet.version != none {
  // A nameless sheet's later pages need the name too, in case they come apart.
  context if page-of(sheet) == 1 { settings.title } else [Name #name-line(if is-narrow { 50mm } else { 62mm }, 6mm)]
}, {
  [#metadata(sheet.code)<sheet>#metadata(none)#label(sheet.code)]
  title-block(
    settings.title,
    {
      name-row(sheet)
      if sheet.details.len() > 0 { block(note(sheet.details.map(box).join(h(1.5em)))) }
      if settings.instructions != none { block(settings.instructions) }
      if settings.answer-sheet { block[Write every answer on the answer sheet.] }
    },
    aside-width: 24mm,
    aside: if sheet.version != none and settings.lettered { version-letter(sheet.version) } else if sheet.link != none {
      stack(
        spacing: 1mm, align(center, image(bytes(sheet.link.svg), format: "svg", width: 16mm, alt: "QR code for " + sheet.link.url)),
        align(center, text(size: 7.5pt, fill: faint)[Answer online. \ Keep this private.]),
      )
    },
  )
  if sheet.rules.len() > 0 { rules-box(sheet.rules) }
  for problem in problems {
    v(if large { 6mm } else { 1.5mm })
    setting(problem)
    // On a long sheet, keeping each problem to one page would cost paper.
    questions(problem.parts, problems.len() <= 3 and not (settings.answer-sheet or is-narrow))
  }
  if settings.answer-sheet { answer-sheet(sheet, problems) }
})
