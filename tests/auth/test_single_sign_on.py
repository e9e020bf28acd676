from tests.helpers import staff
from tests.identity_provider import identity_provider, new_key
from tests.postgres import free_port

BO = {"sub": "bo", "email": "Bo@tea.example"}


def test_only_a_sound_token_for_a_member_of_staff_starts_a_session(serve):
    def sign_in(**claims):
        provider.claims = BO | claims
        page = client.get("/sign-in", follow_redirects=True)
        assert ('name="session"' in page.text) is page.is_success
        return page.status_code

    with identity_provider() as provider, serve(port=free_port(), **provider.settings) as client:
        assert sign_in() == 403
        assert staff(client, "staff", {"name": "Bo", "role": "agent", "email": "bo@tea.example"}, 201) == {
            "key": None
        }
        assert (sign_in(email_verified=False), sign_in(), sign_in(sub="another")) == (403, 200, 403)
        for forged in ({"aud": "other"}, {"iss": "https://other.example"}, {"nonce": "old"}, {"exp": 1}):
            assert sign_in(**forged) == 400, forged
        assert client.get("/signed-in?code=made-up&state=too").status_code == 400
        provider.key = new_key()
        assert sign_in() == 400
