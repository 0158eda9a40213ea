#import "/office/typesetting.typ": *
#show: paper.with("Variance report", report.business)

#let ink(line) = if line.verdict == "Adverse" { red } else if line.verdict == "Favourable" { green } else { black }
#let cells(line) = (line.name, line.budget, line.actual, line.variance, text(fill: ink(line), line.verdict))

#if report.period != "" [Covers #report.period.] From #report.source.

#if report.comment != "" [
  = Commentary
  #report.comment
]

#if report.bars != () [
  = The widest gaps
  #let bar(line) = box(width: 68% * line.share + 1pt, height: 9pt, baseline: 1pt, fill: ink(line))
  #set text(size: 9.5pt)
  #grid(
    columns: (auto, 1fr, 1fr),
    align: (left, right, left),
    inset: (x, _) => (y: 3.5pt, right: if x == 0 { 10pt } else { 0pt }),
    grid.vline(x: 2, stroke: 0.6pt),
    [], muted[Adverse#h(5pt)], muted[#h(5pt)Favourable],
    ..report.bars.map(line => if line.verdict == "Adverse" {
      (line.name, [#line.variance #bar(line)], [])
    } else {
      (line.name, [], [#bar(line) #line.variance])
    }).flatten(),
  )
]

= Budget and actual

#set text(size: 9.5pt, number-width: "tabular")
#ruled(
  columns: (1fr, auto, auto, auto, auto),
  align: (left, right, right, right, left),
  inset: (x, _) => (y: 4pt, left: if x == 0 { 0pt } else { 16pt }, right: 0pt),
  table.header(..([Line], [Budget], [Actual], [Variance], []).map(muted)),
  ..report.groups.map(group => (group.lines.map(cells), cells(group.total).map(strong))).flatten(),
  ..if report.result != none { cells(report.result).map(strong) },
)

#muted[
  A variance is the actual figure less the budget. More income or a lower cost is favourable.
  #if report.has_gaps [A dash is a figure that was not given, and the totals count it as nothing.]
]
