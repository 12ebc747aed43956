PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint install wheel lock

run: install  ## Serve the game. For example: make run ARGS="--port 9000"
	$(BIN)/python manage.py serve $(ARGS)

test: install lint
	$(BIN)/pytest --numprocesses 2 --dist loadscope $(ARGS)

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	FREECELL_DATA_DIR=.mypy_cache/data $(BIN)/mypy
	$(BIN)/lint-imports
	@if command -v npm >/dev/null || [ -n "$$CI" ]; then $(MAKE) -s node_modules && npm run -s lint; \
	else echo "Skipping eslint and tsc: install Node.js 20 or later to run them."; fi

install: .venv/installed

.venv/installed: requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --requirement requirements.txt
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

wheel: install
	$(BIN)/uv build --wheel

lock:  ## Pin pyproject.toml's dependencies again.
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate \
		--custom-compile-command "make lock" pyproject.toml --output-file requirements.txt
