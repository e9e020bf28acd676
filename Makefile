PYTHON ?= python3
BIN := .venv/bin
# Plain `pip install torch` brings gigabytes of CUDA on Linux. This page has the CPU build.
export PIP_FIND_LINKS ?= https://download.pytorch.org/whl/cpu/torch/

.PHONY: install run test lint eval train

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@

run: install
	$(BIN)/nova-assistant serve

test: install
	.ci/install-browser
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

eval: install
	$(BIN)/nova-assistant eval

train: install
	$(BIN)/python -m training
