PYTHON ?= python3
SEED ?= 1
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
HEADERS := $(shell find engine -name '*.pxd')
KERNEL := $(HEADERS) $(HEADERS:.pxd=.py)
SITE_SOURCES := $(shell find engine/cardproof web -type f -not -name '*.so' -print \
  -o \( -name __pycache__ -o -name node_modules -o -name generated \) -prune)
PORT ?= 8000
HAS_NODE := $(shell node -e 'const [major, minor] = process.versions.node.split(".").map(Number); \
  if (major > 20 || (major == 20 && minor >= 19)) console.log("yes")' 2>/dev/null)
NO_NODE := the web app needs Node.js 20.19 or later

.PHONY: solve verify lint test prove headers soak mutants second-opinion bench train clean
.PHONY: site web lint-web has-node

solve: .venv/.kernel ## Solve one deal: make solve SEED=1 ARGS="--rules pysol"
	@$(BIN)/canfield-solve --seed $(SEED) $(ARGS)

web: build/site/index.html ## Serve the web app on this machine: make web PORT=8080
	$(BIN)/python -u -m http.server $(PORT) --bind 127.0.0.1 --directory build/site

site build/site/index.html: web/node_modules/.installed .venv/.zig $(SITE_SOURCES) ## Build the web app
	$(BIN)/python -m web.building
	cd web && npm run --silent build

lint-web: site
	cd web && npm run --silent lint

has-node:
	@$(if $(HAS_NODE),true,$(error $(NO_NODE)))

verify: lint $(if $(HAS_NODE),lint-web) ## Everything that CI runs
	$(if $(HAS_NODE),,@echo "The web app is neither built nor tested here: $(NO_NODE).")
	$(BIN)/pytest -q -n auto -rs $(if $(HAS_NODE),,--ignore tests/web)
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
	rm -rf .venv build dist web/node_modules web/src/generated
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

# Zig is there only for its clang, which compiles the kernel to WebAssembly.
.venv/.zig: .venv/.installed
	$(INSTALL) ziglang
	touch $@

web/node_modules/.installed: web/package-lock.json | has-node
	cd web && npm ci --silent --no-audit --no-fund
	touch $@

# A stale binary would shadow the edited source, so the old ones go first.
.venv/.kernel: setup.py $(KERNEL) | .venv/.installed
	@if [ ! -e $@ ] || [ -n "$$(find $^ -newer $@)" ]; then \
	  find engine -name '*.so' -delete && $(BIN)/python setup.py --quiet build_ext --inplace; \
	fi
	@touch $@
