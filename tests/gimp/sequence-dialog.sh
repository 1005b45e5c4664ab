#!/usr/bin/env bash
# Setting up a turntable, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

the_scrubber_shows_other_frames() {
  run_action 'Sequence...'
  wait_for_window 'Inkpass Sequence'
  press alt+e
  enter_text 'turn=90'
  press alt+z Down
  press alt+i
  enter_text "$top/data/samples/gears.glb"
  preview_to first.png
  press alt+f Right
  preview_to second.png first.png
}

undo_takes_back_a_style() {
  press alt+s Down
  preview_to other.png second.png
  press ctrl+z
  preview_returns_to second.png
}

ok_makes_a_layer_for_each_frame() {
  press alt+o
  wait_for_layers 4
  has_focus 640x360
}

# shellcheck disable=SC2119
start_gimp
step "the scrubber shows other frames" the_scrubber_shows_other_frames
step "Ctrl+Z takes back a change of style" undo_takes_back_a_style
step "OK makes an image of the chosen size, with a layer for each frame" ok_makes_a_layer_for_each_frame
finish
