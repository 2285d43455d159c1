"""Stanza's published models."""

import os
import shutil
from pathlib import Path

from kindof.corpus.parsers.stanza import PROCESSORS, model_folder
from kindof.errors import InputError
from kindof.storage.downloads.cache import cache_entry


def download(*, folder: Path, language: str) -> None:
    """Write a folder with one language's models. With a warm cache, this needs no network."""
    import stanza

    with cache_entry(f"stanza-{stanza.__resources_version__}") as cache:
        try:
            # Unlike `stanza.download`, a pipeline knows that an `identity` lemmatiser is no file.
            reuse = stanza.DownloadMethod.REUSE_RESOURCES
            stanza.Pipeline(
                language, dir=str(cache), processors=PROCESSORS, use_gpu=False, download_method=reuse
            )
        except Exception as error:
            raise InputError(
                f"could not get Stanza's models for language {language!r} ({type(error).__name__}: {error}); "
                "give a folder that has them as `model`, or set `parser: spacy`"
            ) from error
        models = model_folder(cache, language)
        shutil.copytree(models, folder / models.name, copy_function=_link_or_copy)
        shutil.copyfile(cache / "resources.json", folder / "resources.json")


def _link_or_copy(source: str, target: str) -> None:
    """A hard link takes no room, and outlives the cache."""
    try:
        os.link(source, target)
    except OSError:
        shutil.copyfile(source, target)
