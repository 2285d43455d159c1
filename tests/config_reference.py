"""docs/config.md, from the study's schema: `python tests/config_reference.py > docs/config.md`."""

import yaml
from pydantic_core import to_jsonable_python

from kindof.pipeline.study import Study, section_in
from stages import ROOT

OPENING = """# Config

A study's keys. An unknown key is an error. Lists replace those of `config.yaml`. A list of one entry may be
just that entry, and an entry that needs only its `name` may be just that name. Relative paths start from
the folder in which you run.
"""


def shown(default):
    if isinstance(default, list):
        default = [getattr(entry, "name", entry) for entry in default]
    text = yaml.safe_dump(to_jsonable_python(default), default_flow_style=True, width=999)
    return "" if default is None else f"`{text.splitlines()[0]}`"


def reference(section=Study, key=""):
    given = {} if key else yaml.safe_load((ROOT / "config.yaml").read_text())
    lines = [f"## `{key}`\n" if key else OPENING, "| Key | Default | Meaning |", "|---|---|---|"]
    inner = []
    for name, field in section.model_fields.items():
        nested = section_in(field.annotation)
        default = (
            "required" if field.is_required() and name not in given else shown(given.get(name, field.default))
        )
        lines.append(
            f"| `{name}` | {'below' if nested is field.annotation else default} | "
            f"{' '.join(field.description.split())} |"
        )
        inner += [reference(nested, f"{key}.{name}".lstrip("."))] if nested else []
    return "\n".join([*lines, "", *inner])


if __name__ == "__main__":
    print(reference(), end="")
