"""The settings that staff have chosen in the console."""

from typing import Any

from app.storage.repository import Repository
from app.storage.tables import console_settings


class ConsoleSettings(Repository):
    def all(self) -> dict[str, Any]:
        return {row.name: row.value for row in self._connection.execute(console_settings.select())}

    def put(self, name: str, value: object) -> None:
        """None goes back to the default."""
        self._connection.execute(console_settings.delete().filter_by(name=name))
        if value is not None:
            self._connection.execute(console_settings.insert().values(name=name, value=value))
