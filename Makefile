PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: run lan test lint soak mutants bench constraints

run: .venv/runtime
	@$(BIN)/gofish $(ARGS)

lan: .venv/runtime
	@$(BIN)/gofish --lan $(ARGS)

test: .venv/dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

lint: .venv/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

soak: .venv/dev
	$(BIN)/python -m tests.sim.soak

mutants: .venv/dev
	$(BIN)/python -m tests.mutants

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed $(addprefix --tools=,$(wildcard ../shared/tools)) $(ARGS)

# Pins whatever the virtual environment holds.
constraints: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing into .venv"
	@$(INSTALL) .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/runtime
