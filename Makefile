PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run setup test test-installed bench screenshots

run: $(VENV)/.playground
	@if [ -f .env ] || [ -n "$$DISCORD_TOKEN" ]; then exec $(BIN)/alien-attack; \
	else exec $(BIN)/alien-attack playground; fi

setup: $(VENV)/.playground
	@$(BIN)/alien-attack setup

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --dist worksteal

# The real-process tests again, on copies installed from a wheel and from the last commit.
test-installed: $(VENV)/.dev
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	$(BIN)/pip wheel --quiet --no-deps --wheel-dir "$$scratch" .; \
	for source in "file://$$(ls "$$scratch"/*.whl)" "git+file://localhost$(CURDIR)"; do \
		$(PYTHON) -m venv --clear "$$scratch/env"; \
		"$$scratch/env/bin/pip" install --quiet "alien-attack-bot[playground] @ $$source"; \
		(cd "$$scratch" && env/bin/alien-attack demo | tail -n 4); \
		BOT_PYTHON="$$scratch/env/bin/python" $(BIN)/pytest -q -n auto tests/process; \
	done

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench

screenshots: $(VENV)/.dev
	$(BIN)/python -m tests.browser.screenshots

# One marker file per extra, so that pip runs again only when the dependencies change.
$(VENV)/.playground $(VENV)/.dev: $(VENV)/.%: pyproject.toml
	@$(PYTHON) -c "import bot" # stops a Python that is too old, before it makes the environment
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
