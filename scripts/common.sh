# What the other scripts share. They source this file, and leave standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Debian's names. environment.yml has conda-forge's.
tool_packages=(g++ cmake ninja-build python3 python3-venv python3-dev)
library_packages=(libgmp-dev libmpfr-dev libflint-dev librapidcheck-dev libgtest-dev libcli11-dev
  nlohmann-json3-dev libfmt-dev libpugixml-dev libhwy-dev libtbb-dev libuv1-dev libboost-dev
  robin-map-dev libutf8proc-dev zlib1g-dev libhowardhinnant-date-dev libssl-dev)

cores=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# The conda environment that the compiler is in, if any. The libraries must then be there too
# (cmake/one_prefix.cmake).
environment=$(command -v "${CXX:-c++}" || true)
environment=${environment%/bin/*}
[[ -n $environment && -d $environment/conda-meta ]] || environment=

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
      echo "docs/guide/installing.md says what works without root." >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  echo "Installing${as_root[*]:+ with sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# CMake would go on with the compiler and the libraries that it found first.
forget_other_environment() {
  local last=$root/build/environment
  [[ $(cat "$last" 2>/dev/null) != "$environment" ]] || return 0
  rm -rf "$root"/build/*/{CMakeCache.txt,build.ninja} "$root"/build/{python,tools}
  mkdir -p "$root/build"
  echo "$environment" >"$last"
}

# What the build needs, and any packages that are named. A conda environment brings its own.
install_for_build() {
  forget_other_environment
  [[ -z $environment ]] || return 0
  install_packages "${tool_packages[@]}" "${library_packages[@]}" "$@"
  # FLINT 3 contains Arb.
  [[ -e /usr/include/flint/arb.h ]] || install_packages libflint-arb-dev
}

# Prints what stands in the way of scripts/check-proofs, if anything does.
proof_tools_fault() {
  local tool version loaded
  for tool in coqc cmake make ocamlfind python3; do
    command -v "$tool" >/dev/null || { echo "$tool is missing" && return; }
    [[ $tool == coqc && -z ${SHAPCERT_ANY_COQ:-} ]] || continue
    version=$(coqc -print-version) || { echo "$(command -v coqc) does not run" && return; }
    [[ $version == 8.16.* ]] || { echo "$(command -v coqc) is Coq ${version%% *}" && return; }
  done
  loaded=$(coqtop -q 2>&1 <<'END'
From mathcomp Require eqtype.
Print Libraries.
Locate Library mathcomp.algebra.ssralg.
Locate Library mathcomp.zify.zify.
Locate Library mathcomp.algebra_tactics.ring.
Locate Library mathcomp.analysis.Rstruct.
END
  )
  # MathComp states no version, but from 2.0 on it is built on Hierarchy Builder.
  [[ $loaded != *HB.structures* || -n ${SHAPCERT_ANY_COQ:-} ]] ||
    { echo "MathComp is of version 2" && return; }
  for tool in algebra/ssralg zify/zify algebra_tactics/ring analysis/Rstruct; do
    [[ $loaded == *"$tool.vo"* ]] || { echo "MathComp's ${tool%/*} is missing" && return; }
  done
  for tool in zarith yojson; do
    ocamlfind query "$tool" &>/dev/null || { echo "OCaml's $tool is missing" && return; }
  done
}

refuse_proof_tools() {
  cat >&2 <<END
The proofs cannot be checked: $1.
They need Coq 8.16 and MathComp 1.15, with its zify, algebra-tactics and analysis; OCaml's findlib,
zarith and yojson; and cmake, make and python3. On Debian 12, scripts/prove installs these.
To try other versions of Coq and MathComp, set SHAPCERT_ANY_COQ=1.
END
  exit 2
}

require_proof_tools() {
  local fault
  fault=$(proof_tools_fault)
  [[ -z $fault ]] || refuse_proof_tools "$fault"
}

# What scripts/check-proofs needs. Installing mends no wrong version.
install_for_proofs() {
  local offered
  if [[ $(proof_tools_fault) == *missing ]]; then
    offered=$(LC_ALL=C apt-cache policy coq 2>/dev/null | sed -n 's/ *Candidate: //p' || true)
    [[ $offered != [0-9]* || $offered == 8.16.* || -n ${SHAPCERT_ANY_COQ:-} ]] ||
      refuse_proof_tools "this system's package is of Coq $offered"
    install_packages cmake make gcc libc6-dev python3 coq libcoq-mathcomp-ssreflect \
      libcoq-mathcomp-algebra libcoq-mathcomp-zify libcoq-mathcomp-algebra-tactics \
      libcoq-mathcomp-analysis ocaml-findlib libzarith-ocaml-dev libyojson-ocaml-dev
  fi
  require_proof_tools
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
  install_for_build clang clang-format clang-tidy libbenchmark-dev git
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
  cmake --build "$root/build/$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$cores}" \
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
