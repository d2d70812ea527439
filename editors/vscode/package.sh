#!/usr/bin/env bash
# Usage: package.sh BINARY OUT.vsix
# Packages the extension with the server BINARY, for this machine's platform.
set -euo pipefail

(($# == 2)) || { echo "Usage: $0 BINARY OUT.vsix" >&2; exit 2; }
binary=$(realpath --canonicalize-existing "$1")
output=$(realpath "$2")
root=$(readlink -f "$(dirname "$0")/../..")
# shellcheck source=.ci/tools.sh
source "$root/.ci/tools.sh"

cd "$root/editors/vscode"
install_node_modules

staging_directory=$(mktemp -d)
trap 'rm -rf "$staging_directory"' EXIT
npm run --silent bundle -- --outfile="$staging_directory/dist/extension.js"
install -m 755 "$binary" "$staging_directory/dist/tracelsp"
cp "$root/index/rules/tracelsp.schema.json" "$staging_directory/dist"
cp package.json README.md "$staging_directory"
touch "$staging_directory/.vscodeignore" # vsce warns without one.
# An installed program has its libraries' licence notices in the same prefix.
notices=$(dirname "$binary")/../share/doc/tracelsp/licenses
[[ ! -d $notices ]] || cp -r "$notices" "$staging_directory/dist"

vsce=$PWD/node_modules/.bin/vsce
cd "$staging_directory"
"$vsce" package --no-dependencies --allow-missing-repository --skip-license \
  --target "$(node -p 'process.platform + "-" + process.arch')" --out "$output"
