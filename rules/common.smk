# The names that all rules share, and the functions that list a job's inputs.

from kindof.pipeline.durations import parsing_seconds
from kindof.pipeline.description import described_sources, described_study
from kindof.digest import library_version, module_file
from kindof.pipeline.checks import own_files
from kindof.pipeline.plan import code_of, named, one_of
from kindof.pipeline.sections import WORDNET_DATASETS
from kindof.pipeline.study import BUILT_IN, CORPUS, SAMPLE
from kindof.registry import COUNTS, WORDNET_CLASSES, built_in_files, context_pattern, find
from kindof.storage.downloads.catalogue import (
    NLTK_DATA,
    PACKAGES,
    PUBLISHED_DATASETS,
    SUITE_SETS,
    pinned_file,
)
from kindof.storage.whole import dissect_files

plan = session.plan
study, results, costs = plan.study, plan.results, plan.costs
supervised, acquisition = study.supervised, study.acquisition

PARSED_PART = "[0-9a-f]{12}(?:-[0-9]+)?"
TEXT_PART = f"text{PARSED_PART}"
MEASURES = "+measures"  # stands for the measures' scores among the names of vectors, which cannot hold a +
ENV = "../envs/kindof.yaml"
STANZA_ENV, MODELS_ENV = "../envs/stanza.yaml", "../envs/models.yaml"

own_contexts = [choice.name for choice in study.contexts if choice.path]
own_classes = [name for name, choice in plan.classes.items() if choice.path]
uses_wordnet_classes = len(own_classes) < len(plan.classes)
space_measures = [name for name, measure in plan.measures.items() if measure.per_space]
searchers = [name for name in study.discovery.scorers if name in plan.measures and plan.language.patterns]
every_dataset = plan.datasets | plan.graded
language_models = [name for name, choice in plan.choices.items() if choice.model]
trains = bool(plan.datasets and (plan.vectors or space_measures))
seeds = list(range(study.seed, study.seed + acquisition.seeds))
vocabulary = {"vocabulary": results.vocabulary(), "spellings": results.spellings()}
all_scores = results.scores.each(measure=plan.measures)
# Between them these list every noun, as each of WordNet's lists all of its own.
lexicons = results.classes.each(classes=["level1", *own_classes] if uses_wordnet_classes else own_classes)
index_files = named("index", results.index_files())
search_files = {**index_files, "examples": results.examples()}
if study.discovery.encoder:
    search_files["encodings"] = results.encodings()


def own_code(path):
    """A user's Python file as an input. Its digest says when it has changed, not its time."""
    return ancient(local(str(path))) if path else []


def reported(paths, caption, category):
    return [report(str(path), f"captions/{caption}.rst", category) for path in paths]


def reported_figures(caption, category, *names):
    return {name: reported(paths, caption, category) for name, paths in results.figures(*names).items()}


def download_of(name):
    """The address and checksum of a published file, or of a user's vectors."""
    urls = {choice.download_name: (choice.url, choice.sha256) for choice in supervised.vectors if choice.url}
    return urls.get(name) or pinned_file(name)


def needed_downloads(wildcards):
    files = [
        file for name in every_dataset if name not in WORDNET_DATASETS for file in pair_files(name).values()
    ]
    files += [plan.model(source) for source in study.corpus if source.format == "text"]
    files += [vector_source(name) for name in plan.vectors if not name.startswith("svd_")]
    if (not study.wordnet and plan.language.code == "en") or any(
        source.path == SAMPLE for source in study.corpus
    ):
        files.append(results.nltk_data())
    files += [plan.own_measure(plan.choices[name]) for name in language_models]
    if study.suite:
        files += results.download.each(file=SUITE_SETS.values())
    if "published" in study.suite:
        files.append(results.download(file="hearst_counts.txt.gz"))
    return [file for file in files if file and file.is_relative_to(study.results)]


def whole_files(wildcards):
    part = plan.part(wildcards)
    return [results.sample()] if part.source.path == SAMPLE else list(part.files)


def files_or_share(wildcards):
    part = plan.part(wildcards)
    return [results.blocks(part=part.whole)] if part.share else whole_files(wildcards)


def of_source(key):
    """A key of the job's entry in `corpus`, as a param."""
    return lambda wildcards: getattr(plan.part(wildcards).source, key)


def installed_model(wildcards):
    source = plan.part(wildcards).source
    return None if plan.model(source) else source.model


def parsing_code(wildcards):
    parser = module_file(f"corpus.parsers.{plan.part(wildcards).source.parser}")
    installed = installed_model(wildcards)
    return code_of("corpus.raw:tokenise", parser) | (
        {installed: library_version(installed)} if installed else {}
    )


def batch_runs(wildcards):
    return results.runs.each(
        counter=[plan.context(wildcards.context).counter], batch=range(len(plan.batches))
    )


def all_matches(wildcards):
    return results.matches.each(batch=range(len(plan.batches)))


def match_sources(wildcards):
    sources = {}
    if wildcards.counts != "published":
        sources["own"] = [path for path in study.pattern_counts if str(path) != CORPUS]
        if Path(CORPUS) in study.pattern_counts:
            sources["matches"] = all_matches(wildcards)
    if wildcards.counts != "corpus":
        sources["published"] = results.download(file="hearst_counts.txt.gz")
    return sources


def largest_rank():
    ranks = plan.measures.get("hearst_svd", find("measure", "hearst_svd")).grid["k"]
    return max((rank for rank in ranks if isinstance(rank, int) and rank > 0), default=1)


