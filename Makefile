PYTHON ?= python3
BIN := .venv/bin
SYNC := $(BIN)/uv sync --quiet --frozen --inexact
# On a scratch data folder, so that a check never touches the site's own.
ADMIN := PYTHONPATH=. $(BIN)/django-admin
SCRATCH := --settings tests.settings
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
FRENCH := config/locale/fr/LC_MESSAGES/django
TEMPLATES = $(shell find templates -name '*.html')
BENCH ?= $(patsubst tests/benchmarks/bench_%.py,%,$(wildcard tests/benchmarks/bench_*.py))

# Tests start the site many times, and compiling its libraries is most of each start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test test-quick test-deployment check-browsers lint format
.PHONY: extract-messages messages bench screenshots

run: .venv/.runtime
	@$(BIN)/python manage.py serve --demo $(ARGS)

install: .venv/.development

test: install
	$(PYTEST) $(ARGS)

# Leaves out the tests that need a browser, start a server or take seconds.
test-quick: install
	$(PYTEST) --ignore tests/browser -m "not deployment and not slow" $(ARGS)

# .ci/run installs what these two need.
test-deployment: install
	.ci/with-postgres $(PYTEST) -m "deployment or database" $(ARGS)

check-browsers:
	cd .ci/browsers && npm ci --silent --ignore-scripts && node check.js

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	@$(BIN)/djade --check --target-version 5.2 $(TEMPLATES)
	$(BIN)/lint-imports
	$(ADMIN) makemigrations --check --dry-run $(SCRATCH)
	$(BIN)/mypy

format: install
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet
	@$(BIN)/djade --target-version 5.2 $(TEMPLATES) || true

# These two need gettext. Running the site does not, since the compiled file is committed.
extract-messages: install
	$(ADMIN) makemessages --locale fr --no-location --no-wrap --no-obsolete --ignore tests $(SCRATCH)
	@sed -i.old '/^"POT-Creation-Date/d' $(FRENCH).po && rm $(FRENCH).po.old

messages:
	msgfmt --check --output-file $(FRENCH).mo $(FRENCH).po

bench: install
	@for name in $(BENCH); do $(BIN)/python -m tests.benchmarks.bench_$$name || exit; done

screenshots: install
	$(BIN)/python -m tests.browser.readme_pictures

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.runtime: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC) --no-dev
	@touch $@

.venv/.development: pyproject.toml uv.lock | $(BIN)/uv
	$(SYNC) --all-extras
	@touch $@
