"""About how long jobs take on one core, as docs/benchmarks.md measures it, to tell the user what to
expect.
"""

from typing import Any

from kindof.pipeline.parts import CorpusPart
from kindof.pipeline.plan import Plan

# Tokens a second. Nothing was measured on a GPU, which is taken to be no slower than spaCy on a core.
_PARSING = {"spacy": 27_000, "stanza": 150}
# A job's seconds on a corpus of 3 million tokens, and on one of 44 million. Other jobs take about one.
_MEASURED = {
    "classifiers": (5, 15),
    "combined_model": (4, 22),
    "count": (2, 4),
    "dataset_figures": (4, 5),
    "download_nltk_data": (30, 30),
    "encodings": (30, 110),
    "found_hypernyms": (4, 10),
    "instances": (3, 12),
    "low_rank": (3, 9),
    "match": (3, 13),
    "neighbours": (3, 12),
    "paper_models": (2, 6),
    "profiles": (3, 9),
    "saved_model": (2, 8),
    "score": (2, 4),
    "terms": (10, 40),
    "wordnet": (10, 10),
    "wordnet_search": (6, 23),
}
_BY_BATCH = ("count", "match")


def parsing_seconds(part: CorpusPart) -> float:
    return part.tokens / _PARSING["spacy" if part.source.gpu else part.source.parser]


def job_seconds(plan: Plan, job: Any) -> float:
    rule = next(
        (name for name in ("parse_text", "read_parsed", *_MEASURED) if job.rule.name.endswith(name)), ""
    )
    if rule in ("parse_text", "read_parsed"):
        part = plan.part(job.wildcards)
        return 1 + plan.study.corpus_share * (
            parsing_seconds(part) if rule == "parse_text" else part.tokens / 2e6
        )
    small, large = _MEASURED.get(rule, (1, 1.5))
    tokens = plan.costs.tokens() / (len(plan.batches) if rule in _BY_BATCH else 1)
    return max(small + (large - small) * (tokens - 3e6) / 41e6, 0.5)


def in_words(seconds: float) -> str:
    for unit, size, least in (("days", 86400, 2), ("hours", 3600, 2), ("minutes", 60, 1.5)):
        if seconds >= least * size:
            return f"about {seconds / size:.0f} {unit}"
    return "about a minute" if seconds > 40 else "under a minute"
