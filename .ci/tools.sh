# shellcheck shell=bash
# Functions that check the toolchain and install missing tools. Source it. Progress goes to stderr.

# Separate from tracelsp's own cache directory, which holds only index files.
dev_cache=${XDG_CACHE_HOME:-$HOME/.cache}/tracelsp-dev

# require_version NAME MINIMUM COMMAND...: fails unless COMMAND prints a version of at least MINIMUM.
require_version() {
  local name=$1 minimum=$2 actual="there is no $3 on PATH"
  if [[ $("${@:3}" 2>/dev/null) =~ [0-9]+(\.[0-9]+)* ]]; then
    actual="$(command -v "$3") is version ${BASH_REMATCH[0]}"
    printf '%s\n' "$minimum" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet && return
  fi
  echo "tracelsp requires $name $minimum or later, but $actual." \
    "See \"Toolchain\" in docs/development.md." >&2
  return 1
}

require_cpp_toolchain() {
  local status=0
  require_version GCC 16 g++ -dumpfullversion || status=1
  require_version CMake 4.4 cmake --version || status=1
  return "$status"
}

require_node() {
  require_version Node.js 26 node --version
}

# install_debian_packages PACKAGE...: installs the missing ones, through sudo unless run as root.
install_debian_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  if ! command -v dpkg-query >/dev/null; then
    echo "Not a Debian system; assuming that these packages are installed: $*" >&2
    return 0
  fi
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing Debian packages: ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # One unreachable repository fails the update, but rarely the installation.
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 </dev/null || {
    echo "The installation failed. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  }
}

# install_conda_package SPEC: installs a conda-forge package, such as ripgrep=15, into an
# environment of its own, and prints that environment's bin directory.
install_conda_package() {
  local prefix=$dev_cache/conda/${1//[^[:alnum:]._-]/_}
  if [[ ! -e $prefix/.complete ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "$1 is installed from conda-forge, which requires micromamba on PATH." >&2
      return 1
    fi
    mkdir -p "$dev_cache/conda"
    (
      flock 9
      [[ -e $prefix/.complete ]] && exit
      echo "Installing $1 from conda-forge into $prefix" >&2
      # The marker identifies a directory that an interrupted run of this function created.
      if [[ -e $prefix.incomplete ]]; then
        rm -rf "$prefix"
      elif [[ -e $prefix ]]; then
        echo "$prefix exists but is not a complete environment. Remove it." >&2
        exit 1
      fi
      touch "$prefix.incomplete"
      micromamba create --yes --quiet --root-prefix "$dev_cache/mamba" --prefix "$prefix" \
        --override-channels --channel conda-forge "$1" >&2 </dev/null &&
        mv "$prefix.incomplete" "$prefix/.complete"
    ) 9>"$prefix.lock" || {
      echo "Could not install $1 from conda-forge." >&2
      return 1
    }
  fi
  echo "$prefix/bin"
}

# install_node_modules: installs the npm packages of the current directory.
install_node_modules() {
  require_node || return
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund >&2
}

# report_skipped STEP: reports a step whose tool is unavailable. Fails if CI is true.
report_skipped() {
  echo "Skipped: $1" >&2
  [[ ${CI-} != true ]]
}