def pair_files(name):
    dataset = every_dataset[name]
    if dataset.path:
        return {"test": dataset.path, "train": dataset.train or [], "val": dataset.val or []}
    return {split: results.download(file=file) for split, file in PUBLISHED_DATASETS[name].items()}


def measure_files(names, counts="corpus"):
    """All that these measures read: their NEEDS, and a user's code or scores."""
    own = {
        name: own_code(choice.path) if choice.path else plan.own_measure(choice) or []
        for name, choice in plan.choices.items()
        if name in names
    }
    return plan.needs(names, counts) | named("own", own)


def scoring_env(wildcards):
    return MODELS_ENV if wildcards.measure in language_models else ENV


def scoring_costs(**usual):
    """The costs of a measure over the spaces, or those of any other scorer. A language model may need a GPU."""
    of_model, in_spaces = costs(mb=6000, minutes=120), costs(**usual)
    of_study = costs(mb=1500, mb_per_million_words=1200, minutes=10)

    def of(measure):
        return (
            of_model if measure in language_models else in_spaces if measure in space_measures else of_study
        )

    def resource(name):
        return lambda wildcards, attempt: of(wildcards.measure)[name](wildcards, attempt)

    return {name: resource(name) for name in in_spaces} | {"gpu": lambda w: int(plan.choices[w.measure].gpu)}


def scoring_threads(wildcards):
    """A measure without hyper-parameters is so quick that a second thread would mostly wait."""
    measure = plan.measures[wildcards.measure]
    if wildcards.measure in language_models:
        return 8
    return costs.threads(most=2, least=2 if measure.per_space and measure.grid else 1)(wildcards)


def evidence_files(wildcards):
    """What shows why a pair scores as it does: a space, and the matches if a scorer uses them."""
    uses_matches = any({"counts", "evidence"} & set(measure.needs) for measure in plan.measures.values())
    space = results.space(min(plan.contexts)) if space_measures else []
    return {**vocabulary, "space": space, "matches": all_matches(wildcards) if uses_matches else []}


def suite_scores(counts):
    """A measure that reads no pattern counts is scored once."""
    return [
        results.suite_scores(
            counts="corpus" if plan.needs([name], counts) == plan.needs([name]) else counts, measure=name
        )
        for name in plan.measures
    ]


def vector_source(name):
    choice = plan.vectors[name]
    if choice.encoder:
        return plan.model_folder(choice.encoder)
    if choice.path or choice.url:
        return choice.path or results.download(file=choice.download_name)
    if name.startswith("svd_"):
        return results.vectors(context=name.removeprefix("svd_"))
    return results.package(package=name) if name in PACKAGES else results.nltk_data()


def vector_member(wildcards):
    name = wildcards.vectors
    return "word2vec_sample/pruned.word2vec.txt" if name == "word2vec_sample" else plan.vectors[name].member


def classifier_features(wildcards):
    if wildcards.source == MEASURES:
        # Not `blend`, whose weights were fitted with labels.
        return {"scores": results.scores.each(measure=space_measures)}
    return {"vectors": results.chosen_vectors(vectors=wildcards.source)}


def example_files():
    entries = list(enumerate(study.discovery.examples))
    return named(
        "files", {f"{key}{at}": getattr(each, key) or [] for at, each in entries for key in ("path", "gold")}
    )


def benchmark_files():
    return {
        f"{role}.{each.name}": getattr(each, role) or []
        for each in study.discovery.benchmarks
        for role in ("terms", "gold", "candidates")
    }


def curves(wildcards):
    """The paper draws errors by window at level 1, and by round at level 4."""
    names = list(plan.classes)
    drawn_at = {
        "window": "level1" if "level1" in names else names[0],
        "round": "level4" if "level4" in names else names[-1],
    }
    return [curve for curve, name in drawn_at.items() if name == wildcards.classes]


def checksummed_files(wildcards):
    files = [*plan.corpus_files, *own_files(study)]
    files += [
        file
        for name in every_dataset
        if name not in WORDNET_DATASETS
        for file in pair_files(name).values()
        if file
    ]
    files += [results.sample() for source in study.corpus if source.path == SAMPLE]
    code = [choice.path for choice in (*study.measures, *study.contexts, *study.weightings) if choice.path]
    code += [path for path in study.patterns if str(path) != BUILT_IN]
    code += [study.language_folder] if study.language_folder else []
    return [*dict.fromkeys(files), *(local(str(path)) for path in code)]


acquisition_figures = ["type_error", "error_by_window", "error_by_round", "morphology"]
if uses_wordnet_classes:
    acquisition_figures.append("class_tree")
tests_added_nouns = "supersenses" in plan.classes and not study.wordnet


def page_parts():
    """The tables and figures that the report shows."""
    tables, figures, others = [], [], {}
    if plan.datasets:
        tables += ["best", "errors", "measures", "table1", "datasets", "table2", "table2_ap_at_all", "table3"]
        figures += [f"precision_recall_{name}" for name in plan.datasets]
    if plan.graded:
        tables.append("graded")
    if trains:
        tables += ["table4", "table5", "memorisation", "cross"]
        figures += ["memorisation", "cross_dataset"]
    if plan.language.patterns:
        tables += ["hypernyms", "taxonomy", *["hypernym_discovery"] * bool(study.discovery.benchmarks)]
        others["answers"] = results.data("hypernyms")
    if searchers:
        tables.append("discovery")
    if study.suite:
        tables.append("suite")
    if plan.classes:
        tables += ["type_error", "morphology", "confusions"]
        figures += acquisition_figures
    if tests_added_nouns:
        tables.append("added_nouns")
    return results.tables(*tables) | results.figures(*figures) | others
