#!/usr/bin/env bash
# Setting up a turntable, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

the_scrubber_shows_other_frames() {
  run_action 'Sequence...'
  wait_for_window 'Inkpass Sequence'
  xdotool key alt+e sleep 0.3 type 'turn=90'
  xdotool key alt+z sleep 0.3 key Down
  xdotool key alt+i sleep 0.3 type "$top/data/samples/gears.glb"
  preview_to first.png
  xdotool key alt+f sleep 0.3 key Right
  preview_to second.png first.png
}

ok_makes_a_layer_for_each_frame() {
  xdotool key alt+o
  wait_for_layers 4
  has_focus 640x360
}

# shellcheck disable=SC2119
start_gimp
step "the scrubber shows other frames" the_scrubber_shows_other_frames
step "OK makes an image of the chosen size, with a layer for each frame" ok_makes_a_layer_for_each_frame
stop_gimp
finish
