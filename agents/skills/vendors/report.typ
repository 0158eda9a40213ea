#import "/office/typesetting.typ": *
#show: paper.with("W-9 report", report.business)

#report.summary This covers #report.source and every form already in the list.

#if report.missing != () [
  = Missing: no form has come
  #list(..report.missing)
]

#for group in report.groups [
  = #group.title
  #set text(size: 9.5pt)
  #ruled(
    columns: (1fr, 1fr, 2.2cm, 2.3cm, 3.4cm),
    inset: (y: 4pt, left: 0pt, right: 8pt),
    table.header(..([Vendor], [Name on the form], [Tax number], [Date], [Finding]).map(muted)),
    ..group.rows.map(row => (
      row.vendor, row.name, row.tax_number, row.date,
      text(fill: if row.finding == "Fine" { green } else { red }, row.finding),
    )).flatten(),
  )
]

#muted[Forms are compared with your vendor list, and not with the records of the IRS.]
