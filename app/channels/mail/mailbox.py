"""A mailbox, over IMAP. It is opened read-only, so nothing in it is deleted, moved or marked."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from imaplib import IMAP4
from urllib.parse import unquote

from imapclient import IMAPClient
from imapclient.exceptions import LoginError
from pydantic import AnyUrl

from app.domain.values import digest
from app.errors import SetupError
from app.outbox.senders import THIS_MACHINE, TIMEOUT_SECONDS

# Above what mail providers accept. Of a larger one, only this much is read.
MAX_MAIL_BYTES = 40_000_000
_REFUSED = "the mail server refused the user, password or token; any @, : or / must be percent-encoded"


@dataclass(frozen=True)
class Folder:
    uid_validity: int
    next_uid: int
    size: int


class Mailbox:
    def __init__(self, url: AnyUrl) -> None:
        self._url = url
        self._client: IMAPClient | None = None
        self.user, self.folder = unquote(url.username or ""), unquote((url.path or "").strip("/")) or "INBOX"
        self.identity = digest(f"{url.host} {self.user.lower()} {self.folder}")

    def open(self, token: str | None) -> Folder:
        """The connection is kept, since providers limit how often one may sign in."""
        with self._explained():
            self._client = self._client or self._signed_in(token)
            try:
                found = self._client.select_folder(self.folder, readonly=True)
            except IMAP4.abort:
                raise
            except IMAP4.error:
                raise SetupError(f"the mailbox has no folder called {self.folder}") from None
            next_uid = found.get(b"UIDNEXT") or max(self._client.search(["ALL"]), default=0) + 1
            return Folder(found[b"UIDVALIDITY"], next_uid, found[b"EXISTS"])

    def arrivals(self, after_uid: int = 0, since: datetime | None = None) -> dict[int, datetime]:
        """When each came, by its UID, oldest first."""
        with self._explained():
            assert self._client
            day = ["SINCE", (since - timedelta(1)).date()] if since else []
            # A range that ends in * always holds the last mail, even an earlier one.
            uids = [
                uid for uid in self._client.search(["UID", f"{after_uid + 1}:*", *day]) if uid > after_uid
            ]
            found = self._client.fetch(uids, ["INTERNALDATE"]) if uids else {}
            return {uid: found[uid][b"INTERNALDATE"] for uid in sorted(found.keys() & uids)}

    def content(self, uid: int) -> bytes | None:
        """None if somebody has removed it meanwhile."""
        with self._explained():
            assert self._client
            found = self._client.fetch([uid], [f"BODY.PEEK[]<0.{MAX_MAIL_BYTES}>"]).get(uid, {})
            return next((value for name, value in found.items() if name.startswith(b"BODY[")), None)

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(OSError):
                client.shutdown()

    def _signed_in(self, token: str | None) -> IMAPClient:
        url, context = self._url, ssl.create_default_context()
        host, is_implicit = (url.host or "").strip("[]"), url.scheme == "imaps"
        self._client = client = IMAPClient(
            host, url.port, ssl=is_implicit, ssl_context=context, timeout=TIMEOUT_SECONDS
        )
        client.normalise_times = False
        if not is_implicit and url.host not in THIS_MACHINE:
            client.starttls(context)
        if url.password or not token:
            client.login(self.user, unquote(url.password or ""))
        else:
            client.oauth2_login(self.user, token)
        return client

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (IMAP4.error, OSError, UnicodeError) as error:
            self.close()
            if isinstance(error, LoginError | UnicodeError):
                raise SetupError(_REFUSED) from None
            if isinstance(error, ssl.SSLError) and not isinstance(error, ssl.SSLCertVerificationError):
                raise SetupError("TLS failed; imaps:// is for port 993, and imap:// for 143") from None
            raise SetupError(f"the mail server cannot be used ({error})") from None
