"""Counts and scores from their definitions, in plain Python, as an oracle that needs no outside data."""

from collections import Counter, defaultdict
from itertools import combinations
from math import log, log2, nan, sqrt
from statistics import mean, median

import numpy as np


def plain_counts(sentences, context, min_count, min_context_count):
    letter = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "j"}
    words = [
        [f"{token[1]}-{letter[token[2]]}" if token[2] in letter else None for token in each]
        for each in sentences
    ]
    seen, found = Counter(word for each in words for word in each), Counter()
    for sentence, all_words in zip(sentences, words, strict=True):
        kept = {at + 1: word for at, word in enumerate(all_words) if word and seen[word] >= min_count}
        for position, (index, word) in enumerate(kept.items()):
            head, relation = sentence[index - 1][3:]
            if context == "dep" and head in kept:
                found.update([(word, f"{kept[head]}:{relation}"), (kept[head], f"{word}:{relation}-1")])
            for other_position, (other_index, other) in enumerate(kept.items()):
                is_sister = index != other_index and sentence[other_index - 1][3] == head
                if context == "joint" and head in kept and is_sister:
                    found[word, f"{kept[head]}#{other}"] += 1
                if context.startswith("win") and 0 < abs(position - other_position) <= int(context[3]):
                    side = "/l" if other_position < position else "/r"
                    found[word, other + side if context.endswith("d") else other] += 1
    totals = Counter()
    for (_, label), count in found.items():
        totals[label] += count
    return {cell: count for cell, count in found.items() if totals[cell[1]] >= min_context_count}


def entropy(weights):
    weights = list(weights)
    return -sum(weight / sum(weights) * log2(weight / sum(weights)) for weight in weights)


class PlainSpace:
    def __init__(self, counts, weighting, window=None):
        self.counts, self.window, self.total = counts, window, sum(counts.values())
        self.row_totals, self.column_totals = Counter(), Counter()
        for (word, context), count in counts.items():
            self.row_totals[word] += count
            self.column_totals[context] += count
        self.weighted = {name: defaultdict(dict) for name in ("freq", "ppmi", "plmi")}
        for (word, context), count in counts.items():
            pmi = self.pmi(word, context)
            for name, weight in (("freq", count), ("ppmi", pmi), ("plmi", count * pmi)):
                if weight > 0:
                    self.weighted[name][word][context] = float(
                        np.float32(weight)
                    )  # as stored, so that ties agree
        self.rows = self.weighted[weighting]

    def pmi(self, word, context):
        count = self.counts.get((word, context))
        return log(count * self.total / (self.row_totals[word] * self.column_totals[context])) if count else 0

    def ranked(self, word, by=None):
        row = (self.weighted[by] if by else self.rows)[word]
        return sorted(row, key=lambda context: (-row[context], self.column_totals[context], context))

    def score(self, measure, x, y, **params):
        try:
            return self._score(measure, x, y, **params) if self.rows[x] and self.rows[y] else nan
        except ZeroDivisionError, ValueError:
            return nan

    def _score(self, measure, x, y, n=None, average=None, rank_by=None, divide_by=None):
        a, b = self.rows[x], self.rows[y]
        shared, of_a, of_b = a.keys() & b.keys(), sum(a.values()), sum(b.values())
        cosine = sum(a[c] * b[c] for c in shared) / sqrt(
            sum(v * v for v in a.values()) * sum(v * v for v in b.values())
        )
        lin, least = sum(a[c] + b[c] for c in shared) / (of_a + of_b), sum(min(a[c], b[c]) for c in shared)
        weeds, rank_a, rank_b = (
            sum(a[c] for c in shared) / of_a,
            *({c: at for at, c in enumerate(self.ranked(word), 1)} for word in (x, y)),
        )

        def generality(word):
            columns = (
                [row[c] for row in self.rows.values() if c in row] for c in self.ranked(word, rank_by)[:n]
            )
            return {"mean": mean, "median": median}[average](entropy(column) for column in columns if column)

        def apinc():
            found = [c for c in rank_a if c in b]
            total = sum(hits / rank_a[c] * (1 - rank_b[c] / (len(b) + 1)) for hits, c in enumerate(found, 1))
            return total / len(b if divide_by == "y" else a)

        def coherence(word, without=()):
            contexts = [c for c in self.ranked(word) if c not in without][:n]
            topic = {c.rpartition("#")[2].partition(":")[0].partition("/")[0] for c in contexts}
            return median(self.window.pmi(*couple) for couple in combinations(topic, 2))

        formulas = {
            "cosine": lambda: cosine,
            "lin": lambda: lin,
            "weeds_prec": lambda: weeds,
            "rev_weeds": lambda: sum(b[c] for c in shared) / of_b,
            "cos_weeds": lambda: sqrt(cosine * weeds),
            "clarke_de": lambda: least / of_a,
            "rev_clarke_de": lambda: least / of_b,
            "inv_cl": lambda: sqrt(least / of_a * max(1 - least / of_b, 0)),
            "sim_generality": lambda: cosine * (of_b - of_a) / (of_b + of_a),
            "apsyn": lambda: sum(
                2 / (rank_a[c] + rank_b[c]) for c in shared if max(rank_a[c], rank_b[c]) <= n
            ),
            "bal_apinc": lambda: sqrt(lin * apinc()),
            "slqs": lambda: 1 - generality(x) / generality(y),
            "slqs_sub": lambda: generality(y) - generality(x),
            "slqs_row": lambda: 1 - entropy(a.values()) / entropy(b.values()),
            "slqs_row_sub": lambda: entropy(b.values()) - entropy(a.values()),
            "rctc": lambda: (coherence(x) / coherence(x, b)) / (coherence(y) / coherence(y, a)),
        }
        return formulas[measure]()
