"""Tells a file's type from its first bytes. Names and declared types are too often wrong."""

import re

PDF = "application/pdf"
EMAIL = "message/rfc822"
OUTLOOK = "application/vnd.ms-outlook"
WINMAIL = "application/vnd.ms-tnef"
MAILBOX = "application/mbox"
ZIP = "application/zip"
HTML = "text/html"
XML = "application/xml"
TEXT = "text/plain"
CSV = "text/csv"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
XLS = "application/vnd.ms-excel"
ODS = "application/vnd.oasis.opendocument.spreadsheet"
WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
HEIC = "image/heic"
UNKNOWN = "application/octet-stream"
IMAGES = {
    "image/png": rb"\x89PNG",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/tiff": rb"II\*\x00|MM\x00\*",
    "image/webp": rb"RIFF....WEBP",
    "image/bmp": rb"BM....\x00\x00\x00\x00",
    "image/avif": rb"....ftypavif",
}

MAILBOX_DIVIDER = rb"From (?:\S*@|[^\n]{0,300}\d\d:\d\d)[^\n]*\n(?=[!-9;-~]+:)"
HEAD_BYTES = 64 * 1024

_START = rb"(?:\xef\xbb\xbf)?\s*+"
_HEADERS = rb"(?:(?:[!-9;-~]++:|[ \t])[^\r\n]*+(?:\r?\n|\r))*?"
# A note may well begin "From:" or "Date:", so an email needs a header that only mail has, or an address.
_MAIL_HEADER = rb"(?i:(?:mime-version|message-id|received|return-path):|(?:from|to):[^\r\n]*@)"
_MIME_HEADER = rb"(?i:content-type:\s*(?:multipart|text)/)"
_SIGNATURES = {
    **IMAGES,
    HEIC: rb"....ftyp(?:hei[cx]|mif1)",
    ZIP: rb"PK(?:\x03\x04|\x05\x06)",
    OUTLOOK: rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    WINMAIL: rb"\x78\x9f\x3e\x22",
    MAILBOX: _START + MAILBOX_DIVIDER,
    EMAIL: _START + _HEADERS + b"(?:" + _MAIL_HEADER + b"|" + _MIME_HEADER + b")",
    PDF: rb"%PDF-|.*?%PDF-\d\.\d.{0,400}?\d\s+obj",
}
_PROLOGUE = rb"(?:<\?.*?\?>|<!--.*?-->|\s)*+"
_MARKUP = {
    XML: rb"(?i)(?=<\?xml|" + _PROLOGUE + rb"<[^>]*xmlns)" + _PROLOGUE + rb"<(?!!doctype html|html|div)",
    HTML: rb"(?i)(?=<).*?<(?:!doctype html|html|body|table|div|p|br|h1)[\s>/]",
}


def media_type_of(data: bytes) -> str:
    head = data[:HEAD_BYTES]
    for media_type, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return media_type
    if head.startswith((b"\xff\xfe", b"\xfe\xff")):
        head = head.decode("utf-16", "ignore").encode()
    if re.search(rb"[\x00-\x08\x0e-\x19]|^{\\rtf", head):
        return UNKNOWN
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    return next((kind for kind, opening in _MARKUP.items() if re.match(opening, start, re.DOTALL)), TEXT)
