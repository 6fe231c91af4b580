# shellcheck shell=bash
# Sourced by bin/run, bin/test and bin/release: installs what is missing, and builds.

root=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)
rubble=$root/.build/rubble$(go env GOEXE 2>/dev/null || true)
# shellcheck disable=SC2034 # for the scripts that source this
cache=${XDG_CACHE_HOME:-${HOME:-$root/.build}/.cache}/rubble

# To compile against X11 and GL, and to draw with or without a display.
graphics_packages=(
  gcc libc6-dev pkg-config libgl-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev
  libgl1 libx11-6 libgl1-mesa-dri libegl1 libegl-mesa0
)

# Standard output belongs to rubble, whose --json may be piped.
say() { printf '%s\n' "$*" >&2; }

fail() {
  say "$*"
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  else
    sudo "$@"
  fi
}

# macOS comes with its graphics libraries, so it lacks at most the compilers.
need_on_macos() {
  local missing=
  xcode-select -p >/dev/null 2>&1 || missing+=$'\n  The command line tools: xcode-select --install'
  command -v go >/dev/null || missing+=$'\n  Go: brew install go, or get it from https://go.dev/dl/'
  [ -z "$missing" ] || fail "Install these, and run this again:$missing"
  [ $# = 0 ] || say "If a step fails, install the equivalents of these Debian packages: $*"
}

# need_packages PACKAGE... installs those that are missing, along with the graphics packages.
need_packages() {
  if [ "$(uname -s)" = Darwin ]; then
    need_on_macos "$@"
    return
  fi
  command -v go >/dev/null || fail "Go is not on the PATH. Install it from https://go.dev/dl/ and run this again."
  local package missing=()
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    if [ ! -x "$rubble" ] || [ $# -gt 0 ]; then
      say "This system has no apt. If a step fails, install its equivalents of: ${graphics_packages[*]} $*"
    fi
    return
  fi
  local installed
  installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "${graphics_packages[@]}" "$@" 2>/dev/null || true)
  for package in "${graphics_packages[@]}" "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  [ "$(id -u)" = 0 ] || command -v sudo >/dev/null ||
    fail "Packages are missing and there is no sudo. As root, run: apt-get update && apt-get install ${missing[*]}"
  say "Installing: ${missing[*]}"
  as_root apt-get update -qq >&2 || say "apt-get update failed; trying with the package lists as they are."
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    fail "Could not install: ${missing[*]}"
}

build_rubble() {
  [ -x "$rubble" ] || say "Building Rubble. The first time takes a minute or two."
  CGO_ENABLED=1 go build -C "$root" -o "$rubble" ./cmd/rubble
}

# build_for_windows FLAG... needs gcc-mingw-w64-x86-64-win32.
build_for_windows() {
  CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc \
    go build -C "$root" -trimpath -ldflags "-s -w -extldflags=-static" "$@" ./cmd/rubble
}
