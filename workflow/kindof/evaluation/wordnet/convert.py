"""From WordNet's database files to one table, which later jobs open in a moment."""

import fnmatch
import io
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nltk
import pyarrow as pa
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.storage.parquet import write_table
from kindof.storage.streams import open_zip

_LETTER = {"n": "n", "v": "v", "a": "j", "s": "j"}
_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food group
    location motive object person phenomenon plant possession process quantity relation shape state substance
    time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation emotion motion
    perception possession social stative weather"""
_LEXNAMES = ["adj.all", "adj.pert", "adv.all", *(f"noun.{name}" for name in _NOUN_FILES.split())]
_LEXNAMES += [*(f"verb.{name}" for name in _VERB_FILES.split()), "adj.ppl"]
_NUMBERS, _STRINGS = pa.list_(pa.int32()), pa.list_(pa.string())
_SCHEMA = pa.schema(
    {
        "name": pa.string(),
        "pos": pa.string(),
        "supersense": pa.string(),
        "lemmas": _STRINGS,
        "senses": _NUMBERS,  # which sense of each lemma this is, from 0
        "capitalised": pa.list_(pa.bool_()),
        "hypernyms": _NUMBERS,
        "is_instance": pa.bool_(),
        "wholes": _NUMBERS,
        "antonyms": pa.list_(_STRINGS),  # of each lemma
    }
)


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "") -> None:
        """NLTK would load a second WordNet here, for multilingual data that is not used."""

    def open(self, file: str) -> Any:
        """Open a database file. Princeton's WordNet 3.1 comes without `lexnames`, which are those of 3.0."""
        if file == "lexnames" and not Path(self.root, file).exists():
            return io.StringIO("".join(f"{number} {name} 0\n" for number, name in enumerate(_LEXNAMES)))
        # NLTK's own opening refuses linked files, as conda, git-annex and `cp -al` make them.
        return Path(self.root, file).open(encoding="utf-8-sig", newline="\n")


def write_synsets(*, root: Path, table: Path, folder: str) -> None:
    """Write a row for each noun, verb and adjective synset. `root` is a zip, unless `folder` is "."."""
    if folder == ".":
        return _convert(root.resolve(), table)
    with TemporaryDirectory(prefix=".partial-", dir=table.parent) as unpacked:
        with open_zip(root) as archive:
            archive.extractall(unpacked, fnmatch.filter(archive.namelist(), f"{folder}/*"))
        return _convert(Path(unpacked, folder).resolve(), table)


def _convert(path: Path, table: Path) -> None:
    if (path / "dict").is_dir():  # as Princeton's archives unpack
        path /= "dict"
    nltk.data.path.append(str(path))  # NLTK reads only below its data paths
    warnings.filterwarnings("ignore", "The multilingual functions")
    try:
        reader = _Reader(str(path), None)
        rows = _synset_rows(reader)
    except (OSError, ValueError, WordNetError) as error:
        raise InputError(f"{path}: not a folder of WordNet database files ({error})") from error
    except (LookupError, StopIteration) as error:
        raise InputError(
            f"{path}: WordNet's offsets do not fit its files, which may have been cut short or saved with "
            "other line ends; unpack it again"
        ) from error
    write_table(table, pa.Table.from_pylist(rows, _SCHEMA), irregular_nouns=reader._exception_map["n"])


def _synset_rows(reader: _Reader) -> list[dict[str, Any]]:
    synsets = [synset for pos in "nva" for synset in reader.all_synsets(pos)]
    number = {synset: index for index, synset in enumerate(synsets)}
    offsets = reader._lemma_pos_offset_map
    return [
        {
            "name": synset.name(),
            "pos": _LETTER[synset.pos()],
            "supersense": synset.lexname().partition(".")[2].lower(),
            "lemmas": [normalise(name) for name in synset.lemma_names()],
            "senses": [
                offsets[name.lower()][synset.pos().replace("s", "a")].index(synset.offset())
                for name in synset.lemma_names()
            ],
            "capitalised": [not name.islower() for name in synset.lemma_names()],
            "hypernyms": sorted(number[above] for above in synset.hypernyms() + synset.instance_hypernyms()),
            "is_instance": bool(synset.instance_hypernyms()),
            "wholes": sorted(
                number[whole]
                for whole in synset.part_holonyms() + synset.member_holonyms() + synset.substance_holonyms()
            ),
            "antonyms": [
                sorted(normalise(other.name()) for other in lemma.antonyms()) for lemma in synset.lemmas()
            ],
        }
        for synset in synsets
    ]
