PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run lan test lint constraints

run: .venv/runtime
	@$(BIN)/gofish $(ARGS)

lan: .venv/runtime
	@$(BIN)/gofish --lan $(ARGS)

test: .venv/dev
	$(BIN)/pytest $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins whatever the virtual environment holds.
constraints: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv"
	@$(INSTALL) .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/runtime
