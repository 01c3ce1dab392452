# `make run` and `make test` install what is missing first; see .ci/prepare.
.PHONY: run test lint bench package fuzz

# Where there is no display, a virtual one.
WITH_DISPLAY := $(if $(DISPLAY)$(WAYLAND_DISPLAY),,xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24')

run:
	@bash .ci/prepare build
	cargo run --locked --release -- $(ARGS)

test:
	@bash .ci/prepare test
	cargo test --locked
	npm --prefix ui run --silent test
	$(WITH_DISPLAY) node --test --test-concurrency=1 --test-reporter=spec tests/window/*.test.mjs

# The type check needs ui/bindings, which the core's export_bindings tests write.
lint:
	@bash .ci/prepare build
	cargo fmt --all --check
	rustfmt --edition 2024 --check tests/fuzz/*.rs
	cargo clippy --locked --all-targets --all-features -- -D warnings
	cargo test --locked --quiet export_bindings
	npm --prefix ui run --silent lint
	npm --prefix ui run --silent check

# make bench CLONE=path [COMMIT=rev] [CARD=file] [CARDS=folder CLONES=folder]
# Two builds, since targets that embed the UI at the same time can get half-written files.
bench:
	@test -n "$(CLONE)" || { echo "Name a clone: make bench CLONE=path [COMMIT=rev] [CARD=file] [CARDS=folder CLONES=folder]"; exit 2; }
	@bash .ci/prepare test
	cargo build --locked --release --features bench --bin rubricator --example bench-core
	cargo build --locked --release --features bench --example empty-window
	$(WITH_DISPLAY) node tests/bench/run.mjs "$(CLONE)" "$(or $(COMMIT),HEAD)" "$(CARD)" "$(CARDS)" "$(CLONES)"

package:
	@bash .ci/prepare build
	npm --prefix ui ci --include=dev --no-audit --no-fund
	ui/node_modules/.bin/tauri build --bundles deb -- --locked

# make fuzz [SECONDS=60], for each target
fuzz:
	@bash tests/fuzz/run $(or $(SECONDS),60)
