#let verdict-colour(verdict) = (
  correct: rgb("1c6b3a"), follow-through: rgb("1c6b3a"), rounding: rgb("8a5a00"), partial: rgb("8a5a00"),
  wrong: rgb("a32020"),
).at(verdict, default: faint)

// A long unbroken answer must wrap rather than run off the page.
#let breakable(word) = if word.len() > 30 { word.clusters().chunks(10).map(piece => piece.join()).join(sym.zws) } else { word }
#let quoted(typed) = text(font: "DejaVu Sans Mono", size: 0.85em, typed.split(" ").map(breakable).join(" "))

#let marked(part) = block(breakable: part.typed.len() > 300, spacing: 0pt, stroke: (top: hairline), inset: (y: 0.6em), grid(
  columns: (2em, 1fr, 7em), column-gutter: (0pt, 1em),
  strong(part.label),
  {
    set par(spacing: 0.65em)
    part.prompt
    for option in part.options { par(hanging-indent: 1.2em, text(size: 0.9em)[#option.letter. #option.text]) }
    if part.ink != none { image(bytes(part.ink), format: "svg", height: 20mm, alt: "What you wrote on paper") }
    if part.typed != "" { par[#note(if part.ink == none [You wrote] else [Read as]) #quoted(part.typed)] }
    for item in part.components {
      let (sign, verdict) = if item.is_earned { ("✓", "correct") } else { ("✗", "wrong") }
      par(hanging-indent: 1.2em)[#text(fill: verdict-colour(verdict))[#text(font: "DejaVu Sans Mono", sign) #item.title#if item.why != "" [:]] #item.why]
    }
    if part.why != "" { par(part.why) }
    if part.key != none { par[#note[Answer] #part.key] }
    for line in part.working { par(leading: 0.8em, spacing: 0.9em)[#note(part.route) #line] }
  },
  align(end, text(fill: verdict-colour(part.verdict))[#strong(part.points) \ #part.verdict]),
))

#let feedback(sheet, score, remarks, problems) = pages-for(sheet, kind: "feedback", {
  show: working-type
  title-block(
    [#settings.title: feedback],
    [#block(text(size: 1.1em, person(sheet))) #block(note(remarks.join[ ]))],
    aside: box(stroke: 1pt + ink, radius: 2mm, inset: 3mm, text(size: 1.6em, weight: "bold", fill: ink, score)),
  )
  for problem in problems {
    setting(problem)
    for part in problem.parts { marked(part) }
  }
})
