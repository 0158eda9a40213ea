#import "/office/typesetting.typ": *
#show: paper.with("Gap report", report.business)

*#report.summary* #report.sources

#muted[This is a reading aid and not legal advice. It compares wording, and cannot tell what is done in practice.]

#for group in report.groups [
  = #group.title (#group.rules.len())
  #set text(size: 9.5pt)
  #ruled(
    columns: (2cm, 1fr, 1fr),
    inset: (y: 5pt, left: 0pt, right: 10pt),
    table.header(..([Rule], [The rulebook says], [Your policies say]).map(muted)),
    ..group.rules.map(rule => (
      strong(rule.reference),
      [“#rule.rule”],
      if rule.quotes == () { muted[Nothing was found.] } else {
        rule.quotes.map(quote => [
          #if quote.passage != "" [“#quote.passage”] #muted(quote.policy)
          #if quote.why != "" [\ #text(fill: red, quote.why)]
        ]).join(parbreak())
      },
    )).flatten(),
  )
]
