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

# The invented orders go only with the demo's documents, and never in place of an order system.
run: install
	$(if $(NOVA_ORDERS)$(NOVA_KB)$(shell grep -Esi '^(export +)?NOVA_(ORDERS|KB) *=' .env),,NOVA_ORDERS=demo) $(BIN)/nova-assistant serve

test: install
	.ci/install-browser
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

eval: install
	$(BIN)/nova-assistant eval
	$(BIN)/nova-assistant eval-orders

train: install
	$(BIN)/python -m training
