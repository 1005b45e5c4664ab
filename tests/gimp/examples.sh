#!/usr/bin/env bash
# The demo, and every Script-Fu example in the docs, run as they stand.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data
mkdir out

demo_draws() {
  scheme <data/scripts/demo.scm
  holds "$(difference out/robot-sketch-default.png out/robot-sketch-watercolor.png) > 0.05"
  holds "$(difference out/still-life-hatch-default.png out/still-life-hatch-engraving.png) > 0.03"
}

examples_run() {
  # shellcheck disable=SC2016
  sed -n '/^```scheme/,/^```$/{/^```/d;p}' "$top/README.md" "$top"/docs/*.md >examples.scm
  grep -q plug-in-inkpass examples.scm
  scheme <examples.scm
}

check "the demo draws its pictures" demo_draws
check "the examples in the docs run" examples_run
finish
