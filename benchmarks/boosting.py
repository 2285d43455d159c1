"""Boosting on the study's level-5 instances, on one core."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from benchmarks.timing import Timing, command_seconds, seconds
from kindof.acquisition.boosting import boost
from kindof.acquisition.instances import Instances
from kindof.acquisition.protocol import Scheme, partition
from kindof.storage.layout import Layout

ROUNDS = 3500
PEER_ROUNDS = (2, 12)  # the difference leaves out loading; every round of the peer does the same work


def timings(results: Path, scratch: Path, icsiboost: Path | None) -> Iterator[Timing]:
    layout = Layout(results)
    scheme = Scheme(layout.classes(classes="level5"), Instances(**layout.instance_files()))
    split = partition(scheme, 0, None, 200_000)
    present, labels, classes = (
        scheme.instances.counts(split.train, 4, 4),
        split.labels(split.train),
        len(scheme.classes),
    )
    work = f"{ROUNDS:,} rounds of boosting, {len(labels):,} instances, {classes} classes"
    yield Timing(work, "kindof", seconds(lambda: boost(present, labels, classes, ROUNDS), 2)[0])
    if icsiboost:
        (scratch / "b.names").write_text(
            ", ".join(f"c{label}" for label in range(classes)) + ".\nwords: text.\n"
        )
        texts = (
            " ".join(f"w{word}" for word in present.indices[start:stop])
            for start, stop in pairwise(present.indptr)
        )
        (scratch / "b.data").write_text(
            "".join(f"{text or '?'}, c{label}.\n" for text, label in zip(texts, labels, strict=True))
        )
        command = [icsiboost.absolute(), "-S", "b", "--abstaining-stump", "-n"]
        few, more = (command_seconds([*command, rounds], cwd=scratch) for rounds in PEER_ROUNDS)
        yield Timing(
            work, "icsiboost, from 10 rounds", (more - few) / (PEER_ROUNDS[1] - PEER_ROUNDS[0]) * ROUNDS
        )
