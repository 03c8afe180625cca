#let answer-box(width) = box(width: width, height: 10mm, stroke: 0.8pt, radius: 1mm)
#let tick-box = box(width: 4.2mm, height: 4.2mm, stroke: 0.8pt)

#let answer(part) = {
  let width = if part.frame.len() > 2 { 28mm } else { 36mm }
  let cells = part.frame.intersperse(answer-box(width))
  // A fixed place for the unit keeps the boxes in line down the page.
  let unit = if part.frame.len() > 2 { cells.pop() } else { text(size: 0.88em, cells.pop()) }
  grid(
    columns: (auto,) * cells.len() + (19mm,), column-gutter: 1.5mm, row-gutter: 2mm, align: start + horizon,
    ..cells, unit,
    ..for label in part.ticks {
      ([], grid.cell(colspan: cells.len(), grid(columns: 2, gutter: 2mm, tick-box, text(size: 0.9em, label))))
    },
  )
}

#let question(part, last) = {
  let label = strong(part.label)
  let prompt = [#part.prompt#if part.points != none [ #box(note(part.points))]]
  block(breakable: false, sticky: not last, above: 1em, below: 0pt, inset: (bottom: part.room * 1mm), {
    if part.frame.len() > 0 {
      let lower = pad.with(top: 2mm)
      grid(columns: (2em, 1fr, auto), column-gutter: (0pt, 5mm), lower(label), lower(prompt), answer(part))
    } else {
      grid(columns: (2em, 1fr), row-gutter: 0.7em, label, prompt, ..for option in part.options {
        ([], grid(columns: (6.5mm, 1.4em, 1fr), move(dy: -0.7mm, tick-box), strong(option.letter), option.text))
      })
      if part.options.len() == 0 { pad(left: 2em, box(width: 100%, height: 26mm, stroke: 0.8pt, radius: 1mm)) }
    }
  })
  if part.room > 0 { v(part.room * 1fr) }
}

#let worksheet(sheet, problems) = pages-for(sheet, {
  let blank = box.with(stroke: (bottom: 0.6pt), height: 1.6em)
  title-block(
    settings.title,
    {
      if sheet.version != none { block[Name #blank(width: 78mm) #h(1em) ID #blank(width: 38mm)] } else {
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
