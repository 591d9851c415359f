PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo docs test lint wheel-check

demo: .venv/installed
	$(BIN)/mathkg build sample -o graph
	$(BIN)/mathkg query graph implies "extensive category" topos

docs: .venv/installed
	$(BIN)/python docs/commands.py > docs/commands.md

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

# Installs the wheel alone, far from the checkout, and uses it there.
wheel-check: .venv/installed-dev
	PYTHON=$(BIN)/python bash .ci/check-wheel

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/installed
