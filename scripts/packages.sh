# Sourced by the other scripts, to install system packages.

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "Install these with your package manager, then run this again: $*" >&2
    return 1
  fi
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# need_program PROGRAM PACKAGE...: installs the packages unless the program is on the PATH.
need_program() {
  command -v "$1" >/dev/null || install_packages "${@:2}"
}

need_node_modules() {
  need_program npm nodejs npm
  if ! cmp -s package-lock.json node_modules/installed.json; then
    npm ci --silent --no-audit --no-fund
    cp package-lock.json node_modules/installed.json
  fi
}

# build_engine FOLDER CARGO_OPTIONS...: the WebAssembly engine, with its JavaScript glue.
build_engine() {
  local out=$1 folder=debug flags='-C target-feature=+simd128'
  shift
  [ "$1" != --profile ] || folder=$2
  [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ] ||
    rustup target add wasm32-unknown-unknown
  # Searches recurse, and the default stack is 1 MiB.
  flags+=' -C link-arg=-zstack-size=8388608'
  # What is inlined into an engine is downloaded once for every game.
  flags+=' -C llvm-args=-inlinehint-threshold=150'
  # Messages name source files, and should not name the builder's folders.
  for sources in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/ "$(rustc --print sysroot)/"; do
    flags+=" --remap-path-prefix=$sources="
  done
  CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS=$flags \
    cargo build --locked -p counterplay-wasm --target wasm32-unknown-unknown "$@"
  rm -rf "$out"
  cargo run --locked --quiet -p counterplay-wasm-bind -- \
    "${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/$folder/counterplay_wasm.wasm" "$out"
}
