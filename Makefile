# Needs only Python 3.11+ and make. Where uv is not installed, a copy goes into .tools/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen

.PHONY: run test lint lint-deploy promises schema bench sweep

run: $(UV) ## Serve on http://127.0.0.1:8000
	$(RUN) --no-dev tabletopo serve $(ARGS)

test: $(UV)
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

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

schema: $(UV) ## Write schema/ anew
	$(RUN) tabletopo schema schema

bench: $(UV) ## Speed, as ratios. Needs wrk, redis-server and npm
	$(RUN) python -m tests.benchmarks.speed $(ARGS)

sweep: $(UV) ## The quality of 2,000 boards of each theme
	$(RUN) python -m tests.benchmarks.sweep $(ARGS)

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv
