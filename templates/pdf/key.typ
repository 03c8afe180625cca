#set page(
  margin: (x: 14mm, top: 20mm, bottom: 16mm),
  header: note[#settings.title: key #h(1fr) For the instructor only],
  footer: note[Full marks go to the result of every valid way of rounding; “Accepted” gives the least and greatest.],
)

#let fits-one-line(row) = row.all(cell => cell != none and cell.len() < 28)

#let key-table(rows) = table(
  rows: (1.25em, ..rows.map(row => if fits-one-line(row) { 1.25em } else { auto })),
  columns: (3.2em, 1.25fr, 1.6fr, 1.6fr, 1.6fr), inset: (x: 0.5em, y: 0.3em), stroke: none,
  fill: (_, row) => if calc.odd(row) { luma(244) },
  table.hline(stroke: 0.8pt),
  table.header(..("Part", "Asked", "Answer", "Exact", "Accepted").map(emph)),
  ..rows.map(((label, asked, answer, exact, span)) => if exact == none { (label, asked, table.cell(colspan: 3, answer)) } else { (label, asked, strong(answer), exact, span) }).flatten(),
  table.hline(stroke: hairline),
)

#let key(sheet, rows) = {
  set text(size: 8.5pt)
  show heading: set text(size: 10pt)
  block(breakable: rows.len() > 40, above: 1.6em, {
    heading(level: 1)[#person(sheet) #h(1fr) #code(sheet.code)]
    key-table(rows)
  })
}
