"""A study's language: its words, its patterns, and what of the study does not apply to it."""

import json
from pathlib import Path

from kindof.errors import InputError
from kindof.languages.language import Listing, built_in_folders, read_words
from kindof.patterns.templates import Pattern, read_patterns
from kindof.pipeline.sections import WORDNET_DATASETS, Source
from kindof.pipeline.study import BUILT_IN, Study
from kindof.pipeline.user_files import UserFiles
from kindof.storage.downloads.catalogue import PACKAGES, default_spacy_model

_ENGLISH_VECTORS = ("word2vec_sample", "en_core_web_md", "en_core_web_lg")


def spacy_meta(source: Source, files: UserFiles) -> dict[str, str]:
    """Return the `lang`, `name` and `version` of a source's spaCy model, or nothing if it is not here yet."""
    name = source.model or default_spacy_model(source.language) or ""
    if name in PACKAGES:
        return {"lang": name[:2], "name": name[3:], "version": PACKAGES[name].file.split("-")[-2]}
    from kindof.corpus.parsers.spacy import model_folder

    folder = files.local(Path(name).expanduser())
    meta = model_folder(folder if folder.exists() else name, source.language) / "meta.json"
    return json.loads(meta.read_bytes()) if meta.exists() else {}


def language_of(source: Source, files: UserFiles) -> str:
    """Return the code of a source's language: its spaCy model's, if that has one."""
    code = source.language.lower().partition("-")[0]
    if source.format != "text" or source.parser != "spacy":
        return code
    found = spacy_meta(source, files).get("lang", "xx")
    if "language" in source.model_fields_set and found not in (code, "xx") and {found, code} != {"no", "nb"}:
        raise InputError(f"study: corpus: the model {source.model} is for language {found!r}, not {code!r}")
    return code if found == "xx" else found


class StudyLanguage:
    """The language of the corpus's first source. `notices` says what that changes in the study."""

    def __init__(self, study: Study, files: UserFiles) -> None:
        self._codes = list(dict.fromkeys(language_of(source, files) for source in study.corpus))
        self.code, self.notices = self._codes[0], list[str]()
        own = study.language_folder and files.local(study.language_folder)
        folder = own or built_in_folders().get(self.code)
        self.words: Listing = read_words(folder, self.code) if folder else {"code": self.code}
        self.patterns: dict[str, Pattern] = {}
        for entry in study.patterns:
            if str(entry) != BUILT_IN or folder:
                self.patterns |= read_patterns(
                    folder / "patterns.yaml" if folder and str(entry) == BUILT_IN else files.local(entry)
                )
        if len(self._codes) > 1:
            self.notices.append(
                f"the corpus is in {' and '.join(self._codes)}; patterns and terms are those of {self.code}"
            )

    def listed(self, *names: str) -> dict[str, list[str]]:
        """Return some of the lists of words, for a rule that reads no others."""
        return {name: self.words.get(name, []) for name in names}

    def without_english(self, study: Study) -> Study:
        """Return the study without the parts that are English, unless the corpus has English too."""
        if "en" in self._codes:
            return study
        own_wordnet = study.wordnet is not None
        datasets = [
            each for each in study.datasets if each.path or (own_wordnet and each.name in WORDNET_DATASETS)
        ]
        classes = [each for each in study.acquisition.classes if each.path or own_wordnet]
        vectors = [each for each in study.supervised.vectors if each.name not in _ENGLISH_VECTORS]
        left_out = [each.name for each in study.datasets if each not in datasets]
        left_out += [each.name for each in study.supervised.vectors if each not in vectors]
        left_out += ["WordNet's classes"] * (classes != study.acquisition.classes)
        left_out += ["the 2018 benchmark"] * bool(study.suite)
        if left_out:
            self.notices.append(
                f"the corpus is in {self.code}, so these are left out as English: {', '.join(left_out)}"
            )
        changes = {
            "datasets": datasets,
            "suite": [],
            "acquisition": study.acquisition.model_copy(update={"classes": classes}),
            "supervised": study.supervised.model_copy(update={"vectors": vectors}),
            "discovery": study.discovery.model_copy(update={} if own_wordnet else {"scorers": []}),
        }
        return study.model_copy(update=changes)
