"""What stands in for the outputs of a stage that was skipped: a line of text that says why."""

from pathlib import Path

_MARK = b"kindof skipped this: "
_MOST_BYTES = 4000


def mark_skipped(path: Path, reason: str) -> None:
    path.write_bytes(_MARK + reason.encode()[: _MOST_BYTES // 2] + b"\n")


def why_skipped(path: Path) -> str | None:
    """Return the reason, if the file stands in for an output."""
    text = path.read_bytes() if path.is_file() and path.stat().st_size < _MOST_BYTES else b""
    return text.removeprefix(_MARK).decode(errors="replace").strip() if text.startswith(_MARK) else None
