PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
IS_SUPPORTED := -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON_PROBLEM = $(shell $(PYTHON) $(IS_SUPPORTED) 2>/dev/null || $(PYTHON) --version 2>&1 | grep '^Python' || echo missing)
# pip doesn't run in a virtual environment that is half made, has been moved, or has lost its Python.
VENV_WORKS := $(shell { $(BIN)/python $(IS_SUPPORTED) && $(BIN)/pip --version; } 2>/dev/null)

.PHONY: run lan test lint soak coverage mutants bench weights constraints new-venv

run: .venv/runtime
	@$(BIN)/gofish $(ARGS)

lan: .venv/runtime
	@$(BIN)/gofish --lan $(ARGS)

# Many tests wait for a server or a timeout, so three keep two cores busy.
test: .venv/dev
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: .venv/dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

soak: .venv/dev
	$(BIN)/python -m tests.sim.soak

# The branches of the core that the simulator never reaches.
coverage: .venv/dev
	$(BIN)/coverage run -m tests.sim.soak --jobs 1 --swarms 1500 --runs 50 --games 500
	$(BIN)/coverage report

mutants: .venv/dev
	$(BIN)/python -m tests.mutants

bench: .venv/dev
	$(BIN)/python -m benchmarks.speed $(ARGS)

# Trains the hard bot's networks again. See docs/tuning.md.
WEIGHTS := game/bots/weights
TRAIN = OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tuning train $(1) --seed 0 --out $(WEIGHTS)/$(1).json
weights: .venv/dev
	$(call TRAIN,two_players) --batches 2500
	$(call TRAIN,more_players) --batches 4000
	$(call TRAIN,no_lucky_draw) --batches 1000 --more-medium 0.3 --start $(WEIGHTS)/two_players.json
	$(call TRAIN,first_out) --batches 1500 --more-medium 0.3 --start $(WEIGHTS)/more_players.json
	$(call TRAIN,turn_to_asked) --batches 1200 --more-medium 0.3
	$(call TRAIN,no_pond) --batches 800 --start $(WEIGHTS)/more_players.json

# Pins whatever the virtual environment holds.
constraints: .venv/dev
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund

.venv/pyvenv.cfg: $(if $(VENV_WORKS),,new-venv)
	$(if $(PYTHON_PROBLEM),$(error Go Fish needs Python 3.11 or later, and $(PYTHON) is $(PYTHON_PROBLEM). \
		Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12))
	rm -rf .venv
	$(PYTHON) -m venv .venv

.venv/runtime: pyproject.toml constraints.txt .venv/pyvenv.cfg
	@echo "Installing into .venv"
	@$(INSTALL) .
	@touch $@

.venv/dev: pyproject.toml constraints.txt .venv/pyvenv.cfg
	$(INSTALL) '.[dev]'
	@touch $@ .venv/runtime
