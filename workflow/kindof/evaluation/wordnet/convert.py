"""From WordNet's database files to one table, which later jobs open in a moment."""

import warnings
from pathlib import Path

import nltk
import pyarrow as pa
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from kindof.corpus.words import normalise
from kindof.errors import InputError
from kindof.storage.parquet import write_table

_LETTER = {"n": "n", "v": "v", "a": "j", "s": "j"}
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


def write_synsets(out: Path, *, root: Path, folder: str) -> None:
    path = (root / folder).resolve()
    nltk.data.path.append(str(path))  # NLTK reads only below its data paths
    warnings.filterwarnings("ignore", "The multilingual functions")
    try:
        reader = _Reader(str(path), None)
        synsets = [synset for pos in "nva" for synset in reader.all_synsets(pos)]
    except (OSError, ValueError, WordNetError) as error:
        raise InputError(f"{path}: not a folder of WordNet database files ({error})") from error
    number = {synset: index for index, synset in enumerate(synsets)}
    offsets = reader._lemma_pos_offset_map
    rows = [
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
    write_table(out, pa.Table.from_pylist(rows, _SCHEMA), irregular_nouns=reader._exception_map["n"])
