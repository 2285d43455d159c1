"""`--logger kindof`: a bar for each stage and the time that is left, in place of Snakemake's bookkeeping.

Snakemake imports every plugin whenever it starts, so the display itself is in `kindof.pipeline.progress`.
"""

import logging
import sys
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent


def _is_news(record: logging.LogRecord) -> bool:
    return record.levelno > logging.INFO or "user request" in record.getMessage()


class LogHandler(LogHandlerBase):
    """Until a study sets `stages`, and wherever the output is no terminal, the lines are the usual ones."""

    stages: Any = None
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    @property
    def writes_to_stream(self) -> bool:
        return sys.stderr.isatty() and not self.common_settings.dryrun and not self.common_settings.verbose

    def emit(self, record: logging.LogRecord) -> None:
        if not self.writes_to_stream:
            return
        event = getattr(record, "event", None)
        if self.stages and event == LogEvent.JOB_STARTED:
            self.stages.started(record.jobs)  # type: ignore[attr-defined]
        elif self.stages and event == LogEvent.JOB_FINISHED:
            self.stages.finished(record.job_id)  # type: ignore[attr-defined]
        elif (not self.stages or _is_news(record)) and (text := self.format(record)) not in ("", "None"):
            print(text, file=sys.stderr)

    def close(self) -> None:
        if self.stages:
            self.stages.stop()
        super().close()
