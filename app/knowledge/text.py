"""Bytes to text."""

from bs4.dammit import UnicodeDammit

from app.knowledge.document import UnreadableDocument


def decode(content: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or what Excel and Notepad save in Western Europe."""
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        raise UnreadableDocument("the file is not text; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
