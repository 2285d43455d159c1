"""Reading a study's YAML outside Snakemake."""

from pathlib import Path
from typing import Any

import yaml

from kindof.errors import InputError


def read_study_file(path: Path) -> dict[str, Any]:
    try:
        keys = yaml.safe_load(path.read_bytes()) or {}
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except yaml.YAMLError as error:
        raise InputError(f"{path}: not valid YAML: {' '.join(str(error).split())}") from error
    if not isinstance(keys, dict):
        raise InputError(f"{path}: a study is a mapping of keys to values")
    return keys
