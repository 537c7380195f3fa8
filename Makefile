PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

.PHONY: install quickstart test

install: .venv/installed

quickstart: install
	$(BIN)/tipo quickstart $(ARGS)

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	OMP_NUM_THREADS=1 $(BIN)/pytest -m 'not adb' --numprocesses auto --maxprocesses 4 --dist worksteal
	$(BIN)/pytest -m adb

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --editable ".[dev]"
	touch $@
