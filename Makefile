# Needs Go and make; for Jupyter, Python 3.10 or later; and for test-full, npm. Every other tool is installed under .tools/.
# All paths are relative, because make cannot hold a space in one.

PYTHON ?= python3

GOIMPORTS_VERSION := v0.53.0
GOPLS_VERSION := v0.23.0
GOLANGCI_LINT_VERSION := v2.15.0
GOTESTSUM_VERSION := v1.13.0
ECHARTS_VERSION := 5.4.3
# What lints the page's JavaScript, checks its types, and looks for what would stop a screen reader.
PAGE_TOOLS := eslint@10.17.0 @eslint/js@10.0.1 globals@17.15.1 typescript@7.1.2 axe-core@4.14.1

# The notebooks to run, as in: make reproduce NOTEBOOKS=notebooks/figures.ipynb
NOTEBOOKS ?= notebooks
# The benchmarks to run, as a regular expression.
BENCH ?= .
# Where "make page" serves.
PAGE_ADDR ?= 127.0.0.1:8765

# A stamp is named after its version, so a new pin reinstalls the tool.
GOIMPORTS := .tools/stamps/goimports-$(GOIMPORTS_VERSION)
KERNEL := .tools/stamps/gonb $(GOIMPORTS) .tools/stamps/venv
GOPLS := .tools/stamps/gopls-$(GOPLS_VERSION)
LINTER := .tools/stamps/golangci-lint-$(GOLANGCI_LINT_VERSION)
TESTER := .tools/stamps/gotestsum-$(GOTESTSUM_VERSION)
ECHARTS := $(if $(CSP4SDG_ECHARTS),,.tools/stamps/echarts-$(ECHARTS_VERSION))
PAGE_CHECKERS := .tools/stamps/page-$(firstword $(shell echo $(PAGE_TOOLS) | cksum))
MANUAL := .tools/stamps/python
NPM_INSTALL := npm install --silent --no-audit --no-fund --ignore-scripts --save-exact --prefix .tools/npm
STAMP = @mkdir -p .tools/stamps && touch $@
# go run records the commit, for the manifest, only if it is told to. That takes git.
NB := go run $(if $(shell git rev-parse HEAD 2>/dev/null),-buildvcs=true) ./notebooks/internal/cmd/nb
# go test, with a list at its end of the tests that failed or were skipped.
TEST := CSP4SDG_OFFLINE=1 .tools/bin/gotestsum --format-hide-empty-pkg --
# The tests that need more than Go, as internal/full names them.
FULL := '^TestFull[A-Z]'
# The packages that start goroutines, or guard what goroutines share.
CONCURRENT = $(sort $(shell go list -f '{{range .Imports}}{{if eq . "sync" "sync/atomic" "golang.org/x/sync/errgroup" "csp4sdg/internal/parallel"}}{{$$.ImportPath}} {{end}}{{end}}' ./...))

.DEFAULT_GOAL := help
.PHONY: help reproduce refresh try lab page build-page test test-full lint-page test-race test-outside test-notebooks check-fits lint bench build tools clean have-go have-npm have-python

help: ## List the targets
	@grep -h '^[a-z-]*:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /:/' | awk -F: '{ printf "make %-16s %s\n", $$1, $$2 }'

reproduce: $(GOIMPORTS) ## Run the notebooks, and write every table and figure to results/, with a site
	@$(NB) reproduce $(NOTEBOOKS)

refresh: $(GOIMPORTS) ## Run the notebooks, and store their outputs
	@$(NB) refresh $(NOTEBOOKS)

try: $(GOIMPORTS) ## Run each cell with the other values that its parameters name
	@CSP4SDG_OFFLINE=1 $(NB) try $(NOTEBOOKS)

lab: $(KERNEL) $(GOPLS) ## Open the notebooks in JupyterLab
	@$(NB) lab $(LAB_FLAGS)

page: | have-go ## Build the page, and serve it on PAGE_ADDR
	@go run ./cmd/page -out build/page -serve '$(PAGE_ADDR)'

build-page: | have-go ## Write the page to build/page/, for any static host
	@go run ./cmd/page -out build/page

test: lint $(TESTER) ## Lint, and run the tests that need only Go
	CSP4SDG_DATA= $(TEST) -skip $(FULL) ./...

test-full: test lint-page test-race test-outside test-notebooks ## That, and the next four

# With -trimpath, as the page is built, so that Go compiles for WebAssembly once.
lint-page: $(LINTER) $(PAGE_CHECKERS) ## Lint the page's JavaScript and WebAssembly, and check their types
	.tools/npm/node_modules/.bin/eslint --config cmd/page/eslint.config.mjs cmd/page
	.tools/npm/node_modules/.bin/tsc --checkJs --project cmd/page
	GOOS=js GOARCH=wasm GOFLAGS=-trimpath .tools/bin/golangci-lint run ./cmd/page/wasm ./solver/internal/deals

