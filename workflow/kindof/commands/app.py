"""The `kindof` command. What a command needs is imported when it runs, so that --help answers at once."""

import gc
import signal
import sys
import textwrap
from collections.abc import Iterable

from typer import Typer

from kindof.commands import asking, finding, interchange, judging, running
from kindof.errors import InputError
from kindof.registry import COUNTS, STANDARD_CONTEXTS, built_in_files


def _listing(title: str, names: Iterable[str]) -> str:
    return "\b\n" + textwrap.fill(f"{title}: {', '.join(names)}", 78, subsequent_indent="  ")


app = Typer(
    help='Find "is a kind of" relations in a corpus.',
    epilog="\n\n".join(
        [
            _listing("Measures", built_in_files("measure")),
            _listing("Contexts", [*STANDARD_CONTEXTS, "or winK and winKd for any K"]),
            _listing("Weightings", [COUNTS, *built_in_files("weighting")]),
        ]
    ),
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(running.init)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(running.run)
app.command()(asking.score)
app.command()(finding.terms)
app.command("hypernyms", help="What a term is a kind of.")(finding.search("hypernyms"))
app.command("hyponyms", help="The kinds of a term.")(finding.search("hyponyms"))
app.command()(finding.taxonomy)
app.command()(asking.explain)
app.command()(asking.classify)
app.command()(judging.errors)
app.command()(judging.compare)
app.command("import")(interchange.import_space)
app.add_typer(interchange.export, name="export")


def main() -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` is no fault
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    gc.set_threshold(500_000)  # imports make many objects, and little garbage
    try:
        app()
    except (InputError, OSError) as error:
        sys.exit(f"kindof: {error}")
    finally:
        gc.freeze()  # which spares the exit a walk over all that was imported
