# Every target sets up what it needs in .venv and build/. docs/guides/development.md describes them.

PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

PIP := $(BIN)/python -m pip install --quiet
JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE := $(BIN)/cmake -G Ninja --log-level=WARNING -DPython_EXECUTABLE=$(BIN)/python
CPP_FILES := $(shell find core sim bindings benches tests -name '*.cpp' -o -name '*.hpp')
# clang-tidy takes a folder at a time, as most of its time goes on headers. These are in no folder's unity file.
ALONE := $(filter %_avx2.cpp %_avx512.cpp tests/packaging/%.cpp,$(CPP_FILES))

TOOLS := $(CURDIR)/build/tools
EMSCRIPTEN := PATH=$(PATH):$(TOOLS)/emscripten/bin:$(TOOLS)/site/bin EM_BINARYEN_ROOT=$(TOOLS)/site
NEWEST_PYTHON := 3.15
# cibuildwheel.toml has the same tests.
PLATFORM_TESTS := tests/compatibility/test_games.py tests/python/test_cli.py tests/python/systems/dba/test_results.py tests/python/sealed

.PHONY: site test-site wheel test-newest test-arm test-windows
.PHONY: run install test test-cpp test-python golden lint format bench notebooks renew-notebooks clean

run: install
	$(BIN)/aleator odds alliance --trials 10000000

# Editable, so that Python changes need no new build. C++ changes are rebuilt in build/python.
install: .venv/native.stamp
	@echo "Building Aleator. The first build takes a few minutes."
	@$(PIP) --no-build-isolation --config-settings=build-dir=build/python --editable '.[web]'
	@$(BIN)/python cmake/write_stubs.py
	@$(BIN)/python -m compileall -q bindings/aleator

test: test-cpp test-python

test-cpp: build/tests/build.ninja
	$(BIN)/cmake --build build/tests
	build/tests/tests/aleator-tests --gtest_brief=1

test-python: install .venv/test.stamp
	$(BIN)/pytest --numprocesses=auto --dist=worksteal

# Emscripten's own Binaryen is too old to optimise what it compiles.
site: install
	@sh cmake/conda-install.sh $(TOOLS)/emscripten emscripten=4.0.9
	@sh cmake/conda-install.sh $(TOOLS)/site binaryen=121 esbuild 'libboost-headers>=1.88'
	$(EMSCRIPTEN) emcmake $(CONFIGURE) -B build/wasm -DCMAKE_INCLUDE_PATH=$(TOOLS)/site/include
	$(EMSCRIPTEN) $(BIN)/cmake --build build/wasm
	$(EMSCRIPTEN) $(BIN)/python bindings/site/build.py build/wasm/bindings/site build/site/index.html

# Without threads, clang-tidy takes a constexpr variable template for one that is set at run time.
test-site: site .venv/test.stamp .venv/lint.stamp
	$(BIN)/clang-tidy --quiet -p build/wasm --checks=-bugprone-dynamic-static-initializers \
		$$($(EMSCRIPTEN) em++ --cflags -fwasm-exceptions | sed 's/[^ ]\+/--extra-arg=&/g') bindings/site/core.cpp
	$(BIN)/pytest --numprocesses=auto --dist=worksteal tests/site

wheel: .venv/wheels.stamp
	sh cmake/build-wheel.sh $(BIN)/python dist

test-newest: .venv/wheels.stamp
	@sh cmake/conda-install.sh $(TOOLS)/python python=$(NEWEST_PYTHON) pip
	rm -rf build/newest
	$(TOOLS)/python/bin/python -m venv build/newest
	sh cmake/build-wheel.sh build/newest/bin/python build/newest
	build/newest/bin/pip install --quiet --group test "$$(echo build/newest/*.whl)[web]"
	PATH=$(CURDIR)/build/newest/bin:$$PATH pytest --numprocesses=auto --dist=worksteal --ignore=tests/packaging

test-arm test-windows: test-%: .venv/native.stamp
	bash tests/platforms/cross.sh $* $(PLATFORM_TESTS)

golden: install .venv/test.stamp
	$(BIN)/pytest --rewrite-golden -k golden

lint: build/lint/build.ninja .venv/lint.stamp install
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python cmake/check_layers.py
	@$(BIN)/clang-format --dry-run --Werror $(CPP_FILES)
	$(BIN)/cmake --build build/lint --target rebuild_cache
	@{ find build/lint -name 'unity_*.cxx' ! -path '*dba-64*' | sort; printf '%s\n' $(ALONE); } | xargs -n 1 -P $(JOBS) $(BIN)/clang-tidy --quiet -p build/lint --extra-arg=-I$(CURDIR)/tests/packaging/tiny

format: .venv/lint.stamp
	$(BIN)/ruff check --select I --fix --quiet .
	$(BIN)/ruff format .
	@$(BIN)/clang-format -i $(CPP_FILES)

bench: site build/bench/build.ninja .venv/peers.stamp .venv/test.stamp
	$(BIN)/cmake --build build/bench
	$(BIN)/python benches/side_by_side.py build/bench/benches/aleator-benches
	$(BIN)/python benches/browser.py build/bench/benches/aleator-benches build/site/index.html
	$(BIN)/python benches/campaigns.py build/bench/benches/aleator-benches
	$(BIN)/python benches/britannia.py
	$(BIN)/python benches/intervals.py
	$(BIN)/python benches/search.py

notebooks: install .venv/notebooks.stamp
	$(BIN)/jupyter lab notebooks

renew-notebooks: install .venv/notebooks.stamp
	$(BIN)/python notebooks/renew.py $(or $(NOTEBOOKS),$(wildcard notebooks/*.ipynb))

clean:
	rm -rf .venv build

build/tests/build.ninja: | .venv/native.stamp
	$(CONFIGURE) -B $(@D) -DALEATOR_TESTS=ON -DALEATOR_SANITIZE=ON -DCMAKE_BUILD_TYPE=Checked

build/bench/build.ninja: | .venv/native.stamp
	$(CONFIGURE) -B $(@D) -DALEATOR_BENCHES=ON

# Never built: it only tells clang-tidy how each file is compiled.
build/lint/build.ninja: | .venv/native.stamp
	$(CONFIGURE) -B $(@D) -DALEATOR_TESTS=ON -DALEATOR_BENCHES=ON -DALEATOR_PYTHON=ON -DCMAKE_BUILD_TYPE=Debug

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@$(PIP) 'pip>=25.1'

.venv/native.stamp: pyproject.toml | .venv/pyvenv.cfg
	@echo "Fetching the build tools and libraries."
	@$(BIN)/python -c 'import tomllib; print(*tomllib.load(open("$<", "rb"))["build-system"]["requires"], sep="\n")' > .venv/build-requirements.txt
	@$(PIP) --group native --requirement .venv/build-requirements.txt
	@touch $@

.venv/%.stamp: pyproject.toml | .venv/native.stamp
	$(PIP) --group $*
	@touch $@
