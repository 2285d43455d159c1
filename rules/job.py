"""The script of every rule. It calls the function that the rule's `code` names."""

import importlib.util
import sys
from pathlib import Path

# The package that the rule's digest is of, whatever the job's environment has installed.
rules = Path(__file__).parent
for package in (rules.parent / "workflow/kindof", rules.parent.parent):  # in a checkout, or in a wheel
    if (package / "pipeline/job.py").exists():
        spec = importlib.util.spec_from_file_location("kindof", package / "__init__.py")
        sys.modules["kindof"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["kindof"])
        break

importlib.import_module("kindof.pipeline.job").run(snakemake)  # noqa: F821
