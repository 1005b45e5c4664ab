#!/usr/bin/env bash
# From a raw file of unknown layout to a stipple drawing, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

sed '1,/^$/d' "$top/data/samples/ammonite.nrrd" >unknown.raw.gz

the_guess_is_offered() {
  run_action 'Open Volume'
  wait_for_window 'Open Volume'
  choose_file "$PWD/unknown.raw.gz"
  wait_for_window 'Layout of unknown'
  press alt+o
  wait_for_window 'Inkpass Stipple'
  preview_to first.png
}

the_mouse_orbits_and_moves_the_window() {
  drag 400 300 90 30
  preview_to turned.png first.png
  click_at 1190 90
  preview_to dense.png turned.png
}

ok_opens_the_drawing() {
  press alt+o
  wait_for_layers 4
  has_focus '^\*'
}

# shellcheck disable=SC2119
start_gimp
step "the best guess at the layout is offered, and draws" the_guess_is_offered
step "dragging orbits, and a click on the histogram moves the window" the_mouse_orbits_and_moves_the_window
step "OK opens the drawing, as unsaved work" ok_opens_the_drawing
finish
