"""How each language model did in the probe, so that it is run once and not at every start."""

from dataclasses import asdict, dataclass

import sqlalchemy as sa

from app.storage.database import only_reading
from app.storage.repository import upsert
from app.storage.tables import probes


@dataclass(frozen=True)
class ProbeResult:
    passed: bool
    faults: list[str]


class ProbeResults:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def get(self, key: str) -> ProbeResult | None:
        with only_reading(self._engine) as connection:
            row = connection.execute(probes.select().filter_by(key=key)).first()
        return ProbeResult(row.passed, row.faults) if row else None

    def put(self, key: str, result: ProbeResult) -> None:
        with self._engine.begin() as connection:
            insert = upsert(connection, probes).values(key=key, **asdict(result))
            connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_=asdict(result)))
