"""Word and Excel files are zip archives, which can unpack to far more than they weigh."""

import io
import zipfile

from lxml import etree

from app.knowledge.document import UnreadableDocument

MAX_UNPACKED_BYTES = 200_000_000
MAX_XML_BYTES = 50_000_000
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def open_archive(content: bytes) -> zipfile.ZipFile:
    if content.startswith(_COMPOUND_FILE):
        raise UnreadableDocument(
            "the file is encrypted, or in an old Office format; save it as .docx or .xlsx with no password"
        )
    archive = zipfile.ZipFile(io.BytesIO(content))
    # Reading a part stops at the size that is declared here.
    sizes = [(part.file_size, "/media/" in part.filename) for part in archive.infolist()]
    if sum(size for size, _ in sizes) > MAX_UNPACKED_BYTES:
        raise UnreadableDocument(f"the file unpacks to over {MAX_UNPACKED_BYTES // 1_000_000} MB")
    if sum(size for size, is_picture in sizes if not is_picture) > MAX_XML_BYTES:
        raise UnreadableDocument(f"the file's text unpacks to over {MAX_XML_BYTES // 1_000_000} MB")
    return archive


def read_xml(archive: zipfile.ZipFile, part: str) -> etree._Element:
    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))
