#import "/office/typesetting.typ": *
#show: paper.with("Audit report", report.business)
#show raw.where(block: true): it => block(fill: rgb("#f3f1ea"), inset: 8pt, width: 100%, text(size: 5.6pt, it))

Covers #report.period. Made on #report.made. Dates are those of #report.zone.

#if report.is_sample [*This is a sample office.* The business is made up, and a script stood in for the model.]

= Totals

#if report.lists == () [No row is dated in this period.]
#for each in report.lists {
  block(sticky: true)[*#each.name*, with #each.rows dated in the period.]
  if each.lines != () {
    ruled(
      columns: (1fr,) * each.headings.len(),
      align: (x, _) => if x == 0 { left } else { right },
      table.header(..each.headings.map(muted)),
      ..each.lines.flatten(),
    )
  }
}

= What agents asked to do

#muted[Requests made in the period, and those behind its rows whenever they were made. One request can add many rows.]

#ruled(columns: (1fr, auto), align: (left, right), ..report.tally.flatten())

= Who was employed to do what

#if report.agents == () [No agent has been hired.]
#for agent in report.agents {
  block(breakable: false)[
    *#agent.name* #h(0.5em) #agent.job
    #ruled(
      columns: (3.4cm, 1fr),
      muted[May use], agent.tools,
      muted[Named signer], agent.signer,
      muted[Today], agent.standing,
    )
  ]
}

#for section in report.sections {
  heading(section.title)
  if section.left_off > 0 {
    par(muted[These are the latest. Another #section.left_off came before them, and are in the pack’s entries.])
  }
  if section.lines == () [None.] else {
    ruled(columns: (3.4cm, 1fr), ..section.lines.map(((day, sentence)) => (muted(day), sentence)).flatten())
  }
}

#pagebreak()
= How to check this pack

This report is only the business’s word until you check the pack that it came in.

+ *In a browser.* Sign in to the office, open Packs, and drop the zip under “Check a pack”. That relies on the
  office’s own computer.
+ *Without trusting the office.* Install Staffroom on your own computer, and run the line below. It needs no
  account and no network.

#align(center, raw("staffroom verify PACK.zip --key KEY --since CHECKPOINT"))

The check confirms that no file or entry was changed, added or removed after signing. It then replays the rules:
every action followed a passed exam, and either a person’s approval of exactly that action or an earned freedom;
every freedom had its record and its named signer; and nothing was deleted, published, spent or sent to a stranger
without a person. If anything is wrong, it names the first entry at fault.

== Keep these two

Whoever holds the office’s signing key could write a different history and sign that. Keep the files
`verifier-key` and `checkpoint` from this pack where the business cannot change them, and give them as KEY and
CHECKPOINT when you check the next one. That proves it comes from the same office, and that nothing recorded so far
has been rewritten. They still serve if the office changes its key. With neither, the check says “consistent, origin not checked”.

#raw(report.key, block: true)
#raw(report.checkpoint.trim(), block: true)

== What is not proved

The check does not show that an invoice is genuine, that a figure was read correctly, that the office’s clock was
right, or that the business gave its agents every document.

== What is in the pack

#ruled(
  columns: (4.6cm, 1fr),
  `lists.xlsx, lists/`, [Rows dated in the period, whenever they were recorded, with who approved each, and totals for each currency.],
  `documents/`, [The document behind each row, exactly as it arrived. One for a row with an NI or tax number is held back.],
  `activity.csv`, [Each entry made in the period or behind its rows, as a sentence.],
  `entries.jsonl`, [The whole ledger. It holds no names or content.],
  `details.jsonl`, [The names and rows behind the entries. Other mail and the model’s transcripts stay out.],
  `manifest.json`, [The signed list of all the other files.],
)
