#!/usr/bin/env bash
# Drives Helix in tmux, with the snippet of docs/other-editors.md as its only configuration.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")

mkdir -p "$XDG_CONFIG_HOME/helix" "$TEST_DIRECTORY/bin"
# shellcheck disable=SC2016 # The backticks are Markdown's.
sed -n '/^```toml/,/^```$/{/^```/!p}' "$here/../../../docs/other-editors.md" \
  >"$XDG_CONFIG_HOME/helix/languages.toml"
ln -s "$TRACELSP" "$TEST_DIRECTORY/bin/tracelsp"
ln -s "$(command -v clangd-22)" "$TEST_DIRECTORY/bin/clangd"
cp -r "$here/../project" "$TEST_DIRECTORY/project"
export PATH=$TEST_DIRECTORY/bin:$PATH

run_tmux() { tmux -u -f /dev/null -S "$TEST_DIRECTORY/tmux" "$@"; }
run_tmux new-session -d -x 160 -y 50 -c "$TEST_DIRECTORY/project" hx cache.cpp
trap 'run_tmux kill-server' EXIT

# wait_for_text TEXT SECONDS
wait_for_text() {
  local deadline=$((SECONDS + $2))
  until [[ $(run_tmux capture-pane -p) == *"$1"* ]]; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

# send_until_visible NAME TEXT KEYS...: retries until TEXT is visible, because Helix does not
# signal when the servers are ready.
# A single Escape would be read as Alt with the next key.
send_until_visible() {
  for _ in {1..20}; do
    run_tmux send-keys "${@:3}"
    if wait_for_text "$2" 3; then
      echo "ok $1"
      return
    fi
    screen=$(run_tmux capture-pane -p)
    run_tmux send-keys Escape Escape
  done
  printf 'not ok %s\n%s\n' "$1" "$screen"
}

run_test() {
  send_until_visible "$@"
  run_tmux send-keys Escape Escape
}

wait_for_text 'void evict' 60
send_until_visible "clangd's hover comes first" '[1/2] clangd' 8G gs fv Space k
run_test 'hover on a message' '-debug-only=cache' M-n
run_test "clangd's definition is unchanged" 'sel  5:5' ':open cache.cpp:9:26' Enter gd
run_test "clangd's outline is unchanged" ' 3/3 ' Space s
run_test "symbol search has clangd's symbols" 'function evict' Space S evict
run_test 'symbol search finds a message' 'the least recently used was {Name}' Space S recently
run_test 'hover in a log shows the values' 'weigh(Size)' ':open run.log' Enter 2G Space k
run_test 'definition in a log goes to the statement' 'sel  10:' ':open run.log' Enter 3G gd
