PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint benchmarks

demo: .venv/installed
	$(BIN)/toolkit build-warehouse --demo
	@echo "For those, first put toolkit on your PATH: source $(BIN)/activate"

test: .venv/installed
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfluff lint --processes 0 sql

# DATA is a folder with statsbomb/ and tracking/ in it.
benchmarks: .venv/installed
	$(BIN)/python benchmarks/run_all.py "$(DATA)"

.venv/installed: pyproject.toml constraints.txt
	@echo "Installing into .venv, which takes about a minute."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@
