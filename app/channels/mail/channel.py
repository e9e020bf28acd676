"""Reads new mail into the queue, on one replica."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

from anyio import to_thread

from app.channels.mail.mailbox import Folder, Mailbox
from app.channels.mail.reading import MailReader
from app.chat.inbound import InboundQueue
from app.chat.mailbox_cursor import Cursor, MailboxCursor
from app.domain.profile import ShopProfile
from app.domain.values import now
from app.errors import SetupError
from app.outbox.oauth import AccessToken
from app.outbox.senders import Undelivered
from app.storage.notices import TellStaff

logger = logging.getLogger(__name__)

# After a longer stop, staff will have dealt with the older mail themselves.
_OLDEST = timedelta(days=7)
_OVERLAP = timedelta(hours=1)
_FAILURES_BEFORE_A_NOTICE, _LONGEST_WAIT_SECONDS = 3, 120


@dataclass
class EmailChannel:
    mailbox: Mailbox
    reader: MailReader
    token: AccessToken | None
    queue: InboundQueue
    cursors: MailboxCursor
    profile: Callable[[], ShopProfile]
    tell_staff: TellStaff
    _failures: int = field(default=0, init=False)
    _next_try: float = field(default=0.0, init=False)

    async def poll(self) -> None:
        if time.monotonic() < self._next_try:
            return
        if not (cursor := await to_thread.run_sync(self.cursors.take, self.mailbox.identity)):
            self.mailbox.close()
            return
        try:
            await to_thread.run_sync(self._read, cursor, await self.token() if self.token else None)
            self._failures = 0
        except (SetupError, Undelivered) as failure:
            await to_thread.run_sync(self._failed, failure)

    def _failed(self, failure: Exception) -> None:
        self._failures += 1
        self._next_try = time.monotonic() + min(2 ** (self._failures - 1), _LONGEST_WAIT_SECONDS)
        if self.token:
            self.token.forget()
        if self._failures >= _FAILURES_BEFORE_A_NOTICE:
            text = f"New mail is not being read: {failure}. Run nova-assistant check-email."
            self.tell_staff(f"mailbox {now().date()}", text)

    def _read(self, cursor: Cursor, token: str | None) -> None:
        began, folder = now(), self.mailbox.open(token)
        if folder.uid_validity != cursor.uid_validity:
            cursor.uid_validity, cursor.uid = folder.uid_validity, self._last_old_uid(cursor, folder)
        # Old mail gets a new UID when somebody moves it into the folder.
        oldest = max(cursor.turned_on_at - _OVERLAP, began - _OLDEST)
        for uid, arrived_at in self.mailbox.arrivals(cursor.uid).items():
            if (
                arrived_at >= oldest
                and self.profile().mode != "staff"
                and (content := self.mailbox.content(uid))
            ):
                self._queue(content)
            cursor.uid = uid
            if not self.cursors.save(cursor):
                return
        cursor.read_at = began
        self.cursors.save(cursor)

    def _last_old_uid(self, cursor: Cursor, folder: Folder) -> int:
        """At the first look, or when the server has numbered the mail anew, only its dates can tell."""
        since = max(cursor.turned_on_at, (cursor.read_at or cursor.turned_on_at) - _OVERLAP)
        new = [uid for uid, arrived_at in self.mailbox.arrivals(since=since).items() if arrived_at >= since]
        return min([*new, folder.next_uid]) - 1

    def _queue(self, content: bytes) -> None:
        try:
            arrival = self.reader.read(content)
        except Exception as error:  # A malformed mail must not stop those behind it.
            logger.warning("A mail could not be read: %s", type(error).__name__)
            text = "A mail with no valid sender, or a broken one, got no answer. It is in the mailbox."
            arrival = None
            self.tell_staff(f"unreadable mail {now():%Y-%m-%d %H}", text)
        if arrival:
            self.queue.add(arrival)
