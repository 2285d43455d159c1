"""The results of the acquisition experiments, as the paper reports them."""

from pathlib import Path

import numpy as np
import pandas as pd

from kindof.evaluation.bootstrap import interval
from kindof.evaluation.panels import pivoted
from kindof.storage.display import Tables, save_table
from kindof.storage.parquet import metadata_of, open_table, read_table, write_table

MODELS = ["base", "rand", "nn", "nn_tfidf", "nb", "boost_s", "boost_m", "combined"]
PUBLISHED_CUT = 0.17
SHOWN_CONFUSIONS = 5
_PUBLISHED_ROW = {
    "classes": "Ciaramita (2002)",
    "error cut": PUBLISHED_CUT,
    "morphological, first 100": 0.77,
    "morphological, first 200": 0.69,
    "first ten": "PL=0, MU=0, PL=1, MU=0, PL=1, MU=1, MS=ing, PL=0, MS=tion, CO=NUMBER",
}


def write_tables(
    *, runs: list[Path], combined: list[Path], type_errors: Path, tables: Tables, resamples: int, seed: int
) -> None:
    guesses = pd.concat(read_table(path).to_pandas() for path in [*runs, *combined])
    guesses["wrong"] = guesses["gold"] != guesses["predicted"]
    metadata = pd.DataFrame(metadata_of(open_table(path)) for path in runs)
    by_seed = guesses.groupby(["classes", "model", "seed"], sort=False, as_index=False).agg(
        type_error=("wrong", "mean"), test_types=("wrong", "size")
    )
    write_table(
        type_errors, by_seed.merge(metadata[["classes", "seed", "class_count", "training_instances"]])
    )
    errors = {
        name: _resampled_errors(group, resamples, seed)
        for name, group in guesses.groupby("classes", sort=False)
    }
    means = f"Means over {metadata['seed'].nunique()} seeds."
    morphology, finding = _morphology(errors, metadata)
    made = {
        "type_error": (
            _type_error(errors),
            f"Type error of each model: the share of test nouns that get the wrong class. {means}",
        ),
        "morphology": (
            morphology,
            f"What morphology adds to boosting. {finding} {means} Intervals are 95%, "
            "by a bootstrap over the nouns.",
        ),
        "confusions": (_confusions(guesses), "The commonest errors, over all seeds."),
        "error_by_window": (_curve(metadata, "by_window"), "Type error against the size of the window."),
        "error_by_round": (_curve(metadata, "by_round"), "Error on instances, by round of boosting."),
    }
    panels = {
        "type_error": {"": pivoted(made["type_error"][0], "model", "classes", "type error")},
        "morphology": {
            "Ciaramita's cut is over all levels, and his shares are of level 5.": morphology.drop(
                columns="first ten"
            ),
            "The first ten features that boost_m chose.": morphology[["classes", "first ten"]],
        },
    }
    for name, (table, caption) in made.items():
        save_table(tables[name], table, caption, panels.get(name))


def _resampled_errors(guesses: pd.DataFrame, resamples: int, seed: int) -> pd.DataFrame:
    """Return each model's error in row 0, and in each later row its error on a resample of the nouns."""
    by_noun = guesses.groupby(["noun", "model"])["wrong"]
    wrong, tested = by_noun.sum().unstack()[MODELS], by_noun.size().unstack()[MODELS]
    draws = np.random.default_rng(seed).multinomial(
        len(wrong), np.full(len(wrong), 1 / len(wrong)), resamples
    )
    weights = pd.DataFrame(np.vstack([np.ones(len(wrong)), draws]), columns=wrong.index)
    return (weights @ wrong) / (weights @ tested)


def _type_error(errors: dict[str, pd.DataFrame]) -> pd.DataFrame:
    rows = [
        (name, model, draws[model][0], *interval(draws[model][1:]))
        for name, draws in errors.items()
        for model in MODELS
    ]
    return pd.DataFrame(rows, columns=["classes", "model", "type error", "low", "high"])


def _morphology(errors: dict[str, pd.DataFrame], metadata: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    cuts = {name: (1 - draws["boost_m"] / draws["boost_s"]).fillna(0) for name, draws in errors.items()}
    rows = []
    for name, cut in cuts.items():
        chosen = metadata.loc[metadata["classes"] == name, "chosen"].tolist()
        rows.append(
            {
                "classes": name,
                "error cut": cut[0],
                "interval": "{:.3f}–{:.3f}".format(*interval(cut[1:])),
                **{
                    f"morphological, first {first}": _morphological_share(chosen, first)
                    for first in (100, 200)
                },
                "first ten": ", ".join(chosen[0][:10]),
            }
        )
    levels = [name for name in cuts if name.startswith("level")] or list(cuts)
    mean = pd.concat([cuts[name] for name in levels], axis=1).mean(axis=1)
    low, high = interval(mean[1:])
    size = "more than" if low > PUBLISHED_CUT else "less than" if high < PUBLISHED_CUT else "in line with"
    verdict = f"which is {size} the" if low > 0 else "so no gain is shown here, unlike the"
    finding = (
        f"It cuts type error by {mean[0]:.1%} ({low:.1%} to {high:.1%}) over {', '.join(levels)}, "
        f"{verdict} {PUBLISHED_CUT:.0%} that Ciaramita (2002) found."
    )
    return pd.DataFrame([*rows, _PUBLISHED_ROW]), finding


def _morphological_share(chosen: list[list[str]], first: int) -> float:
    return pd.Series(
        [not name.startswith("CO=") for names in chosen for name in names[:first]], dtype=float
    ).mean()


def _confusions(guesses: pd.DataFrame) -> pd.DataFrame:
    wrong = guesses[guesses["wrong"] & guesses["model"].isin(["boost_m", "combined"])]
    counted = wrong.groupby(["classes", "model", "gold", "predicted"], as_index=False).agg(
        errors=("noun", "size"), examples=("noun", lambda nouns: ", ".join(nouns.unique()[:3]))
    )
    ordered = counted.sort_values(
        ["classes", "model", "errors"], ascending=[True, True, False], kind="stable"
    )
    return ordered.groupby(["classes", "model"]).head(SHOWN_CONFUSIONS)


def _curve(metadata: pd.DataFrame, name: str) -> pd.DataFrame:
    points = pd.DataFrame(
        {"classes": classes, **point}
        for classes, curve in zip(metadata["classes"], metadata[name], strict=True)
        for point in curve
    )
    return points.groupby(list(points.columns[:-1]), sort=False, as_index=False).mean()
