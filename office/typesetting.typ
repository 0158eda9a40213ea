// The house style. A report begins with `#show: paper.with(kind, title)`.
#let report = json(bytes(sys.inputs.report))
#let green = rgb("#1d5c4d")
#let red = rgb("#a8402b")
#let muted = text.with(fill: rgb("#5b625d"))
#let ruled = table.with(stroke: (_, y) => if y > 0 { (top: 0.4pt + rgb("#d5d1c6")) }, inset: (x: 0pt, y: 5pt))

#let paper(kind, title, body) = {
  set document(title: kind + ": " + title)
  set page(paper: "a4", margin: 2.2cm, footer: context muted(size: 8.5pt)[
    #title #h(1fr) #counter(page).display("1 of 1", both: true)
  ])
  set text(size: 10.5pt, lang: "en", region: "gb")
  show heading: set text(fill: green)
  show heading: set block(above: 1.7em, below: 0.8em)

  par(muted(kind))
  par(text(size: 22pt, weight: "bold", title))
  body
}
