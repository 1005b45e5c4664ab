#!/usr/bin/env bash
# Drives File > Open Render Passes in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

one_file_brings_its_siblings() {
  run_action 'Open Render Passes'
  wait_for_window 'Choose a Render'
  choose_file "$PWD/color.png"
  wait_for_window '^Open Render Passes'
  press alt+o
  wait_for_layers 2
  has_focus '32-bit'
}

# shellcheck disable=SC2119
start_gimp
step "one chosen file opens with its siblings" one_file_brings_its_siblings
finish
