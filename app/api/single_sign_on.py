"""Staff's sign-in through an OpenID Connect provider."""

import logging

import httpx2
from anyio import to_thread
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from fastapi import Depends, FastAPI, Request, Response
from joserfc.errors import JoseError
from starlette.middleware.sessions import SessionMiddleware

from app.api.access import Access
from app.api.pages import Pages
from app.auth.directory import StaffDirectory
from app.domain.values import digest
from app.errors import Forbidden

logger = logging.getLogger(__name__)

_SECONDS_TO_SIGN_IN = 600
_FAILURES = (AuthlibBaseError, JoseError, httpx2.HTTPError, ValueError, KeyError, RuntimeError)


def add_single_sign_on(api: FastAPI, pages: Pages, directory: StaffDirectory, access: Access) -> None:
    settings = pages.settings
    assert settings.oidc_client_secret
    secret, callback = settings.oidc_client_secret.get_secret_value(), f"{settings.address}/signed-in"
    provider = OAuth().register(
        "staff",
        client_id=settings.oidc_client_id,
        client_secret=secret,
        server_metadata_url=f"{str(settings.oidc_issuer).rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={"scope": "openid email", "code_challenge_method": "S256", "timeout": 10},
    )
    limited = [Depends(access.admit)]

    def failed(error: Exception) -> Response:
        logger.warning("Single sign-on failed: %s: %s", type(error).__name__, error)
        problem = "Single sign-on failed. Try again; if it goes on, the server's log has the cause."
        return pages.render("console.html", 400, problem=problem)

    @api.get("/sign-in", include_in_schema=False, dependencies=limited)
    async def sign_in(request: Request) -> Response:
        try:
            redirect: Response = await provider.authorize_redirect(request, callback)
        except _FAILURES as error:
            return failed(error)
        return redirect

    @api.get("/signed-in", include_in_schema=False, dependencies=limited)
    async def signed_in(request: Request) -> Response:
        try:
            token = await provider.authorize_access_token(request)
            claims = token["userinfo"]
            if "email" not in claims:  # Some providers leave it out of the ID token.
                claims = {**await provider.userinfo(token=token), **claims}
            email, subject = str(claims["email"]), str(claims["sub"])
        except _FAILURES as error:
            return failed(error)
        try:
            if claims.get("email_verified") in (False, "false"):
                raise Forbidden(f"The provider has not verified {email}.")
            session = await to_thread.run_sync(directory.start_session, email, subject)
        except Forbidden as refusal:
            return pages.render("console.html", 403, problem=str(refusal))
        return pages.render("console.html", session=session)

    # The cookie only carries a sign-in from its start to its end. Every replica can read it.
    api.add_middleware(
        SessionMiddleware,
        secret_key=digest(f"sign-in {secret}"),
        session_cookie="nova_sign_in",
        max_age=_SECONDS_TO_SIGN_IN,
        https_only=callback.startswith("https:"),
    )
