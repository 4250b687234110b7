# shellcheck shell=sh
# Finds or installs the tools that the other scripts need. Source it from the top of the checkout.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/shardlab
export TRUNK_SKIP_VERSION_CHECK=true

say() { printf '%s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }
fail() {
  say "$*"
  exit 1
}

# Is the first version number that TOOL reports at least MINIMUM?
is_at_least() {
  has "$1" || return 1
  found=$("$1" --version 2>/dev/null | grep -Eo '[0-9]+(\.[0-9]+)+' | head -n 1)
  [ -n "$found" ] && printf '%s\n' "$2" "$found" | sort -c -t. -k1,1n -k2,2n -k3,3n 2>/dev/null
}

oldest_rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
oldest_trunk=$(sed -n 's/^trunk-version = ">=\(.*\)"/\1/p' Trunk.toml)

has_rust() { has cargo && is_at_least rustc "$oldest_rust"; }
has_wasm_target() { [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ]; }
has_trunk() { is_at_least trunk "$oldest_trunk"; }

# Builds a crate's program into the cache: CRATE VERSION PROGRAM.
install_crate() {
  say "Installing $1 $2 into $cache/cargo. This takes a few minutes, once."
  cargo install --quiet --locked --debug --force --root "$cache/cargo" --version "$2" --bin "$3" "$1" ||
    fail "Missing: $1 $2. Cargo needs the network and a C compiler to install it."
}

# Puts the tools of environment.yml on PATH. Returns 1 if that needs a conda client and there is none.
use_conda() {
  if ! cmp -s environment.yml "$cache/conda/environment.yml"; then
    client=$(command -v micromamba || command -v mamba || command -v conda) || return 1
    if [ -d "$cache/conda/conda-meta" ]; then verb=update; else verb=create; fi
    say "Installing Rust, Trunk, Binaryen and ShellCheck from conda-forge into $cache/conda."
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
      "$client" env "$verb" --quiet --prefix "$cache/conda" --file environment.yml >&2 ||
      fail "Missing: the packages in environment.yml, which $client could not install."
    cp environment.yml "$cache/conda/"
  fi
  PATH=$cache/conda/bin:$PATH
}

use_rustup() {
  has_rust || fail "Missing: Rust $oldest_rust or later. Install or update it with rustup, or install micromamba."
  if ! has_wasm_target; then
    say "Installing Rust's wasm32-unknown-unknown target with rustup."
    rustup target add wasm32-unknown-unknown ||
      fail "Missing: Rust's wasm32-unknown-unknown target. Add it, or install micromamba."
  fi
  has_trunk || install_crate trunk "$oldest_trunk" trunk
}

need_build_tools() {
  PATH=$cache/cargo/bin:$PATH
  { has_rust && has_wasm_target && has_trunk; } || use_conda || use_rustup

  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $bindgen" ] ||
    install_crate wasm-bindgen-cli "$bindgen" wasm-bindgen

  cargo fetch || fail "Missing: the crates in Cargo.lock, which Cargo could not fetch."
  if has wasm-opt; then
    export TRUNK_OFFLINE=true
  else
    say "wasm-opt is not on PATH, so Trunk will download it for the first release build."
  fi
}

need_test_tools() {
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    say "Installing rustfmt and Clippy with rustup."
    rustup component add rustfmt clippy || fail "Missing: rustfmt and Clippy."
  fi

  { is_at_least node 20 && has npm; } || fail "Missing: Node.js 20 or later, with npm."
  if ! cmp -s package-lock.json node_modules/.installed-lock.json; then
    say "Installing Playwright, Biome and TypeScript into node_modules."
    npm ci || fail "Missing: the packages in package-lock.json, which npm could not install."
    cp package-lock.json node_modules/.installed-lock.json
  fi

  if ! node -e 'import("./scripts/chromium.js").then((found) => process.exit(found.chromiumPath ? 0 : 1))'; then
    [ -z "${SHARDLAB_CHROMIUM:-}" ] || fail "Missing: $SHARDLAB_CHROMIUM, which SHARDLAB_CHROMIUM names."
    say "Installing Playwright's Chromium, as there is no other on PATH."
    npx playwright install --no-shell chromium ||
      fail "Missing: Chromium. Install it or Chrome, or set SHARDLAB_CHROMIUM to its program."
  fi
}
