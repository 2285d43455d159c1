"""Parses kept in the user's cache, by text and parser, so that no text is parsed twice."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from xopen import xopen

from kindof.digest import EVERYTHING, code_digests
from kindof.errors import InputError, notice
from kindof.storage.downloads.cache import cache_folder
from kindof.storage.fingerprints import content_digest
from kindof.storage.streams import open_bytes


class SharedParses:
    """The parses of one parser. Only their owner can read them, since they hold the text."""

    def __init__(self, code: Path, model: Path, language: str) -> None:
        identity = [code_digests((code, EVERYTHING)), language, content_digest(model)]
        self._identity = sha256(json.dumps(identity).encode()).digest()
        self._folder: Path | None = None
        try:
            (folder := cache_folder() / "parses").mkdir(mode=0o700, exist_ok=True)
            self._folder = folder
        except OSError as error:
            notice(f"this parse cannot be kept for other studies: {error}")

    def get(self, passages: list[str]) -> list[str] | None:
        """Return the parse of each passage, if this block was parsed before and its file is whole."""
        if self._folder:
            with suppress(InputError, ValueError), open_bytes(self._path(passages)) as stream:
                return json.load(stream)
        return None

    def put(self, passages: list[str], parses: list[str]) -> None:
        if not self._folder:
            return
        path = self._path(passages)
        draft = path.with_name(f".{os.uname().nodename}-{os.getpid()}.gz")
        try:
            with xopen(draft, "wb", compresslevel=3, threads=0) as stream:
                stream.write(json.dumps(parses, ensure_ascii=False).encode())
            draft.replace(path)
        except OSError as error:
            draft.unlink(missing_ok=True)
            self._folder = None
            notice(f"this parse cannot be kept for other studies: {error}")

    def _path(self, passages: list[str]) -> Path:
        assert self._folder
        return (
            self._folder
            / f"{sha256(self._identity + chr(10).join(passages).encode()).hexdigest()[:32]}.json.gz"
        )
