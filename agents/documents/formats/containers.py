"""Formats that share their first bytes with others, and are told apart by looking inside."""

import re
from io import BytesIO
from zipfile import ZipFile

from olefile import OleFileIO

from agents.documents import limits, problems
from agents.documents.document import UnreadableError
from agents.documents.formats import archives, media_types, outlook, spreadsheets, text, word
from agents.documents.formats.contents import Contents, Enclosure

OFFICE_MARKERS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}


def read_zipped(file: Enclosure) -> Contents:
    with ZipFile(BytesIO(file.data)) as archive:
        names = set(archive.namelist())
        if not OFFICE_MARKERS & names:
            return archives.read_zip(file)
        if len(file.data) > limits.MAX_FILE_BYTES:
            raise UnreadableError(problems.FILE_TOO_LARGE)
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_EXPANDED_BYTES:
            raise UnreadableError(problems.EXPANDS_TOO_FAR)
        if "mimetype" in names and archive.read("mimetype").strip() == media_types.ODS.encode():
            return spreadsheets.read_workbook(file, media_types.ODS)
    if names & {"xl/workbook.xml", "xl/workbook.bin"}:
        return spreadsheets.read_workbook(file, media_types.XLSX)
    if any(re.fullmatch(word.BODY, name) for name in names):
        return word.read_word(file)
    raise UnreadableError(problems.UNKNOWN_TYPE)


def read_compound(file: Enclosure) -> Contents:
    with OleFileIO(file.data) as container:
        streams = {str(path[0]).casefold() for path in container.listdir()}
    if "encryptedpackage" in streams:
        raise UnreadableError(problems.LOCKED)
    is_workbook = bool(streams & {"workbook", "book"})
    return spreadsheets.read_workbook(file, media_types.XLS) if is_workbook else outlook.read_outlook(file)


def read_typed(file: Enclosure) -> Contents:
    return spreadsheets.read_csv(file) if spreadsheets.is_csv(file) else text.read_text(file)
