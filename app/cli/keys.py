"""nova-assistant keys"""

from app.auth.directory import StaffDirectory
from app.cli.database import existing_database
from app.privacy.erasing import ErasureRecord
from app.settings import Settings
from app.storage.keys import StaffRole
from app.storage.store import Store
from app.terminal import console, table


def add_key(settings: Settings, name: str, role: str) -> None:
    print(StaffDirectory(Store(existing_database(settings))).add(name, StaffRole(role)))


def remove_key(settings: Settings, name: str) -> None:
    StaffDirectory(store := Store(existing_database(settings))).revoke(name)
    settings.made_data_folder()
    ErasureRecord(settings.erasure_record).update(store)
    console().print(f"The key of {name} no longer works.")


def list_keys(settings: Settings) -> None:
    with Store(existing_database(settings)).reading() as records:
        keys = records.keys.all()
    rows = [
        [key.name, key.role, str(key.created_at.date()), str(key.revoked_at.date()) if key.revoked_at else ""]
        for key in keys
    ]
    console().print(table("", ["name", "role", "issued", "revoked"], rows))
