"""What a format's reader finds in one file, without opening anything inside it."""

from dataclasses import dataclass

from agents.documents.document import Cell, Mail


@dataclass(frozen=True)
class Enclosure:
    """A file that is waiting to be opened."""

    name: str
    data: bytes
    charset: str = ""
    embedded: bool = False
    """Shown within an email's body, as logos are."""
    problem: str = ""


@dataclass(frozen=True)
class Contents:
    cells: tuple[Cell, ...] = ()
    e_invoice: str = ""
    mail: Mail | None = None
    enclosures: tuple[Enclosure, ...] = ()
    pages_to_scan: tuple[int, ...] = ()
    problem: str = ""
    """Set when the text is unreadable but the enclosures are not."""
    media_type: str = ""
    """Set when looking inside showed more than the first bytes did."""
    tables: tuple[str, ...] = ()
    width: int = 0
