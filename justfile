# List the recipes
default:
    @just --list --unsorted

# Run a sweep: a preset or a config file
run config="quick":
    go run ./cmd/negative run {{ quote(config) }}

# Run the tests
test:
    go test ./...

# Run the tests with their slow, exhaustive cases
test-long:
    NEGATIVE_LONG=1 go test -timeout 40m ./...

# Run the quick tests under the race detector
race:
    go test -race -short -timeout 40m ./...

# Test the library of games where an int has 32 bits (on x86)
test-32:
    GOARCH=386 go test ./retro/cgt

vector-code := "./internal/solver/kernel ./internal/solver/absorb ./internal/solver/layers ./internal/solver/small ./internal/solver/values"

# Test the solvers on NEON (on Linux, with Debian's qemu-user)
test-arm64:
    GOARCH=arm64 go test -short -exec qemu-aarch64 {{ vector-code }}

# Test the solvers on AVX2, where the processor has AVX-512 too
test-avx2:
    GODEBUG=cpu.avx512f=off,cpu.avx512bw=off go test -short {{ vector-code }}

# Test the browser page in a headless Chromium
browser:
    go test -tags browser -run Page ./cmd/negative/internal/play

# Read a fresh dataset with pandas, DuckDB, polars, fastparquet and R, and run the cookbook
interop:
    go test -count=1 ./interop

# Test the Python package of this checkout
python:
    go build -o .tools/ ./cmd/negative
    cd interop/python && NEGATIVE_PROGRAM={{ quote(justfile_directory() / ".tools/negative") }} "${NEGATIVE_PYTHON:-python3}" -B -m unittest discover -s tests

# Run a sweep on a private Slurm (needs root and Debian's Slurm packages)
slurm:
    .ci/with-slurm go test -count=1 -run Slurm ./cmd/negative

# Run every release's Go examples, and the programs of its manual, as an outside module
released:
    NEGATIVE_LONG=1 go test -count=1 -run ReleasedPrograms ./interop

# Run each fuzz target for a time, or only those whose names match
fuzz time="2m" only="Fuzz":
    .ci/fuzz {{ quote(time) }} {{ quote(only) }}

# The linter's cache names files by their full paths, so each checkout has its own.
export GOLANGCI_LINT_CACHE := justfile_directory() / ".tools/lint-cache"

# Check the style and types of all the code
lint:
    test -z "$(gofmt -l . | tee /dev/stderr)"
    go vet -tags asmgen,browser,pqarrow ./...
    go mod tidy -diff
    golangci-lint run
    ruff check interop
    ruff format --check interop/python
    mypy --config-file interop/pyproject.toml interop/*.py interop/python
    shellcheck .ci/run .ci/fuzz .ci/web .ci/with-slurm .ci/try-install
    .ci/web

# Measure speed: against the C++ baselines in a folder or, without one, the portable kernel
bench baseline="" *only:
    go run ./internal/cmd/dev bench -baseline {{ quote(baseline) }} {{ only }}

# Run and verify the sweep behind docs/findings.md, and make its tables and plots again
findings dir="out/findings":
    go run ./cmd/negative run findings --out {{ quote(dir) }}
    go run ./cmd/negative verify {{ quote(dir) }}
    go run ./internal/cmd/dev paper {{ quote(dir / "reports") }} docs/findings.md
    go run ./internal/cmd/dev paper {{ quote(dir / "reports") }} docs/findings-tables.md

# Build archives and wheels with checksums in dist/: for Linux, macOS and Windows, or only such as linux/amd64
dist *only:
    go run ./internal/cmd/dev dist {{ only }}

# Build for each system, run the main job after each way of installing, and test the wheel and its notebook
test-dist: (dist `go env GOOS` / `go env GOARCH` "linux/amd64" "darwin/arm64" "windows/amd64")
    .ci/try-install
