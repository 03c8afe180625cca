#let worked(part) = block(breakable: false, spacing: 0pt, stroke: (top: hairline), inset: (y: 0.65em), grid(
  columns: (2em, 1fr),
  strong(part.label),
  {
    set par(spacing: 0.9em, leading: 0.75em)
    part.prompt
    for line in part.lines { block(inset: (left: 1em), line) }
    block(text(fill: ink)[#strong[Answer:] #part.answer])
  },
))

#let solution(sheet, problems) = pages-for(sheet, kind: "solutions", {
  show: working-type
  title-block([#settings.title: solutions], block(text(size: 1.1em, person(sheet))))
  for problem in problems {
    setting(problem)
    v(0.5em)
    for part in problem.parts { worked(part) }
  }
})
