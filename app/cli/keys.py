"""nova-assistant keys"""

from app.auth.staff import issue_key, revoke_key
from app.cli.database import existing_database
from app.privacy.erasing import ErasureRecord
from app.settings import Settings
from app.storage.store import Store
from app.terminal import console, table


def add_key(settings: Settings, name: str) -> None:
    print(issue_key(Store(existing_database(settings)), name))


def remove_key(settings: Settings, name: str) -> None:
    revoke_key(store := Store(existing_database(settings)), name)
    settings.made_data_folder()
    ErasureRecord(settings.erasure_record).update(store)
    console().print(f"The key of {name} no longer works.")


def list_keys(settings: Settings) -> None:
    with Store(existing_database(settings)).reading() as records:
        keys = records.keys.all()
    rows = [
        [key.name, str(key.created_at.date()), str(key.revoked_at.date()) if key.revoked_at else ""]
        for key in keys
    ]
    console().print(table("", ["name", "issued", "revoked"], rows))
