#!/usr/bin/env bash
# Orbiting a mesh, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

the_mouse_orbits_and_zooms() {
  run_action 'Open Mesh'
  wait_for_window 'Open Mesh'
  choose_file "$top/data/samples/gears.glb"
  wait_for_window 'Inkpass Mesh'
  preview_to first.png
  drag 400 300 90 30
  preview_to turned.png first.png
  act click 4
  preview_to zoomed.png turned.png
}

ok_opens_the_passes() {
  press alt+o
  wait_for_layers 6
}

# shellcheck disable=SC2119
start_gimp
step "dragging orbits, and the wheel zooms" the_mouse_orbits_and_zooms
step "OK opens the passes" ok_opens_the_passes
finish
