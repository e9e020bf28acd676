PYTHON ?= python3
BIN := .venv/bin
# Plain `pip install torch` brings gigabytes of CUDA on Linux. This page has the CPU build.
export PIP_FIND_LINKS ?= https://download.pytorch.org/whl/cpu/torch/

.PHONY: install run test lint eval guards-in-fp32 docs train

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
	.ci/install-postgres
	.ci/install-shopify-schema
	$(BIN)/pytest

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

eval: install
	$(BIN)/nova-assistant eval
	$(BIN)/nova-assistant eval-orders
	$(BIN)/nova-assistant check knowledge_base

# A GPU gets fp32. On a CPU the default is int8, which test and eval cover.
guards-in-fp32: install
	$(BIN)/pytest --precision=fp32 -p no:cacheprovider tests/guards tests/chat/test_turn.py tests/desk/test_handoff.py
	NOVA_PRECISION=fp32 $(BIN)/nova-assistant eval evals/planted_shop/cases.jsonl evals/novamarket/routing.jsonl --reports reports/fp32

docs: install
	$(BIN)/python -m app.settings.reference >docs/settings.md

# A process for each step. In the heap that one leaves behind, the next would run at half the speed.
STEPS ?= embedder encoder classifiers judge matcher calibration verifier
train: install
	for step in $(STEPS); do $(BIN)/python -m training $$step $(if $(PEOPLE),--people $(PEOPLE)) || exit; done
