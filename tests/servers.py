"""Real servers that the tests start on loopback, where they are installed."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.helpers import eventually


@contextmanager
def running(program, port, words, files=None):
    """In a folder of its own, which `{folder}` names in `words`."""
    path = shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin") or pytest.skip(
        f"{program} is not installed"
    )
    user = "nobody" if os.geteuid() == 0 else None

    def is_listening():
        assert process.poll() is None, log.read_text()
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        for name, text in (files or {}).items():
            Path(folder, name).write_text(text)
        command, log = [path, *(word.format(folder=folder) for word in words)], Path(folder, "output")
        with log.open("w") as output:
            process = subprocess.Popen(command, cwd=folder, user=user, stdout=output, stderr=output)
        try:
            eventually(is_listening)
            yield
        finally:
            process.terminate()
            process.wait()
