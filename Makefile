PYTHON ?= python3
INSTALL = .venv/bin/pip install --no-compile --disable-pip-version-check --quiet -c constraints.txt
# On every core, unlike pip. Some libraries ship files that do not compile.
COMPILE = @.venv/bin/python -m compileall -qq -j0 .venv/lib workflow 2>/dev/null || true

.PHONY: run test lint

run: .venv/has-kindof
	.venv/bin/kindof run

test: .venv/has-dev
	.venv/bin/pytest -n 2

lint: .venv/has-dev
	.venv/bin/ruff check
	.venv/bin/ruff format --check
	.venv/bin/mypy
	.venv/bin/snakefmt --check Snakefile rules
	.venv/bin/snakemake --lint

.venv/bin/pip:
	$(PYTHON) -m venv .venv

.venv/has-kindof: pyproject.toml constraints.txt | .venv/bin/pip
	@echo "Installing kindof into .venv"
	$(INSTALL) -e .
	$(COMPILE)
	touch $@

.venv/has-dev: pyproject.toml constraints.txt | .venv/bin/pip
	$(INSTALL) -e ".[dev]"
	$(COMPILE)
	touch $@ .venv/has-kindof
