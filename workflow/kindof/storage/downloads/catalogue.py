"""Everything that kindof may download, with its checksum."""

from typing import NamedTuple

_PAIRS = (
    "https://raw.githubusercontent.com/vered1986/UnsupervisedHypernymy/"
    "f3bbed8f5a8cd8a6992ae9e1b2fee762522431bd/datasets/"
)
_SUITE = (
    "https://raw.githubusercontent.com/facebookresearch/hypernymysuite/"
    "6891e0eb14edc1abcaa613cadd44a41f5811fae4/"
)

_ROOT09 = (
    "https://raw.githubusercontent.com/vered1986/LexNET/"
    "4beb38119bd7bc367154f56e2e16012420959717/datasets/ROOT09/"
)

# The file of each split.
PUBLISHED_DATASETS = {
    name: {"test": f"{name}.test", "val": f"{name}.val"}
    for name in ("BLESS", "EVALution", "LenciBenotto", "Weeds")
}
PUBLISHED_DATASETS["ROOT09"] = {split: f"ROOT09.{split}.tsv" for split in ("test", "train", "val")}

SUITE_SETS = {name: f"{name}.tsv" for name in ("bless", "eval", "leds", "shwartz", "wbless", "bibless")}
SUITE_SETS["hyperlex"] = "hyperlex_rnd.tsv"

# A file's name, its folder at the source, and its SHA-256.
FILES = {
    "BLESS.test": (_PAIRS, "9b19ca7c68b026b83f36c739892e0cc44a81f2ff30ca34d1444459b0b5eb13a9"),
    "BLESS.val": (_PAIRS, "d9f12151bbb25f4ecb3afe636963367eee1cf6eaa5d3793eb00a4d8d02672922"),
    "EVALution.test": (_PAIRS, "392541eb07e4abbd45630a8ada7b95a69c5af4216f5ef92c31a70265be68a923"),
    "EVALution.val": (_PAIRS, "490e86f8c4c1c112a4cc82fc0123b31a790d14fdae8cfc485a89e7ae33dce0e5"),
    "LenciBenotto.test": (_PAIRS, "8d6bde10d51f03f136aa693c492377e283b22c78322fefe44bfab379b876bdd5"),
    "LenciBenotto.val": (_PAIRS, "e14387446a0e8cb871d76969ef33f87d34466440f68c13e16a66f13b02e42b8d"),
    "ROOT09.test.tsv": (_ROOT09, "ac90719e645eb180415ecca22ca0c772d076f738bfef47971345ea914c6238c5"),
    "ROOT09.train.tsv": (_ROOT09, "a6ef6425da3ae382c4e627effe90209af4dff73d51e959831d4e1d0f974ddf75"),
    "ROOT09.val.tsv": (_ROOT09, "859c24559045d5519336410fccc90534fa78d8566126fecc970cc64569c8a485"),
    "Weeds.test": (_PAIRS, "99192b52b957e92c60eb13c66f7ff728bcd83a54c2cab010359ecb79ecbad30c"),
    "Weeds.val": (_PAIRS, "bf59f949bdfd5bb2412b8f40c6708768f967f647152ad010b69922eed14cd497"),
    "bibless.tsv": (_SUITE + "data/", "ceb040e7fb59d401b0049980ffcb056935d7b910b5e354749e1613f8f258516e"),
    "bless.tsv": (_SUITE + "data/", "bfe8f66540fb08b46e42ea690d49aa8c57c979fa9c9eb6900f1484cfc2b4fdb8"),
    "eval.tsv": (_SUITE + "data/", "2ef2cbdbb7e6afee2c2c4604116f7ab33944cc8ced1f636f6ee50470810ad163"),
    "hearst_counts.txt.gz": (_SUITE, "b94b2bbae5e5d0a3441cc31a7475c16cb5f7d6fb81eb315ee11a348e663e77f9"),
    "hyperlex_rnd.tsv": (
        _SUITE + "data/",
        "7ec7fcefe488c8d17bf31c6affe8643f0d3f02bc228b18c08e9768e24754c133",
    ),
    "leds.tsv": (_SUITE + "data/", "aadbfd66301d6c50a8bd0408f874be27f3adc9675ab18a2ea7b2ac7a65fbbaa1"),
    "shwartz.tsv": (_SUITE + "data/", "148e6a1fe206269763ff32a970bd33315a187cf21cbd7030782815301bf468a0"),
    "wbless.tsv": (_SUITE + "data/", "24a3d202fb05883c93ec214982b697569325e372791819568c6f8ad125d1aa76"),
}


def pinned_file(name: str) -> tuple[str, str]:
    """Return the address and the SHA-256 of a published file."""
    folder, sha256 = FILES[name]
    return folder + name.removeprefix("ROOT09."), sha256


class Package(NamedTuple):
    """A conda-forge package, and the files of it that are kept."""

    name: str
    subdir: str  # the packages hold only data, so this need not be the user's platform
    file: str
    sha256: str
    root: str  # a pattern for the folder whose contents are unpacked
    keep: str = ".*"


def _spacy_model(name: str, sha256: str) -> Package:
    family = name.rpartition("_")[0]
    root = rf"site-packages/{family}_\w+/{family}_[^/]+/"
    return Package(
        f"spacy-model-{name}", "noarch", f"spacy-model-{name}-3.8.0-pyhd8ed1ab_0.conda", sha256, root
    )


_SPACY_MODELS = {
    "en_core_web_sm": "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121",
    "en_core_web_md": "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
    "en_core_web_lg": "7f327ddbca8c1a72d9e2540dfdb11c1a6a0d2303b56d0f0f9420a8c8565850c5",
    "de_core_news_sm": "5b21a34874c4b6c77b34f3df43e5c95c6215551d92961ddaaf208f4887ab9dfc",
    "de_core_news_md": "c893399593b3beefb3feef6366c1f82a35cbaa3376f3045f6563d5039f91b1fc",
    "de_core_news_lg": "3a67a0949fa35eafdb0d73611ed07d19034ded5e0cc4aae29c2a95e30b36bed2",
}
PACKAGES = {name: _spacy_model(name, sha256) for name, sha256 in _SPACY_MODELS.items()}
NLTK_DATA = Package(
    "nltk_data",
    "linux-64",
    "nltk_data-2022.05.27-ha770c72_0.tar.bz2",
    "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e",
    "lib/nltk_data/(corpora|models)/",
    "(wordnet|wordnet2021|abc|brown|reuters|word2vec_sample)/.*|gutenberg/chesterton-brown.*",
)


def default_spacy_model(language: str) -> str | None:
    """Return the name of the small model that is downloaded for a language, if there is one."""
    return next((name for name in _SPACY_MODELS if name.startswith(f"{language}_")), None)
