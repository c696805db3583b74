# Needs only Python 3.11+ and make. Where uv is not installed, a copy goes into .tools/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen
# Without bytecode, each server that a test starts compiles everything anew, and keeps the memory that this took.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test page hall manual contract interop failover image lint lint-deploy promises schema bench sweep sweep-v1 sheets

run: $(UV) ## Serve on http://127.0.0.1:8000
	$(RUN) --no-dev tabletopo serve $(ARGS)

# Nearly each of these starts servers of its own, to crowd, starve or kill.
HALL_TESTS := tests/hall tests/faults tests/deploy
# These install packages, and start a new command for each example.
MANUAL_TESTS := tests/test_manual.py tests/test_installing.py

test: $(UV)
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadfile $(addprefix --ignore=,$(HALL_TESTS) $(MANUAL_TESTS) tests/page) $(ARGS)

page: $(UV) node_modules ## The page, in Chromium at a phone's size. Needs npm
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadfile tests/page $(ARGS)

hall: $(UV) ## Crowds, limits, crashes and the proxy, on real processes
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadfile $(HALL_TESTS) $(ARGS)

manual: $(UV) ## Every example in the manual, and each way to install. Needs npm, curl and jq
	$(RUN) pytest -n auto --maxprocesses 4 $(MANUAL_TESTS) $(ARGS)

contract: $(UV) ## schemathesis on both APIs: of the server at URL, or else of one that it starts
ifdef URL
	$(RUN) python schema/contract/run.py $(URL) $(ARGS)
else
	$(RUN) pytest -n auto --maxprocesses 3 -m contract tests/contract $(ARGS)
endif

interop: $(UV) ## Scenes against Foundry's types, and every file through a generated Python client. Needs npm
	$(RUN) pytest -m interop tests/interop $(ARGS)

failover: $(UV) ## Play through real failovers of Redis
	$(RUN) pytest -m failover tests/store $(ARGS)

# What stands in for the Dockerfile's base image. With `make image BASE_TREE=` the real one is pulled.
BASE_TREE ?= .tools/base-tree.tar

image: $(UV) $(BASE_TREE) ## Build the image and play a session on it. Needs root, buildah and debootstrap
	BASE_TREE=$(BASE_TREE) $(RUN) pytest -m image tests/deploy $(ARGS)

.tools/base-tree.tar:
	.ci/base-tree $@

lint: $(UV) node_modules
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	npm run --silent lint

node_modules: package.json
	npm install --silent --no-package-lock
	touch $@

lint-deploy: $(UV)
	$(RUN) --group deploy hadolint Dockerfile
	docker-compose --file deploy/compose.yaml config --quiet
	mkdir -p .tools
	kustomize build deploy/kubernetes --output .tools/kubernetes.yaml
	$(RUN) --group deploy kubernetes-validate --strict .tools/kubernetes.yaml

promises: $(UV) ## The frozen digests, on the oldest and the newest of what we allow
	for python in 3.11 3.13; do for shapely in 'shapely==2.1.0 numpy==2.1.0' shapely; do \
		$(UV) run --quiet --isolated --no-project --python $$python --with-editable . \
			$$(printf -- '--with %s ' $$shapely) python tests/promises/digests.py || exit; \
	done; done

schema: $(UV) ## Write schema/ and docs/referee.md anew
	$(RUN) tabletopo schema schema
	$(RUN) python -m tabletopo.battlefield.referee.manual > docs/referee.md

bench: $(UV) ## Speed, as ratios. Needs wrk, redis-server and npm
	$(RUN) python -m tests.benchmarks.speed $(ARGS)

sweep: $(UV) ## Generator 2's boards against their targets
	$(RUN) python -m tests.benchmarks.sweep $(ARGS)

sweep-v1: $(UV) ## The quality of 2,000 of generator 1's boards of each theme
	$(RUN) python -m tests.benchmarks.sweep_v1 $(ARGS)

sheets: $(UV) ## Contact sheets of each theme's boards, in generated/sheets/
	$(RUN) python -m tests.benchmarks.sweep_sheets $(ARGS)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
