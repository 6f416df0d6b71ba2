# What the other scripts share. They source this file, and leave standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libgmp-dev libmpfr-dev libflint-dev librapidcheck-dev
  libgtest-dev libcli11-dev nlohmann-json3-dev libfmt-dev libpugixml-dev libhwy-dev libcsv-dev
  libtbb-dev libuv1-dev libkainjow-mustache-dev libboost-math-dev robin-map-dev libutf8proc-dev
  zlib1g-dev libhowardhinnant-date-dev libssl-dev)

is_installed() { [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# Installs those of the named Debian packages that are missing. Elsewhere it names them.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. Install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and so is sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  echo "Installing${as_root[*]:+ with sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# What the build needs, and any packages that are named.
install_for_build() {
  install_packages "${build_packages[@]}" "$@"
  # FLINT 3 contains Arb.
  [[ -e /usr/include/flint/arb.h ]] || install_packages libflint-arb-dev
}

# What scripts/check-proofs needs.
install_for_proofs() {
  install_packages cmake make gcc libc6-dev python3 coq libcoq-mathcomp-ssreflect \
    libcoq-mathcomp-algebra libcoq-mathcomp-zify libcoq-mathcomp-algebra-tactics \
    libcoq-mathcomp-analysis ocaml-findlib libzarith-ocaml-dev libyojson-ocaml-dev
}

# Runs scripts/check-proofs, unless its record is of the present sources.
ensure_checked_proofs() {
  local digest
  if digest=$(cmake -P "$root/cmake/proof_digest.cmake" 2>/dev/null) &&
    grep -qsF "\"sources\":\"$digest\"" "$root/build/proofs/record.json"; then
    return
  fi
  install_for_proofs
  echo "Checking the proofs, and building their programs. This takes a few minutes, once." >&2
  "$root/scripts/check-proofs"
}

# What scripts/lint needs.
install_for_lint() {
  install_for_build clang clang-format clang-tidy libbenchmark-dev python3 python3-venv python3-dev git
  install_python_tools
}

# Usage: configure PRESET [CMAKE_ARGUMENT...]
configure() {
  local log
  log=$(cd "$root" && cmake --preset "$@" 2>&1) || {
    echo "$log" >&2
    exit 2
  }
}

# Usage: build PRESET [TARGET...]
build() {
  [[ -f $root/build/$1/build.ninja ]] || configure "$1"
  cmake --build "$root/build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" \
    --target "${@:2}" >&2 || exit 2
}

# Makes build/tools, a Python environment with the pinned test and lint tools.
install_python_tools() {
  local wanted=$root/scripts/requirements.txt
  tools=$root/build/tools
  cmp -s "$wanted" "$tools/requirements.txt" && return
  echo "Installing into build/tools: $(tr '\n' ' ' <"$wanted")" >&2
  python3 -m venv --clear "$tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check -r "$wanted" >&2
  cp "$wanted" "$tools/requirements.txt"
}
