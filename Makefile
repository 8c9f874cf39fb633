# Each target creates .venv and installs what it needs. Pass options in ARGS: make audit ARGS="--effort standard"
PYTHON ?= python3
BIN := .venv/bin

.PHONY: audit test lint benchmark reference picture

# Quick effort, so that a first run finishes, compilation included, within a few minutes.
audit: .venv/installed
	$(BIN)/lemmacheck run --effort quick $(ARGS)

# Test durations vary widely, so an idle worker takes tests from the other's queue.
test: .venv/installed-test
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

benchmark: .venv/installed-benchmark
	$(BIN)/python -m benchmarks $(ARGS)

# The committed report. The result cache for --resume is not part of it.
reference: .venv/installed
	$(BIN)/lemmacheck run --effort standard --out reports $(ARGS); status=$$?; rm -rf reports/.lemmacheck-resume; exit $$status

# The README's screenshot of that report. It needs Chromium or Chrome on PATH.
REPORT ?= reports/report.html
picture: .venv/installed-test
	$(BIN)/python docs/picture.py $(REPORT) docs/report.png

lint: .venv/installed-test .venv/installed-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv

# Compiling every library to bytecode takes longer than installing it, and most of it is never imported.
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --no-compile --editable

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/installed-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	touch $@ .venv/installed
