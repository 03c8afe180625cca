#let verdict-color(verdict) = (
  correct: rgb("1c6b3a"), follow-through: rgb("1c6b3a"), rounding: rgb("8a5a00"), partial: rgb("8a5a00"),
  wrong: rgb("a32020"),
).at(verdict, default: faint)

// A long unbroken answer must wrap rather than run off the page.
#let breakable(word) = if word.len() > 30 { word.clusters().chunks(10).map(piece => piece.join()).join(sym.zws) } else { word }
#let quoted(typed) = text(font: "DejaVu Sans Mono", size: 0.85em, typed.split(" ").map(breakable).join(" "))

#let verdict-of(part) = text(fill: verdict-color(part.verdict))[#strong(part.points) #part.verdict]

#let explanation(part) = {
  set par(spacing: 0.6em)
  for option in part.options { par(hanging-indent: 1.2em, text(size: 0.9em)[#option.letter. #option.text]) }
  if part.ink != none {
    image(bytes(part.ink), format: "svg", height: if settings.brief { 12mm } else { 20mm }, alt: "What you wrote on paper")
  }
  let answers = (
    if part.typed != "" [#note(if part.ink == none [You wrote] else [Read as]) #quoted(part.typed)],
    if part.key != none [#note[Answer] #part.key],
  ).filter(words => words != none)
  if answers.len() > 0 { par(answers.join(h(1.2em))) }
  for item in part.components {
    let (sign, verdict) = if item.is_earned { ("✓", "correct") } else { ("✗", "wrong") }
    par(hanging-indent: 1.2em)[#text(fill: verdict-color(verdict))[#text(font: "DejaVu Sans Mono", sign) #item.title#if item.why != "" [:]] #item.why]
  }
  if part.why != "" { par(part.why) }
  for line in part.working { par(leading: 0.6em, spacing: 0.7em)[#if not settings.brief { note(part.route) } #line] }
}

// Brief feedback gives a part that lost nothing one line.
#let marked(part) = {
  let is-one-line = settings.brief and part.is-full and part.verdict == "correct"
  block(breakable: part.typed.len() > 300, spacing: 0pt, width: 100%, stroke: (top: hairline), inset: (left: label-width, y: 0.45em), {
    set par(spacing: 0.6em)
    labeled(part.label)[#if is-one-line { quoted(part.typed) } else { part.prompt } #h(1fr)#box(verdict-of(part))]
    if not is-one-line { explanation(part) }
  })
}

#let feedback(sheet, score, remarks, problems) = pages-for(sheet, kind: "feedback", {
  show: working-type
  title-block(
    [#settings.title: feedback],
    [#block(text(size: 1.1em, person(sheet))) #block(note(remarks.join[ ]))],
    aside-width: if large { 75mm } else { 45mm },
    aside: box(stroke: 1pt + ink, radius: 2mm, inset: 2.5mm, text(size: 1.6em, weight: "bold", fill: ink, score)),
  )
  let body = for problem in problems {
    if settings.brief {
      block(sticky: true, above: 1em, below: 0.5em, heading(level: 2)[#problem.number.#h(0.5em)#problem.title])
    } else { setting(problem) }
    let shown = ()
    for part in problem.parts {
      // An equation's working would repeat that of its slope and its intercept.
      marked(part + (working: part.working.filter(line => not settings.brief or line not in shown)))
      if not part.is-full { shown += part.working }
    }
  }
  let missed = problems.map(problem => problem.parts).flatten().filter(part => not part.is-full)
  if settings.brief and not large { text(size: if missed.len() > 9 { 8pt } else { 9pt }, columns(2, gutter: 6mm, body)) } else { body }
})
