# Each target sets up what it needs in its own virtual environment.
PYTHON ?= python3
BIN = $(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test test-full test-lowest lint clean

demo: .venv-demo/.installed
	.venv-demo/$(BIN)/mafiazoo eval --ruleset finnish --agents reference,heuristic,confessor --deals 105 --seed 1 --out runs/demo

test: .venv-test/.installed
	.venv-test/$(BIN)/python -m pytest -q -n auto -m "not full"

# Two workers, since each takes 2 GB of memory.
test-full: .venv-test-full/.installed chromium
	.venv-test-full/$(BIN)/python -m pytest -q -n 2 --dist loadgroup -m full

# The default tests on the lowest version of each dependency that pyproject.toml admits.
test-lowest: .venv-lowest/.installed
	.venv-lowest/$(BIN)/python -m pytest -q -n auto -m "not full" $(TESTS)

lint: .venv-test-full/.installed
	.venv-test-full/$(BIN)/ruff check .
	.venv-test-full/$(BIN)/ruff format --check .
	.venv-test-full/$(BIN)/pyright --pythonpath .venv-test-full/$(BIN)/python

clean:
	rm -rf .venv-demo .venv-test .venv-test-full .venv-lowest .cache build *.egg-info

.venv-test/.installed: EXTRAS = [test]
.venv-test-full/.installed: EXTRAS = [test-full,lint]
# Pinned and installed first, or a trainer would choose its own build of several GB.
.venv-test-full/.installed: FIRST = torch==2.13.0

.venv-lowest/lowest.txt: pyproject.toml
	mkdir -p $(@D)
	$(PYTHON) tests/lowest_versions.py > $@
.venv-lowest/.installed: .venv-lowest/lowest.txt
.venv-lowest/.installed: EXTRAS = [test]
.venv-lowest/.installed: LIMITS = -c .venv-lowest/lowest.txt

.venv-%/.installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15) and "mafiazoo needs Python 3.11 to 3.14; try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(@D)
	$(if $(FIRST),$(@D)/$(BIN)/python -m pip install -q --no-compile $(FIRST))
	$(@D)/$(BIN)/python -m pip install -q --no-compile $(LIMITS) -e ".$(EXTRAS)"
	@touch $@

.PHONY: chromium
chromium:
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null \
	|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core; } \
	|| { echo "make test-full needs Chromium on PATH; install it with your package manager" >&2; exit 1; }
