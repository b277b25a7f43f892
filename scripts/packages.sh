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
