PYTHON ?= python3
BIN := .venv/bin
DEMO := demo-output

.PHONY: demo test lint

# Each stamp says that .venv has what one target needs.
.venv/%.stamp: pyproject.toml
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.$(if $(filter-out base,$*),[$*])'
	touch $@

demo: .venv/base.stamp
	$(BIN)/kindof place brie fluoxetine "electric guitar"
	$(BIN)/kindof place --lang es fresa merluza
	$(BIN)/kindof place --lang fr cassoulet
	$(BIN)/kindof prune examples/mine.tsv
	$(BIN)/kindof index examples/pantry/corpus.txt --dictionary examples/pantry/dictionary.tsv --out $(DEMO)/index
	$(BIN)/kindof prune examples/pantry/taxonomy.tsv --index $(DEMO)/index
	$(BIN)/kindof place --terms examples/pantry/new-terms.txt --taxonomy examples/pantry/taxonomy.tsv --index $(DEMO)/index --why

test: .venv/test.stamp
	$(BIN)/python -m pytest

lint: .venv/lint.stamp .venv/test.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
