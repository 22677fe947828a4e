LINT := go tool -modfile=tools/go.mod golangci-lint
NPM := node_modules/.package-lock.json
BIN := node_modules/.bin

.PHONY: run install dist sdk test-sdk fixtures engine test fresh lint-go lint-js types test-go test-targets fuzz replays test-js e2e firefox bench bench-pan bench-arena pictures format generate vendor

# Serves the editor. Flags go in ARGS: make run ARGS='--addr 127.0.0.1:9000'
run: engine
	go run ./cmd/tickloom serve $(ARGS)

install: engine
	go install ./cmd/tickloom

# Builds and tests an archive in dist/, which needs nothing else to run.
dist: engine
	scripts/dist/pack.sh

# Packs the engine as a library into dist/: for npm, C, Unity and NuGet. The C library is for this machine, and for
# any other that has a cross compiler: make sdk ARGS=windows/amd64=x86_64-w64-mingw32-gcc
sdk: engine $(NPM)
	go run ./internal/dev/sdkbuild dist $(ARGS)

# Keeps a database, a project file and a replay that every later release must open: make fixtures RELEASE=v1.0.0
fixtures: engine
	$(if $(RELEASE),,$(error Name the release, as in make fixtures RELEASE=v1.0.0))
	go test ./cmd/tickloom -count=1 -run KeepThisRelease -keep $(RELEASE)
	go test ./cmd/tickloom -count=1 -run EveryRelease

# Builds every wasm that the binary embeds: the engine of rooms, and that of exported games.
engine:
	go generate ./static

# Every check, the quickest first.
test: fresh lint-js types test-js lint-go test-go test-targets test-sdk e2e firefox

# Fails when a committed file differs from what its generator writes.
fresh: $(NPM)
	go tool templ generate -path web -check
	@copy=$$(mktemp -d) && trap 'rm -rf "$$copy"' EXIT && scripts/vendor.sh "$$copy/vendor" && \
		diff -rq "$$copy/vendor" static/vendor || { echo 'static/vendor is stale: run make vendor'; exit 1; }

lint-go:
	$(LINT) run $(ARGS)
	$(if $(ARGS),,linter=$$(go tool -modfile=tools/go.mod -n golangci-lint) && GOOS=js GOARCH=wasm "$$linter" run ./cmd/wasm && \
		GOOS=wasip1 GOARCH=wasm "$$linter" run ./cmd/gamewasm)

lint-js: $(NPM)
	$(BIN)/biome ci --error-on-warnings $(ARGS)

types: $(NPM)
	$(BIN)/tsc

test-go:
	scripts/nginx.sh
	go test -race -timeout 30m ./...

# Holds 386, arm64 and wasm to the same results, the golden replays' hashes among them.
test-targets:
	scripts/targets.sh

# Installs each package of make sdk outside the checkout, and holds it to the golden replays' hashes.
test-sdk: engine $(NPM)
	node --test --test-reporter=spec $(ARGS) sdk/test/packages.test.js

# Fuzzes each target in turn, on one worker: make fuzz FUZZTIME=10m. make test runs only their seeds.
FUZZTIME := 30s
fuzz:
	@set -e; for package in ./graph/formula ./graph ./graph/sheet ./internal/dev/fuzz; do \
		for target in $$(go test $$package -list '^Fuzz' | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s -parallel 1; \
		done; \
	done

# Records every example's golden replay again, after a change that is meant to alter its run.
replays:
	rm -f internal/run/replay/testdata/*.replay
	go test ./internal/run/replay -run GoldenReplay -update

test-js: $(NPM)
	node --test --test-reporter=spec web/unit/*.test.js

e2e: $(NPM)
	$(BIN)/playwright test $(ARGS)

# Takes the manual's pictures again, and shrinks them with pngquant. Some of them: make pictures ARGS='-g arena'
pictures: $(NPM) engine
	go build -o bin/tickloom ./cmd/tickloom
	$(BIN)/playwright test -c scripts/pictures $(ARGS)
	pngquant --force --nofs --strip --ext .png docs/images/*.png

# Takes the main journeys in a stock Firefox.
firefox: $(NPM)
	node --test --test-reporter=spec $(ARGS) web/firefox/journeys.test.js

# Measures Tickloom beside its peers. Workloads and flags go in ARGS: make bench ARGS='-alone chain'
# To compare with another build instead: make bench ARGS='-against /path/to/its/checkout'
bench: bench/peers/$(NPM) $(NPM) engine
	go -C bench run . $(ARGS)
	$(if $(ARGS),,go run ./bench/save)
	$(if $(ARGS),,go run ./bench/import)
	$(if $(ARGS),,go run ./bench/rooms)
	$(if $(ARGS),,go run ./bench/sweep)
	$(if $(ARGS),,node bench/peers/follow.js)
	$(if $(ARGS),,go run ./bench/fit)
	$(if $(ARGS),,node bench/peers/forecast.js)
	$(if $(ARGS),,node bench/peers/map.js)
	$(if $(ARGS),,node bench/peers/arena.js)
	$(if $(ARGS),,node bench/sdk/main.js)
	$(if $(ARGS),,node bench/peers/away.js)
	$(if $(ARGS),,go run ./bench/load)

# Measures the editor's drawing in Chromium, beside litegraph.js and React Flow. ARGS=--alone leaves them out.
bench-pan: bench/peers/$(NPM)
	node bench/peers/pan.js $(ARGS)

# Measures the arena's drawing in Chromium, beside an empty animation loop.
bench-arena: bench/peers/$(NPM)
	node bench/peers/arena.js

bench/peers/$(NPM): bench/peers/package.json bench/peers/package-lock.json
	cd bench/peers && npm ci --no-audit --no-fund

format: $(NPM)
	gofmt -w $$(git ls-files -co --exclude-standard '*.go')
	go tool templ fmt web
	$(BIN)/biome check --write

generate:
	go tool templ generate -path web
	go run ./internal/dev/reference

vendor: $(NPM)
	scripts/vendor.sh static/vendor

$(NPM): package.json package-lock.json
	npm ci --no-audit --no-fund
