PYTHON ?= python3
SEED ?= 1
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
HEADERS := $(shell find engine -name '*.pxd')
KERNEL := $(HEADERS) $(HEADERS:.pxd=.py)

.PHONY: solve verify lint test prove headers soak mutants second-opinion bench train clean

solve: .venv/.kernel ## Solve one deal: make solve SEED=1 ARGS="--rules pysol"
	@$(BIN)/canfield-solve --seed $(SEED) $(ARGS)

verify: lint ## Everything that CI runs
	$(BIN)/pytest -q -n auto
	$(BIN)/cardproof-prove

lint: .venv/.dev .venv/.kernel
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-logo

test: .venv/.dev .venv/.kernel ## The quick loop
	$(BIN)/pytest -q -n auto -m "not slow" $(ARGS)

prove: .venv/.kernel
	$(BIN)/cardproof-prove $(ARGS)

headers: | .venv/.installed ## Write the .pxd files of the checkers' proved code
	$(BIN)/python -m cardproof_proofs.reading.headers

soak: .venv/.dev .venv/.kernel ## The property tests, deep and unseeded
	HYPOTHESIS_PROFILE=soak $(BIN)/pytest -q -n auto -m "hypothesis or soak" $(ARGS)

mutants: .venv/.dev .venv/.kernel ## Plant rule bugs and see what catches each
	$(BIN)/python -m cardproof_proofs.mutants $(ARGS)

second-opinion: .venv/.dev ## Have cvc5 check the proofs' queries
	$(BIN)/python -m cardproof_proofs.running.second_opinion $(ARGS)

bench: .venv/.kernel ## make bench ARGS="--seeds 1-300 --rules solvitaire --solvitaire PATH"
	$(BIN)/python -m benchmarks.solver $(ARGS)

train: .venv/.kernel ## Train the fair player's networks again, to the same bytes
	$(BIN)/python -m cardproof.player.training $(ARGS)

clean:
	rm -rf .venv build dist
	find engine -name '*.so' -delete

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	find engine -name '*.so' -delete
	$(INSTALL) --no-compile 'setuptools>=77' -e .
	touch .venv/.kernel $@

.venv/.dev: .venv/.installed
	$(INSTALL) $$($(BIN)/python -c 'import tomllib; \
	  extras = tomllib.load(open("pyproject.toml", "rb"))["project"]["optional-dependencies"]; \
	  print(*(r.replace(" ", "") for e in extras.values() for r in e if "cardproof" not in r))')
	touch $@

# A stale binary would shadow the edited source, so the old ones go first.
.venv/.kernel: setup.py $(KERNEL) | .venv/.installed
	@if [ ! -e $@ ] || [ -n "$$(find $^ -newer $@)" ]; then \
	  find engine -name '*.so' -delete && $(BIN)/python setup.py --quiet build_ext --inplace; \
	fi
	@touch $@
