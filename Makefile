PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test bench screenshots

run: $(VENV)/.playground
	@if [ -f .env ] || [ -n "$$DISCORD_TOKEN" ]; then exec $(BIN)/alien-attack; \
	else exec $(BIN)/alien-attack playground; fi

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.browser.screenshots

# One marker file per extra, so that pip runs again only when the dependencies change.
$(VENV)/.playground $(VENV)/.dev: $(VENV)/.%: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
