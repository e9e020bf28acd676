"""What a folder says about the site that is published from it: its values, and each page's address."""

import posixpath
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import yaml

from app.domain.values import digest
from app.knowledge.document import UnreadableDocument
from app.knowledge.front_matter import page_variables
from app.knowledge.text import decode

SOURCE_SUFFIXES = (".md", ".markdown", ".mdx")
# Each generator's settings file, and the folder of its pages.
_SETTINGS_FILES = {
    "_config.yml": "",
    "_config.yaml": "",
    "mkdocs.yml": "docs",
    "mkdocs.yaml": "docs",
    "hugo.toml": "content",
    "hugo.yaml": "content",
    "config.toml": "content",
    "docusaurus.config.js": "docs",
    "docusaurus.config.ts": "docs",
}
_BUILD_FOLDERS = ("_site", "_drafts", "_layouts", "_includes", "_data", "_sass", "vendor")
_HEAD_BYTES = 8000


@dataclass(frozen=True)
class Project:
    """The default is a folder that is published nowhere."""

    base_url: str | None = None
    pages_folder: str = ""
    variables: Mapping[str, Any] = field(default_factory=lambda: {"site": {"url": "", "baseurl": ""}})
    includes: Mapping[str, str] = field(default_factory=dict)
    # By its name, the path of each page that sets its own.
    permalinks: Mapping[str, str] = field(default_factory=dict)

    @property
    def digest(self) -> str:
        return digest(repr(self))

    def address(self, name: str, page: Mapping[str, Any] | None = None) -> str | None:
        path = self.permalinks.get(name) if page is None else self._permalink(name, page)
        return self.resolved(path or self._usual_path(name))

    def resolved(self, path: str) -> str | None:
        """Of a path from the site's root."""
        if urlsplit(path).scheme:
            return path
        if not self.base_url:
            return None
        base, path = self.base_url.rstrip("/"), "/" + quote(path.lstrip("/"), "/%#?=&")
        # A path may already start with the folder that the site is published in.
        own = urlsplit(base).path
        return base + (path.removeprefix(own) if path.startswith(f"{own}/") else path)

    def linked(self, name: str, href: str) -> str | None:
        """Where a link leads if it names another file of the folder, or a path from the site's root."""
        path, mark, anchor = href.partition("#")
        if re.match(r"[a-zA-Z][\w+.-]*:|//", path) or not path:
            return None
        if not re.search(r"\.(?!html?$)\w{2,8}$", path):
            return self.resolved(href) if path.startswith("/") else None
        start = self.pages_folder if path.startswith("/") else posixpath.dirname(name)
        target = posixpath.normpath(posixpath.join(start, unquote(path).lstrip("/")))
        address = None if target.startswith("..") else self.address(target)
        return address and f"{address}{mark}{anchor}"

    def with_pages(self, files: Iterable[tuple[str, Path]]) -> "Project":
        if not self.base_url:
            return self
        sources = ((name, path) for name, path in files if path.suffix.lower() in SOURCE_SUFFIXES)
        found = {
            name: self._permalink(name, page_variables(_read(path, _HEAD_BYTES))) for name, path in sources
        }
        return replace(self, permalinks={name: path for name, path in found.items() if path})

    def _permalink(self, name: str, page: Mapping[str, Any]) -> str | None:
        if given := page.get("permalink") or page.get("url"):
            return str(given)
        if not (slug := str(page.get("slug") or "")):
            return None
        return posixpath.join(posixpath.dirname(self._usual_path(name).rstrip("/")), slug)

    def _usual_path(self, name: str) -> str:
        path = PurePosixPath(name.removeprefix(f"{self.pages_folder}/"))
        if path.suffix.lower() not in SOURCE_SUFFIXES:
            return path.as_posix()
        is_index = path.stem.lower() in ("index", "_index", "readme")
        return f"{path.parent}/".removeprefix("./") if is_index else path.with_suffix("").as_posix()


def pages_folder(folder: Path) -> str | None:
    """None unless the folder is a generator's own. Then only the pages in this part of it are documents."""
    if not (name := _settings_file(folder)):
        return None
    own = re.search(r"(?m)^docs_dir: *[\"']?([^\"'\s]+)", _read(folder / name))
    return (own[1] if own else _SETTINGS_FILES[name]).strip("./")


def is_published(name: str, pages: str) -> bool:
    path = PurePosixPath(name)
    return path.is_relative_to(pages) and not any(part in _BUILD_FOLDERS for part in path.parts)


def _settings_file(folder: Path) -> str | None:
    found = (name for name in _SETTINGS_FILES if (folder / name).is_file())
    return next((n for n in found if n.startswith("mkdocs") or (folder / _SETTINGS_FILES[n]).is_dir()), None)


def read_project(folder: Path, base_url: str | None) -> Project:
    if not (name := _settings_file(folder)):
        return Project(base_url)
    values = _values(folder / name)
    given = (
        values.get("site_url")
        or values.get("baseURL")
        or f"{values.get('url') or ''}{values.get('baseurl') or ''}"
    )
    # Hugo keeps a site's own values under params, and MkDocs under extra.
    own = {
        k: v
        for key in ("params", "extra")
        if isinstance(values.get(key), dict)
        for k, v in values[key].items()
    }
    data = {path.stem: _values(path) for path in sorted(folder.glob("_data/*.y*ml"))}
    site = {**values, **own, "data": data, "url": "", "baseurl": ""}
    includes = sorted(
        path for path in (folder / "_includes").rglob("*") if path.suffix in (".md", ".html", ".txt")
    )
    return Project(
        base_url or (str(given) if re.match(r"https?://\w", str(given)) else None),
        pages_folder(folder) or "",
        {**own, "site": site, "config": values},
        {path.relative_to(folder / "_includes").as_posix(): _read(path) for path in includes},
    )


def _values(path: Path) -> Any:
    """Nothing if they cannot be read. Each page that needs one then says so."""
    try:
        if path.suffix in (".js", ".ts"):
            return {}
        values = (
            tomllib.loads(_read(path)) if path.suffix == ".toml" else yaml.load(_read(path), yaml.BaseLoader)
        )
    except (yaml.YAMLError, tomllib.TOMLDecodeError):
        return {}
    return values if isinstance(values, dict) or path.parent.name == "_data" else {}


def _read(path: Path, limit: int = 1_000_000) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(limit))
    except (OSError, UnreadableDocument):
        return ""
