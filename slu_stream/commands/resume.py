"""The journal beside `listen`'s output, which keeps each finished recording's result for `--resume`."""

import hashlib
import sqlite3
from pathlib import Path

from slu_stream.audio.recordings import Recording
from slu_stream.errors import InputError


def stamp(path: Path) -> str:
    """Changes when the file does, or any file in the folder."""
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    found = [(str(file.absolute()), file.stat()) for file in files if file.is_file()]
    return repr([(name, status.st_size, status.st_mtime_ns) for name, status in found])


class Journal:
    """A result is found again only for the same settings, and for a file that has not changed."""

    def __init__(self, output: Path, settings: str) -> None:
        self.path = output.with_name(f"{output.name}.resume")
        self._settings = hashlib.sha256(ascii(settings).encode()).hexdigest()
        self._keys: dict[Recording, bytes] = {}
        self.path.touch(0o600)
        self._database = sqlite3.connect(self.path, isolation_level=None)
        self._run("PRAGMA synchronous = OFF")  # enough for a killed process, and no wait for the disk
        self._run("CREATE TABLE IF NOT EXISTS done (key BLOB PRIMARY KEY, output BLOB)")

    def __len__(self) -> int:
        return int(self._run("SELECT count(*) FROM done").fetchone()[0])

    def note(self, recording: Recording) -> bool:
        """Note the file as it is before it is read. True if its result is here already."""
        key = ascii((self._settings, recording.source, stamp(recording.path)))
        self._keys[recording] = hashlib.sha256(key.encode()).digest()
        return bool(self._run("SELECT 1 FROM done WHERE key = ?", self._keys[recording]).fetchone())

    def get(self, recording: Recording) -> bytes:
        return bytes(self._run("SELECT output FROM done WHERE key = ?", self._keys[recording]).fetchone()[0])

    def put(self, recording: Recording, output: bytes) -> None:
        self._run("INSERT OR REPLACE INTO done VALUES (?, ?)", self._keys[recording], output)

    def close(self, *, keep: bool) -> bool:
        """True if it holds something and was kept."""
        keep = keep and len(self) > 0
        self._database.close()
        if not keep:
            self.path.unlink(missing_ok=True)
        return keep

    def _run(self, statement: str, *values: bytes) -> sqlite3.Cursor:
        try:
            return self._database.execute(statement, values)
        except sqlite3.Error as error:
            raise InputError(self.path, None, f"the journal for --resume cannot be used: {error}") from None