test-race: $(TESTER) ## Run those tests of the concurrent packages with the race detector
	CSP4SDG_DATA= $(TEST) -race -skip $(FULL) $(CONCURRENT)

# Go's cache of results does not know when another program has changed.
test-outside: $(TESTER) $(KERNEL) $(GOPLS) $(MANUAL) $(ECHARTS) $(PAGE_CHECKERS) ## Run the tests that need corpora, a browser, LaTeX or Python
	CSP4SDG_ECHARTS="$${CSP4SDG_ECHARTS:-$$PWD/.tools/npm/node_modules/echarts/dist/echarts.min.js}" $(TEST) -count 1 -run $(FULL) ./...

test-notebooks: $(KERNEL) ## Run every notebook in the kernel, find stale outputs, and try every edit
	CSP4SDG_OFFLINE=1 $(NB) test $(NOTEBOOKS)

# In this order, since the later fits build on the first.
check-fits: | have-go ## Make every stored fit anew from the real corpora, and compare
	CSP4SDG_QUIET=1 go run ./cmd/csp4sdg fit --check
	CSP4SDG_QUIET=1 go run ./cmd/csp4sdg fit tagger --check
	CSP4SDG_QUIET=1 go test ./analysis/learned -v -timeout 0 -count 1 -run AblatedFits -compare

lint: $(LINTER) ## Run golangci-lint, with vet and staticcheck
	.tools/bin/golangci-lint run ./...

bench: | have-go ## Run the benchmarks
	go test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 60m ./...

build: | have-go ## Build the csp4sdg command
	go build -o csp4sdg ./cmd/csp4sdg

tools: $(KERNEL) $(MANUAL) $(GOPLS) $(LINTER) $(TESTER) $(if $(shell command -v npm),$(ECHARTS) $(PAGE_CHECKERS)) ## Install every tool now, to work offline later

clean: ## Remove the tools, the command and the page
	rm -rf .tools csp4sdg build/page

.tools/stamps/gonb: go.mod | have-go
	GOBIN="$$PWD/.tools/bin" go install github.com/janpfeifer/gonb
	$(STAMP)

.tools/stamps/goimports-%: | have-go
	GOBIN="$$PWD/.tools/bin" go install golang.org/x/tools/cmd/goimports@$*
	$(STAMP)

# Apart from the rest: GoNB starts any gopls that it finds, and only a person typing needs one.
.tools/stamps/gopls-%: | have-go
	GOBIN="$$PWD/.tools/lab" go install golang.org/x/tools/gopls@$*
	$(STAMP)

.tools/stamps/golangci-lint-%: | have-go
	GOBIN="$$PWD/.tools/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*
	$(STAMP)

.tools/stamps/gotestsum-%: | have-go
	GOBIN="$$PWD/.tools/bin" go install gotest.tools/gotestsum@$*
	$(STAMP)

.tools/stamps/echarts-%: | have-npm
	$(NPM_INSTALL) echarts@$*
	$(STAMP)

.tools/stamps/page-%: | have-npm
	$(NPM_INSTALL) $(PAGE_TOOLS)
	$(STAMP)

.tools/stamps/venv: notebooks/requirements.txt | have-python
	$(PYTHON) -m venv --clear .tools/venv
	.tools/venv/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	$(STAMP)

# For the tests that run, lint and type-check the manual's Python.
.tools/stamps/python: docs/requirements.txt | have-python
	$(PYTHON) -m venv --clear .tools/python
	.tools/python/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	$(STAMP)

have-go:
	@command -v go >/dev/null || { echo "Go is missing: install Go 1.26 or later from https://go.dev/dl/" >&2; exit 1; }
	@go list -m >/dev/null || { echo "This Go cannot build the project: install Go 1.26 or later from https://go.dev/dl/" >&2; exit 1; }

have-npm:
	@command -v npm >/dev/null || { echo "npm is missing: install Node.js 20.19 or later from https://nodejs.org/" >&2; exit 1; }

have-python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null || { \
		echo "Jupyter needs Python 3.10 or later: install it from https://www.python.org/downloads/, or name it with PYTHON=..." >&2; \
		echo "Without Python, 'make reproduce' still runs the notebooks and writes their results." >&2; exit 1; }
	@$(PYTHON) -c 'import venv, ensurepip' 2>/dev/null || { \
		echo "Python's venv module is missing: on Debian or Ubuntu, run 'sudo apt install python3-venv'" >&2; exit 1; }

include analysis/llm/models.mk
