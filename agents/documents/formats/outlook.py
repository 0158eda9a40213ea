"""Outlook's .msg files, which are turned into ordinary emails and read as those."""

from datetime import UTC
from email.message import EmailMessage
from email.parser import HeaderParser
from email.utils import format_datetime, quote

from olefile import OleFileIO
from oxmsg.domain import constants as tags
from oxmsg.properties import Properties
from oxmsg.storage import Storage

from agents.documents import problems
from agents.documents.document import UnreadableError
from agents.documents.formats.contents import Contents, Enclosure
from agents.documents.formats.mail import POLICY, read_message
from agents.documents.formats.text import decode, visible

# From [MS-OXMSG] 2.4.1: the length of the header before each kind of object's properties.
TOP_HEADER, FORWARDED_HEADER, ATTACHMENT_HEADER = 32, 24, 8
FORWARDED_STORAGE = "__substg1.0_3701000D"


def read_outlook(file: Enclosure) -> Contents:
    with OleFileIO(file.data) as container:
        storage = Storage.from_ole(container)
    if not _is_message(storage):  # old Word files use the same container
        raise UnreadableError(problems.UNKNOWN_TYPE)
    return read_message(_as_email(storage, TOP_HEADER))


def _is_message(storage: Storage) -> bool:
    return any(stream.name == "__properties_version1.0" for stream in storage.streams)


def _as_email(storage: Storage, header: int) -> EmailMessage:
    properties = Properties(storage, header)
    message = EmailMessage(POLICY)
    message["Subject"] = _text(properties, tags.PID_SUBJECT)
    message["From"] = _sender(properties)
    if sent := properties.date_prop_value(tags.PID_CLIENT_SUBMIT_TIME):
        message["Date"] = format_datetime(sent.astimezone(UTC))
    if html := properties.binary_prop_value(tags.PID_HTML):
        message.set_content(decode(html, properties.body_encoding), subtype="html")
    else:
        message.set_content(properties.str_prop_value(tags.PID_BODY) or "")
    for attachment in storage.iter_attachment_storages():
        _attach(message, attachment)
    return message


def _attach(message: EmailMessage, storage: Storage) -> None:
    properties = Properties(storage, ATTACHMENT_HEADER)
    name = _text(properties, tags.PID_ATTACH_LONG_FILENAME, tags.PID_ATTACH_FILENAME, tags.PID_DISPLAY_NAME)
    forwarded = next((inner for inner in storage.storages if inner.name == FORWARDED_STORAGE), None)
    if forwarded and _is_message(forwarded):
        data = _as_email(forwarded, FORWARDED_HEADER).as_bytes()
    else:
        data = properties.binary_prop_value(tags.PID_ATTACH_DATA_BINARY) or b""
    embedded = _text(properties, tags.PID_ATTACH_CONTENT_ID)
    message.add_attachment(
        data, "application", "octet-stream", filename=name, disposition="inline" if embedded else "attachment"
    )


def _sender(properties: Properties) -> str:
    headers = HeaderParser().parsestr(properties.str_prop_value(tags.PID_TRANSPORT_MESSAGE_HEADERS) or "")
    name = _text(properties, tags.PID_SENDER_NAME)
    # Within one Exchange server, the second of these is a directory path and not an address.
    address = _text(properties, tags.PID_SENDER_SMTP_ADDRESS, tags.PID_SENDER_EMAIL_ADDRESS)
    return visible(headers.get("From", "")) or (f'"{quote(name)}" <{address}>' if "@" in address else "")


def _text(properties: Properties, *choices: int) -> str:
    return visible(next(filter(None, map(properties.str_prop_value, choices)), "")).strip()
