PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4

# The tests start hundreds of processes, and each would compile the whole project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow fuzz faults bench lint requirements emblems

run: .venv/requirements.txt
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: .venv/requirements-dev.txt
	$(PYTEST) -m "not slow" $(ARGS)

# The browser, other real processes, and the sweeps over every route.
test-slow: .venv/requirements-dev.txt
	$(PYTEST) -m slow $(ARGS)

# In one process: Schemathesis gives every route the same test id, and xdist would run only one.
fuzz: .venv/requirements-dev.txt
	$(BIN)/pytest tests/fuzz $(ARGS)

# Kills real processes, so it takes minutes. Needs PostgreSQL, Redis and Chromium installed.
faults: .venv/requirements-dev.txt
	$(BIN)/pytest tests/faults $(ARGS)

# The second half needs PostgreSQL and Redis installed. See docs/performance.md.
bench: .venv/requirements-dev.txt
	$(BIN)/python -m benchmarks $(ARGS)
	FSYNC=on .ci/with-servers $(BIN)/python -m benchmarks $(ARGS)

lint: .venv/requirements-dev.txt
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py check --settings=tests.settings
	$(BIN)/python manage.py makemigrations --check --dry-run --settings=tests.settings

# Pins the dependencies in pyproject.toml. Needs uv.
COMPILE := uv pip compile pyproject.toml --quiet --universal --no-header --no-annotate
requirements:
	$(COMPILE) --output-file requirements.txt $(ARGS)
	$(COMPILE) --output-file requirements-dev.txt --extra dev --constraint requirements.txt $(ARGS)

# Copies the emblems that the tables and templates name into static/emblems. Needs npm.
emblems: .venv/requirements-dev.txt
	npm install --prefix .venv/icons --no-save --ignore-scripts @iconify-json/game-icons@1.2.4
	$(BIN)/python -m tools.emblems .venv/icons/node_modules/@iconify-json/game-icons/icons.json

# The copy inside .venv records which list was last installed.
.venv/%.txt: %.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	cp $< $@
