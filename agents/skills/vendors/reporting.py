"""The report on every vendor: who has sent no W-9, whose needs putting right, and whose is fine."""

from collections.abc import Sequence
from pathlib import Path

from agents.fields import Values
from agents.skills.skill import Brief
from agents.skills.vendors.fields import FIELDS, Finding, is_good
from agents.skills.vendors.vendor_list import VENDORS, vendor_list
from office.typesetting import typeset
from office.wording import count


def report(name: str, rows: Sequence[Values], brief: Brief) -> bytes:
    vendors = vendor_list(brief.references[VENDORS.name])
    forms = [row for row in (*brief.listed, *rows) if row.get("finding") != Finding.MISSING]
    wanting = vendors.without_a_good_form(forms)
    latest = {vendor: row for row in forms for vendor in vendors.called([row.get("vendor") or ""])}
    good = {vendor: row for row in forms if is_good(row) for vendor in vendors.meant_by(row)}
    strangers = {row.get("name"): row for row in forms if not vendors.called([row.get("vendor") or ""])}
    faulty = [
        latest[vendor] | ({"finding": Finding.TAX_NUMBER_DIFFERS} if is_good(latest[vendor]) else {})
        for vendor in wanting
        if vendor in latest
    ]
    groups = (
        ("To put right", faulty),
        ("Not on the vendor list", [row | {"finding": Finding.NOT_LISTED} for row in strangers.values()]),
        ("Fine", [row | {"finding": Finding.FINE} for row in good.values()]),
    )
    data = {
        "business": brief.company or "Vendors",
        "source": name,
        "summary": f"There is a good W-9 for {len(good):,} of {count(len(vendors.vendors), 'vendor')}.",
        "missing": [vendor.name for vendor in wanting if vendor not in latest],
        "groups": [
            {"title": title, "rows": [{f.name: f.show(row.get(f.name)) for f in FIELDS} for row in own]}
            for title, own in groups
            if own
        ],
    }
    return typeset(Path(__file__).with_name("report.typ"), data)
