#set page(margin: (top: 22mm, bottom: 23mm))

// A box whose place on the page is reported after typesetting, for the scanner.
#let spot(label, kind, width, height, ..style) = box(
  width: width, height: height, ..style, place(top + left)[#metadata((label, kind, width.mm(), height.mm()))<spot>],
)
#let answer-box(label, width) = spot(label, "box", width, 10mm, stroke: 0.8pt, radius: 1mm)
#let tick-box(label) = spot(label, "tick", 4.2mm, 4.2mm, stroke: 0.8pt)
#let name-line(width, height) = spot("name", "writing", width, height, stroke: (bottom: 0.6pt))

// Headers and backgrounds are set before the page counter is reset, so they count from the sheet's first page.
#let page-of(sheet) = here().page() - locate(label(sheet.code)).page() + 1

#let scan-marks(sheet) = {
  let (corner, inset) = (marks.corner * 1mm, marks.inset * 1mm)
  let mark(x, y, size) = place(top + left, dx: x, dy: y, square(size: size, fill: black))
  for x in (inset, 100% - inset) { for y in (inset, 100% - inset) { mark(x - corner / 2, y - corner / 2, corner) } }
  let (size, back, up) = marks.code.map(length => length * 1mm)
  place(top + left, dx: 100% - inset - back, dy: 100% - inset - up,
    image(bytes(sheet.page-code), format: "svg", width: size, alt: "The code by which this page is scanned"))
  let (bits, cell, along) = marks.page
  context {
    let number = page-of(sheet)
    for bit in range(bits) {
      mark(inset + (along + bit * cell) * 1mm, 100% - inset - number.bit-rshift(bit).bit-and(1) * cell * 1mm, cell * 1mm)
    }
  }
}

#let answer(part) = {
  let width = if part.frame.len() > 2 { 28mm } else { 36mm }
  let cells = part.frame.intersperse(answer-box(part.label, width))
  // A fixed place for the unit keeps the boxes in line down the page.
  let unit = if part.frame.len() > 2 { cells.pop() } else { text(size: 0.88em, cells.pop()) }
  grid(
    columns: (auto,) * cells.len() + (if large { 45mm } else { 19mm },), column-gutter: 1.5mm, row-gutter: 2mm, align: start + horizon,
    ..cells, unit,
    ..for label in part.ticks {
      ([], grid.cell(colspan: cells.len(), grid(columns: 2, gutter: 2mm, tick-box(part.label), text(size: 0.9em, label))))
    },
  )
}

#let question(part, last) = {
  let label = strong(part.label)
  let prompt = [#part.prompt#if part.points != none [ #box(note(part.points))]]
  block(breakable: false, sticky: not last, above: 1em, below: 0pt, inset: (bottom: part.room * 1mm), {
    if part.frame.len() > 0 and large {
      grid(columns: (2em, 1fr), row-gutter: 0.7em, label, prompt, [], answer(part))
    } else if part.frame.len() > 0 {
      let lower = pad.with(top: 2mm)
      grid(columns: (2em, 1fr, auto), column-gutter: (0pt, 5mm), lower(label), lower(prompt), answer(part))
    } else {
      grid(columns: (2em, 1fr), row-gutter: 0.7em, label, prompt, ..for option in part.options {
        ([], grid(columns: (6.5mm, 1.4em, 1fr), pad(top: -0.7mm, tick-box(part.label)), strong(option.letter), option.text))
      })
      if part.text-area { pad(left: 2em, spot(part.label, "writing", if large { 158mm } else { 162mm }, 26mm, stroke: 0.8pt, radius: 1mm)) }
    }
  })
  if part.room > 0 { v(part.room * 1fr) }
}

#let worksheet(sheet, problems) = pages-for(sheet, background: scan-marks(sheet), left-header: if sheet.version != none {
  // A nameless sheet's later pages need the name too, in case they come apart.
  context if page-of(sheet) == 1 { settings.title } else [Name #name-line(62mm, 7mm)]
}, {
  [#metadata(sheet.code)<sheet>#metadata(none)#label(sheet.code)]
  title-block(
    settings.title,
    {
      if sheet.version != none { block[Name and ID #name-line(if large { 90mm } else { 112mm }, 8mm)] } else {
        block(text(size: 1.1em, person(sheet)))
      }
      if sheet.details.len() > 0 { block(note(sheet.details.map(box).join(h(1.5em)))) }
      if settings.instructions != none { block(settings.instructions) }
    },
    aside: if sheet.version != none and settings.lettered { version-letter(sheet.version) } else if sheet.link != none {
      grid(
        columns: 2, gutter: 2mm, align: (end + horizon, start),
        note[Answer online. \ This code is yours: \ keep it private.],
        image(bytes(sheet.link.svg), format: "svg", width: 18mm, alt: "QR code for " + sheet.link.url),
      )
    },
  )
  // Sticky blocks keep a problem on one page wherever it fits on one.
  for problem in problems {
    setting(problem)
    for (index, part) in problem.parts.enumerate() { question(part, index + 1 == problem.parts.len()) }
  }
})
