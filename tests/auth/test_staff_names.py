from urllib.parse import quote

import pytest

from app.auth.directory import StaffDirectory
from tests.helpers import STAFF, chat, staff


@pytest.mark.parametrize("name", ["Ana Ruiz", "ana  RUIZ", "Ana Ruíz", "Ana\u200b Ruiz."])
def test_the_shared_key_cannot_pass_for_a_colleague(start, serve, name):
    service = start()
    own = {"Authorization": f"Bearer {StaffDirectory(service.store).add('Ana Ruiz', 'admin')}"}
    with serve(service) as client:
        path = f"tickets/{chat(client, 'I want to speak to a person')['handoff']['ticket_id']}"
        assert client.post(f"/v1/{path}/claim", json={}, headers=own).is_success
        posing = {**STAFF, "Staff-Name": quote(name)}
        assert client.get("/v1/me", headers=posing).status_code == 403
        assert client.post(f"/v1/{path}/reply", json={"message": "Hi"}, headers=posing).status_code == 403
        for action in ("claim", "release", "resolve"):
            staff(client, f"{path}/{action}", {"staff": name}, 403)
        staff(client, f"{path}/reply", {"staff": name, "message": "Hi"}, 403)
        assert staff(client, f"{path}/claim", {"staff": "Luis", "take_over": True})["claimed_by"] == "Luis"
