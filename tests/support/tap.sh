# shellcheck shell=bash
# The Test Anything Protocol for tests written in shell. Each test is a function that runs in a subshell, in a scratch
# folder that all share, and fails at its first failing command.

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
tests_run=0
failures=0
before_finish=(true) # A command that ends what the tests have started.
cd "$scratch" || exit 1
# Tests run side by side, so a thread that has to wait must leave its core to the others.
export LC_ALL=C.UTF-8 OMP_WAIT_POLICY=passive

# check NAME COMMAND…
check() {
  local name=$1
  shift
  (
    set -eE -o pipefail
    trap 'echo "failed: $BASH_COMMAND"' ERR
    "$@"
  ) >"$scratch/check.log" 2>&1
  # Testing the subshell directly would switch its "set -e" off.
  # shellcheck disable=SC2181
  if (($? == 0)); then
    echo "ok $((++tests_run)) - $name"
  else
    echo "not ok $((++tests_run)) - $name"
    failures=$((failures + 1))
    tail -n 40 "$scratch/check.log" | sed 's/^/# /'
  fi
}

skip() { echo "ok $((++tests_run)) - $1 # SKIP $2"; }

finish() {
  echo "1..$tests_run"
  "${before_finish[@]}"
  cd "$top" && rm -rf "$scratch"
}

# holds "A < B": arithmetic on real numbers.
holds() { awk "BEGIN { exit !($1) }" || { echo "not true: $1" && false; }; }
