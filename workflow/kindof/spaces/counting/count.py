"""The counting job: token shards in, runs out, within a memory budget."""

from pathlib import Path
from typing import Any

from kindof.corpus.shards import shards_in
from kindof.errors import InputError
from kindof.parallel import with_progress
from kindof.registry import Part, find
from kindof.spaces.counting.events import event_runs, most_events
from kindof.spaces.counting.tokens import Corpus, Tokens
from kindof.storage.npz import write_npz


def write_runs(
    *,
    parts: list[Path],
    vocabulary: Path,
    runs: Path,
    counter: str,
    memory_mb: float,
    own: Path | None = None,
) -> None:
    """Write a folder with a file for each run. `own` is the file of a user's context."""
    runs.mkdir()
    context, corpus, budget = find("context", counter, own), Corpus(vocabulary), int(memory_mb * 2**20)
    if "trees" in context.needs and set(corpus.relations) <= {"_", ""}:
        raise InputError(
            f"the corpus has no dependency trees, which the context {counter}, blend and acquisition need; "
            "parse its text, or list only window `contexts` and other `measures`"
        )
    shards = with_progress(shards_in(parts), f"counting {counter}")
    tokens = (Tokens(shard, corpus, most_events(budget)) for shard in shards)
    if hasattr(context.module, "runs"):
        counted = context.module.runs(tokens, corpus, budget, **context.settings)
    else:
        counted = event_runs(context, len(marks_of(context, corpus)), tokens, corpus, budget)
    for number, run in enumerate(counted):
        write_npz(runs / f"{number:04}.npz", run._asdict())
        del run  # before the next is made


def marks_of(context: Part, corpus: Corpus) -> Any:
    """Return the texts that tell apart the contexts of one word. A file may give none."""
    return context.module.marks(corpus) if hasattr(context.module, "marks") else [""]
