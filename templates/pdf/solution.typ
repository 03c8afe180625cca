#let worked(part) = block(breakable: false, spacing: 0pt, width: 100%, stroke: (top: hairline), inset: (left: label-width, y: 0.65em), {
  set par(spacing: 0.9em, leading: 0.75em)
  labeled(part.label, part.prompt)
  if part.lines.len() > 0 { block(inset: (left: 1em), part.lines.join(parbreak())) }
  par(text(fill: ink)[#text(weight: "bold")[Answer:] #part.answer])
})

#let solution(sheet, problems) = pages-for(sheet, kind: "solutions", {
  show: working-type
  title-block([#settings.title: solutions], block(text(size: 1.1em, person(sheet))))
  for problem in problems {
    setting(problem)
    v(0.5em)
    for part in problem.parts { worked(part) }
  }
})
