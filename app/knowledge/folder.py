"""Reads a folder of Markdown and text files."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from app.errors import SetupError
from app.knowledge.document import Document, Problem, UnreadableDocument, is_plain_text
from app.knowledge.front_matter import split_front_matter
from app.knowledge.inline import without_hidden_html
from app.knowledge.markdown import Page

SUFFIXES = (".md", ".markdown", ".txt")
MAX_FILE_BYTES = 20_000_000

Fingerprint = tuple[tuple[Path, int, int], ...]


@dataclass(frozen=True)
class FolderContents:
    documents: list[Document]
    problems: list[Problem]


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise SetupError(f"The documents folder {folder} does not exist; check --kb or NOVA_KB.")


def read_folder(folder: Path) -> FolderContents:
    """Every readable document, and the reason for each file that is left out."""
    require_folder(folder)
    contents = FolderContents([], [])
    for path in _files(folder):
        name = path.relative_to(folder).as_posix()
        try:
            contents.documents.append(parse_document(name, _read_text(path)))
        except Exception as error:  # One file must never stop the others from being served or withdrawn.
            known = error if isinstance(error, UnreadableDocument) else None
            cause = str(known) if known else f"the file could not be parsed ({error!r})"
            line = known.line if known else None
            contents.problems.append(Problem(name.encode(errors="replace").decode(), line, cause))
    return contents


def fingerprint(folder: Path) -> Fingerprint:
    """A value that changes when any file does."""
    require_folder(folder)
    stats = ((path, path.stat()) for path in _files(folder))
    return tuple((path, stat.st_ctime_ns, stat.st_mtime_ns) for path, stat in stats)


def parse_document(name: str, text: str) -> Document:
    matter, body = split_front_matter(text)
    body = without_hidden_html(body)
    page = Page(body, allow_html=not is_plain_text(name))
    if not any(page.blocks()):
        raise UnreadableDocument("the file has no text to answer from")
    file_title = PurePosixPath(name).stem.replace("-", " ").replace("_", " ").strip().capitalize()
    title = matter.title or page.title() or file_title or name
    if re.search("[\ud800-\udfff]", f"{name}{title}{matter.url}"):
        raise UnreadableDocument("its file name, title or url is not valid Unicode")
    return Document(name, title, body, matter.url, matter.effective_date, matter.expires, matter.audience)


def _files(folder: Path) -> list[Path]:
    """Hidden files and editors' lock and backup files are nobody's policy."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not path.name.endswith("~")
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    )


def _read_text(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise UnreadableDocument(f"only {', '.join(SUFFIXES)} files are read")
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UnreadableDocument(f"the file is over {MAX_FILE_BYTES // 1_000_000} MB")
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableDocument("the file is not UTF-8 text; save it as UTF-8") from None
    except OSError as error:
        raise UnreadableDocument(f"the file cannot be read ({error.strerror})") from None
    if "\0" in text:
        raise UnreadableDocument("the file is not UTF-8 text; save it as UTF-8")
    return text
