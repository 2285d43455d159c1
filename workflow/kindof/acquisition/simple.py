"""The paper's simple models. Each gives a score for each test type and class, from summed feature counts."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kindof.acquisition.instances import grouping
from kindof.acquisition.protocol import Partition
from kindof.spaces.vectors.unit import unit_rows

SMOOTHING = 0.5


@dataclass
class Sums:
    of_class: np.ndarray
    of_type: sparse.csr_array
    instances_of_class: np.ndarray
    instances_of_feature: np.ndarray


def summed(split: Partition, window: int) -> Sums:
    instances, labels = split.scheme.instances, split.labels(split.train)
    train, test = (instances.counts(rows, window, window) for rows in (split.train, split.test))
    seen, instances_of_feature = np.unique(train.indices, return_counts=True)
    classes = len(split.scheme.classes)
    return Sums(
        (grouping(labels, classes) @ train)[:, seen].toarray().astype(float),
        (grouping(split.test_type, len(split.test_nouns)) @ test)[:, seen],
        np.bincount(labels, minlength=classes),
        instances_of_feature,
    )


def nn(sums: Sums) -> np.ndarray:
    """Return each noun's cosine with each class, up to the noun's own length, which changes no ranking."""
    return sums.of_type @ unit_rows(sums.of_class).T


def nn_tfidf(sums: Sums) -> np.ndarray:
    """Return the same with TF-IDF weights, where a document is one instance's window."""
    idf = np.log(sums.instances_of_class.sum() / sums.instances_of_feature)
    return sums.of_type @ (unit_rows(sums.of_class * idf) * idf).T


def nb(sums: Sums) -> np.ndarray:
    smoothed = sums.of_class + SMOOTHING
    likelihood = np.log(smoothed / smoothed.sum(axis=1, keepdims=True))
    scores = sums.of_type @ likelihood.T + np.log(sums.instances_of_class + SMOOTHING)
    # Smoothing alone would make a class that was never seen the likeliest for rare features.
    return np.where(sums.instances_of_class > 0, scores, -np.inf)


MODELS = {"nn": nn, "nn_tfidf": nn_tfidf, "nb": nb}
