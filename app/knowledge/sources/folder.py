"""The files in the documents folder."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from app.errors import SetupError
from app.knowledge.document import Contents, Document, Problem, UnreadableDocument
from app.knowledge.front_matter import FrontMatter, may_withdraw, read_settings_file
from app.knowledge.generators.project import Project, is_published, pages_folder, read_project
from app.knowledge.reading import MAX_FILE_BYTES, SUFFIXES, RawDocument, Withdrawn
from app.knowledge.text import decode
from app.locales import cue_words

# Hidden files, and editors' lock, backup and unfinished files, are nobody's policy.
_SKIPPED = re.compile(
    r"(\.|~[$\w]).*|.*~|#.*#|.*\.(tmp|swp|bak|part|crdownload)|thumbs\.db|desktop\.ini|__macosx|node_modules",
    re.I,
)
# Notepad adds .txt.
SETTINGS_SUFFIX = re.compile(r"\.ya?ml(\.txt)?$", re.I)


@dataclass(frozen=True)
class Failure:
    problem: Problem
    may_withdraw: bool = False


@dataclass(frozen=True)
class LoadedFile:
    name: str
    content: bytes
    settings: bytes | None
    modified: float
    error: str | None = None

    @property
    def digest(self) -> str:
        # Git changes line endings from one machine to the next.
        parts = (self.content, self.settings or b"", (self.error or "").encode())
        return hashlib.sha256(b"\0".join(parts).replace(b"\r\n", b"\n")).hexdigest()

    def read(self, day: date, project: Project) -> Document | Failure:
        try:
            source = RawDocument(self.name, self.content, self._settings(), project)
        except UnreadableDocument as error:
            problem = Problem(self.name, None, f"in its .yaml file, {error}")
            return Failure(problem, may_withdraw((self.settings or b"").decode("ascii", "ignore"), day))
        try:
            if self.error:
                raise UnreadableDocument(self.error)
            return source.read()
        except UnreadableDocument as error:
            return Failure(error.about(self.name), isinstance(error, Withdrawn) or source.may_withdraw(day))

    def _settings(self) -> FrontMatter:
        return read_settings_file(decode(self.settings)) if self.settings else FrontMatter()


@dataclass(frozen=True)
class File:
    """Equal to an earlier one if neither it nor its settings file has been touched since."""

    name: str
    paths: tuple[Path, ...]
    stamps: tuple[tuple[int, int, int], ...]

    def load(self) -> LoadedFile:
        modified = max(mtime for _, mtime, _ in self.stamps) / 1e9
        try:
            content, *settings = map(_read_within_limit, self.paths)
        except OSError as error:
            return LoadedFile(self.name, b"", None, modified, f"the file cannot be read ({error.strerror})")
        cause = None
        if len(settings) > 1:
            cause = "it has more than one settings file"
        elif SETTINGS_SUFFIX.search(self.name):
            cause = "no document goes with these settings; name the file as in returns.pdf.yaml"
        return LoadedFile(self.name, content, b"\n".join(settings) if settings else None, modified, cause)


def require_folder(folder: Path) -> None:
    if not folder.is_dir():
        hint = (
            f"for a site, write https://{folder}"
            if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", str(folder))
            else "check --kb or NOVA_KB"
        )
        raise SetupError(f"The documents folder {folder} does not exist; {hint}.")


def read_folder(folder: Path, base_url: str | None = None) -> Contents:
    """Every readable document, and the reason for each file that is left out."""
    files = scan(folder)
    project = project_of(folder, base_url, files)
    results = [file.load().read(date.min, project) for file in files.values()]
    return Contents(
        [result for result in results if isinstance(result, Document)],
        [result.problem for result in results if isinstance(result, Failure)],
    )


def project_of(folder: Path, base_url: str | None, files: Mapping[str, File]) -> Project:
    return read_project(folder, base_url).with_pages((name, file.paths[0]) for name, file in files.items())


def scan(folder: Path) -> dict[str, File]:
    """By name. A settings file goes with its document."""
    require_folder(folder)
    paths = sorted(_walk(folder))
    if (pages := pages_folder(folder)) is not None:
        # A generator's own folder also holds its code, themes and pictures.
        read = (p for p in paths if SETTINGS_SUFFIX.sub("", p.name.lower()).endswith(SUFFIXES))
        paths = [path for path in read if is_published(path.relative_to(folder).as_posix(), pages)]
    settings: dict[str, list[Path]] = {}
    for path in paths:
        if SETTINGS_SUFFIX.search(path.name):
            settings.setdefault(SETTINGS_SUFFIX.sub("", str(path)).lower(), []).append(path)
    groups = []
    for path in (path for path in paths if not SETTINGS_SUFFIX.search(path.name)):
        names = dict.fromkeys([path, path.with_suffix("")])
        groups.append((path, *(one for key in names for one in settings.get(str(key).lower(), []))))
    claimed = {path for group in groups for path in group}
    files = {}
    for group in sorted([*groups, *((path,) for path in paths if path not in claimed)]):
        name = unicodedata.normalize(
            "NFC", group[0].relative_to(folder).as_posix().encode(errors="replace").decode()
        )
        with suppress(FileNotFoundError):
            stamps = tuple((s.st_size, s.st_mtime_ns, s.st_ctime_ns) for s in map(Path.stat, group))
            files[name] = File(name, group, stamps)
    return files


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        # A browser saves a page's pictures and scripts in a folder beside it.
        assets = {
            f"{Path(name).stem}_{word}" for name in names for word in cue_words("saved_page_files", "files")
        }
        folders[:] = [name for name in folders if not (_SKIPPED.fullmatch(name) or name in assets)]
        yield from filter(
            Path.is_file, (Path(parent, name) for name in names if not _SKIPPED.fullmatch(name))
        )


def _refuse(error: OSError) -> None:
    """A folder that cannot be listed must not look empty."""
    if Path(error.filename).name != "lost+found":
        raise SetupError(f"The folder {error.filename} cannot be read ({error.strerror}).")


def _read_within_limit(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)
