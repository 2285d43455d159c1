import numpy as np
import pandas as pd
import pytest

from kindof.evaluation.datasets.gather import gather
from kindof.evaluation.supervised import classifiers
from kindof.evaluation.supervised.features import VECTOR_METHODS
from kindof.evaluation.supervised.splits import lexical_split, write_splits
from kindof.evaluation.supervised.tables import write_tables
from kindof.storage.parquet import write_table
from stages import SHARED, needs_shared


def random_rows(seed, size=900):
    """Two datasets that share pairs, with repeats, and with words under several tags."""
    draw = np.random.default_rng(seed)
    words = [f"w{number}-{letter}" for number in range(70) for letter in "nv"]
    columns = {
        "x": words,
        "y": words,
        "relation": ["hyper", "random"],
        "split": ["test"] * 9 + ["val"],
        "dataset": ["a", "b"],
    }
    return pd.DataFrame({name: draw.choice(values, size) for name, values in columns.items()}).assign(
        pair=range(size)
    )


def pairs_of(rows):
    return set(zip(rows["x"].str[:-2], rows["y"].str[:-2], strict=True))


def words_of(rows):
    return {word for pair in pairs_of(rows) for word in pair}


def splits_of(folder, rows, seed=0):
    datasets = {name: folder / f"{name}.parquet" for name in rows["dataset"].unique()}
    for name, own in rows.groupby("dataset"):
        write_table(datasets[name], own.drop(columns="pair", errors="ignore"))
    files = {name: folder / f"{name}.parquet" for name in ("rows", "graded", "switched", "pairs")}
    gather(datasets=datasets, **files, seed=seed)
    write_splits(
        splits=folder / "splits.parquet", pairs=files["rows"], switched=files["switched"], folds=3, seed=seed
    )
    return pd.read_parquet(folder / "splits.parquet")


@pytest.mark.parametrize("seed", range(4))
def test_no_split_leaks(tmp_path, seed):
    for _, rows in splits_of(tmp_path, random_rows(seed), seed).groupby("dataset"):
        random, lexical = (dict(list(rows.groupby(setting))) for setting in ("random", "lexical"))
        assert not pairs_of(random["train"]) & pairs_of(random["test"])
        assert not words_of(lexical["train"]) & words_of(lexical["test"])
        folds = [pairs_of(fold) for _, fold in random["train"].groupby("fold")]
        assert sum(map(len, folds)) == len(pairs_of(random["train"]))
        switched, hypernyms = random["switched"], random["test"].query("relation == 'hyper'")
        assert not pairs_of(switched) & pairs_of(rows.query("random != 'switched'"))
        assert set(switched["x"]) <= set(hypernyms["x"])
        assert set(switched["y"]) <= set(hypernyms["y"])


def test_no_classifier_is_fitted_on_a_pair_that_it_is_tested_on(tmp_path, monkeypatch):
    splits_of(tmp_path, random_rows(0))
    scores, metrics, fitted, checked = classifiers.Problem.scores, classifiers.Problem.metrics, [], []

    def noting_scores(problem, trains, *settings):
        fitted.append(pairs_of(problem.rows[trains]))
        return scores(problem, trains, *settings)

    def checking_figures(problem, values, tested):
        assert not any(pairs & pairs_of(problem.rows[tested]) for pairs in fitted)
        checked.append(len(fitted))
        fitted.clear()
        return metrics(problem, values, tested)

    monkeypatch.setattr(classifiers.Problem, "scores", noting_scores)
    monkeypatch.setattr(classifiers.Problem, "metrics", checking_figures)
    monkeypatch.setattr(classifiers, "from_scores", lambda _: lambda rows, _: rows[["pair"]].to_numpy(float))
    grid = {"methods": [], "penalties": ["l2"], "strengths": [1], "seed": 0}
    classifiers.train_classifiers(
        metrics=tmp_path / "o",
        source="s",
        splits=tmp_path / "splits.parquet",
        dataset="a",
        vectors=None,
        scores=[],
        **grid,
    )
    assert set(pd.read_parquet(tmp_path / "o")["setting"]) == {"random", "lexical", "cross"}
    assert max(checked) == 4  # three folds, and the whole


@needs_shared
@pytest.mark.parametrize("name", ["BLESS", "EVALution", "LenciBenotto", "Weeds"])
def test_the_lexical_split_has_the_papers_shares(name):
    rows = pd.read_csv(SHARED / "pairs" / f"{name}.test", sep="\t", names=["x", "y", "label", "relation"])
    shares = pd.Series(lexical_split(rows, 0)).value_counts(normalize=True)
    assert shares[""] == pytest.approx(0.3, abs=0.05)
    assert shares["test"] / (1 - shares[""]) == pytest.approx(0.1, abs=0.02)


def test_the_methods():
    x, y = np.array([[1.0, 0]]), np.array([[0.5, 2]])
    assert {name: method(x, y)[0].tolist() for name, method in VECTOR_METHODS.items()} == {
        "concat": [1, 0, 0.5, 2],
        "diff": [-0.5, 2],
        "asym": [-0.5, 2, 0.25, 4],
        "y_only": [0.5, 2],
    }


@pytest.mark.parametrize("method", VECTOR_METHODS)
def test_a_pair_that_lacks_either_vector_stays_in_without_a_score(method):
    x, y = np.array([[[0, 0, np.nan, 0] * 2], [[1, -1, 1, np.nan] * 2]]).transpose(0, 2, 1)
    rows, trains = pd.DataFrame({"relation": ["hyper", "other"] * 4}), np.arange(8) < 4
    problem = classifiers.Problem(rows, trains, lambda *_: VECTOR_METHODS[method](x, y), 0)
    scores = problem.scores(trains, "l2", 1)[~trains]
    assert scores[0] > scores[1]
    assert np.isnan(scores[2:]).all()


def test_a_solver_that_stops_early_is_marked(monkeypatch):
    rows, trains = random_rows(0), np.ones(900, bool)
    problem = classifiers.Problem(rows, trains, lambda *_: np.random.default_rng(0).normal(size=(900, 9)), 0)
    monkeypatch.setattr(classifiers, "MAX_ITERATIONS", 1)
    assert problem.metrics(problem.scores(trains, "l2", 1), trains)["converged"] is False


def test_blend_never_enters_the_supervised_tables(whole, tmp_path):
    write_table(tmp_path / "grid.parquet", whole.table().query("measure == 'blend'"))
    tables = {name: [tmp_path / f"{name}.md"] for name in ("table4", "table5", "memorisation", "cross")}
    shown = tables["table4"] + tables["table5"]
    runs, splits = (
        list(whole.results.glob("supervised/runs/*/toy.parquet")),
        whole.results / "supervised/splits.parquet",
    )
    write_tables(
        metrics=tmp_path / "out.parquet",
        tables=tables,
        runs=runs,
        grid=tmp_path / "grid.parquet",
        splits=splits,
        scores=[],
    )
    assert all("toy" in path.read_text() and "blend" not in path.read_text() for path in shown)


def test_classifiers_memorise_the_toy_worlds_hypernyms(whole):
    table = whole.table("supervised").query("dataset == 'mine'")
    assert set(table["setting"]) == {"random", "lexical", "switched", "cross"}
    assert set(table["method"]) == {"concat", "diff", "asym", "y_only", "measures"}
    assert table["converged"].all()
    control = table.query("method == 'y_only' and versus == 'random'").groupby("setting")["ap_at_100"].max()
    assert control["random"] > 0.85 > 0.7 > control["switched"]
