"""What an owner is told when a file cannot be read, and what to do about it."""

from agents.documents import limits
from agents.documents.limits import MB

EMPTY = "This file is empty."
NO_TEXT = "No writing could be found in this. If it is a scan or a photo, try a sharper one."
DAMAGED = "This file is damaged. Ask the sender for another copy."
LOCKED = "This file is locked with a password. Save a copy without one, and add that."
UNKNOWN_TYPE = "Staffroom cannot read this type of file. Save it as a PDF, and add that."
HEIC = "Staffroom cannot read HEIC photos. Save it as a JPEG, and add that."
WINMAIL = "Outlook packed this in a form that only Outlook reads. Ask the sender to send it again as HTML."
UNSAFE_XML = "This XML file declares its own document type, which is unsafe to read. Ask for a PDF instead."
NO_SUCH_PAGE = "There is no picture of that page."

FILE_TOO_LARGE = (
    f"This file is too large. One document or email can be up to {limits.MAX_FILE_BYTES // MB} MB."
)
UPLOAD_TOO_LARGE = (
    f"This file is too large. A zip or a mailbox can be up to {limits.MAX_UPLOAD_BYTES // MB} MB."
)
EXPANDS_TOO_FAR = f"This unpacks to more than {limits.MAX_EXPANDED_BYTES // MB} MB. Add it in smaller lots."
TOO_MANY_PARTS = f"This holds more than {limits.MAX_PARTS:,} files and emails. Add them in smaller lots."
TOO_DEEP = f"This is packed inside more than {limits.MAX_NESTING} other files. Take it out and add it alone."
OUT_OF_TIME = f"This had not been reached after {limits.MAX_MINUTES} minutes. Add it alone."
TOO_MANY_PAGES = f"This has more than {limits.MAX_PAGES} pages. Add only the pages that matter."
TOO_MANY_SCANS = (
    f"This has more than {limits.MAX_SCANNED_PAGES} scanned pages. Add only the pages that matter."
)
TOO_MANY_PIXELS = f"This picture has more than {limits.MAX_PIXELS // 10**6} megapixels. Add a smaller copy."
TOO_MUCH_TEXT = "This has too much writing to be one document. Add only the part that matters."
TOO_MANY_CELLS = (
    f"This has more than {limits.MAX_TABLE_CELLS:,} filled cells "
    f"or {limits.MAX_TABLE_CHARACTERS:,} characters. Add only the sheets and columns that matter."
)
TOO_SLOW = "This file took too long to open. Print it to a new PDF, and add that."
TOO_MUCH_MEMORY = "This file needs too much memory to open. Print it to a new PDF, and add that."
