# The names that all rules share.

from kindof.pipeline.plan import one_of
from kindof.pipeline.recipes import Hint

plan, scoring, learning = session.plan, session.scoring, session.learning
acquiring, reporting = session.acquiring, session.reporting
study, costs, out, log_of = plan.study, plan.costs, plan.out, plan.log

ENV = Path(workflow.basedir, "envs", "kindof.yaml")
STANZA_ENV = Path(workflow.basedir, "envs", "stanza.yaml")

# Snakemake re-runs a job whose command has changed, so the command must not say where Python is.
shell.prefix('run_recipe() {{ {session.launcher} "$@"; }}; ')
RUN = "run_recipe {input.recipe:q} {log:q} {output:q}"


def call(function, more=None, **arguments):
    """A job's inputs: its recipe, and the files among its arguments."""
    return unpack(plan.call(function, more, **arguments))
