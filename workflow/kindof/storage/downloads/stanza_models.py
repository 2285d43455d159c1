"""Stanza's published models."""

from pathlib import Path

from kindof.corpus.parsers import STANZA_PROCESSORS
from kindof.errors import InputError
from kindof.storage.downloads.cache import cache_entry


def download(out: Path, *, language: str) -> None:
    """The models are large, so the study holds links to the cache."""
    import stanza

    with cache_entry("stanza") as folder:
        try:
            stanza.download(language, model_dir=str(folder), processors=STANZA_PROCESSORS)
        except Exception as error:
            raise InputError(
                f"could not download Stanza's models for language {language!r} ({type(error).__name__}); "
                "give a folder that has them as `model`, or set `parser: spacy`"
            ) from error
    out.mkdir()
    for entry in folder.iterdir():
        (out / entry.name).symlink_to(entry)
