"""Which documents a data folder serves."""

import logging
from datetime import timedelta
from pathlib import Path

from app.errors import SetupError
from app.knowledge.sources.folder import scan
from app.knowledge.sources.site.service import SourceService
from app.knowledge.sources.site.sync import SiteSync
from app.knowledge.sources.source import DatabaseSource, DocumentSource, FolderSource, LiveIndex
from app.knowledge.sources.sync import FolderSync
from app.settings import Settings
from app.storage.notices import TellStaff
from app.storage.store import Store
from app.wiring.orders import store_policies

logger = logging.getLogger(__name__)

_DEMO = "demo"


def remembered_folder(settings: Settings, store: Store) -> Path | None:
    """The shop's folder that a server last watched, if none has been named now."""
    return None if "kb" in settings.model_fields_set else _shops_folder(store)


def folder_beside_a_site(settings: Settings) -> Path:
    """An empty one, so that the demo's pages are not served with the shop's."""
    (folder := settings.data / "documents").mkdir(exist_ok=True)
    return folder


def with_folder(settings: Settings, folder: Path) -> Settings:
    if settings.orders == "demo":
        logger.warning("This data folder holds a shop's own documents, so the demo's orders are left out.")
    return settings.model_copy(update={"kb": folder, "orders": settings.orders.replace("demo", "none")})


def open_documents(
    settings: Settings, store: Store, tell_staff: TellStaff, is_server: bool, is_remembered: bool
) -> tuple[DocumentSource, FolderSync | None]:
    """Only a server ties its folder to the database, so trying another folder changes nothing stored."""
    folder = _DEMO if settings.is_demo else str(settings.kb.resolve())
    if not is_server and _tied_to(store) != folder:
        return FolderSource(settings.kb, settings.base_url), None
    if settings.is_demo and (shops := _shops_folder(store)):
        raise SetupError(f"This data folder serves {shops}. Give the demo another, with --data.")
    if is_remembered and store.is_shared:
        return DatabaseSource(store), None  # That path was another replica's.
    is_optional = settings.kb.resolve() == (settings.data / "documents").resolve() and settings.kb.is_dir()
    if is_remembered and not is_optional and not (settings.kb.is_dir() and scan(settings.kb)):
        text = (
            f"{folder} is missing or empty, so the stored documents are served. Name their folder with --kb."
        )
        tell_staff(f"no folder {settings.today()}", text)
        return DatabaseSource(store), None
    with store.writing() as records:
        records.document_changes.set_note(folder)
    sync = FolderSync(settings.kb, settings.base_url, store, tell_staff, settings.today)
    sync.start()
    return DatabaseSource(store), sync


def _tied_to(store: Store) -> str | None:
    with store.reading() as records:
        return records.document_changes.note()


def _shops_folder(store: Store) -> Path | None:
    return Path(folder) if (folder := _tied_to(store)) and folder != _DEMO else None


def has_imported(store: Store, address: str) -> bool:
    with store.reading() as records:
        return any(one.url.rstrip("/") == address.rstrip("/") for one in records.sources.listed())


def build_sources(settings: Settings, store: Store, index: LiveIndex, tell_staff: TellStaff) -> SourceService:
    minutes = settings.source_sync_minutes
    interval = timedelta(minutes=minutes) if minutes else None
    return SourceService(
        SiteSync(
            store,
            index,
            tell_staff,
            settings.today,
            settings.source_private_hosts,
            interval,
            store_policies(settings),
        )
    )
