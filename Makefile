# Each target sets up what it needs in .venv, so a new machine needs only Python 3.11+ and make.
PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
# The tests start hundreds of processes, and none should have to compile the source again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist loadgroup -q

.PHONY: demo table test test-slow lint docs client bench
.PRECIOUS: .venv/with-%

demo: .venv/with-core
	$(BIN)/python examples/bot_vs_bot.py

table: .venv/with-table
	cd examples && ../$(BIN)/python -m web_table --port $(PORT)

test: .venv/with-test
	$(PYTEST) -m "not slow"

test-slow: .venv/with-test
	$(PYTEST) -m slow

lint: .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

docs: .venv/with-docs
	PATH="$(CURDIR)/$(BIN):$$PATH" mkdocs build --strict

client: .venv/with-test
	$(BIN)/python tests/json/typescript/check.py

bench: .venv/with-test
	$(BIN)/python tools/bench.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/with-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".$(if $(filter core,$*),,[$*])"
	touch $@
