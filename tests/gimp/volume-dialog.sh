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

# However long a drawing takes, there are pictures before the mouse rests.
pictures_come_during_a_drag() {
  local before moves=()
  for _ in {1..150}; do moves+=(mousemove_relative 1 0 sleep 0.01); done
  point_at 300 300
  act mousedown 1
  before=$(grep -c 'DEBUG.* shown ' window.log)
  xdotool "${moves[@]}"
  act mouseup 1
  (($(grep -c 'DEBUG.* shown ' window.log) > before + 2))
  [[ $(grep -o 'shown d.*' window.log | tail -n 1) == 'shown drawing' ]]
}

ok_opens_the_drawing() {
  press alt+o
  wait_for_layers 4
  has_focus '^\*'
}

a_folder_offers_its_stacks() {
  mkdir stacks
  for z in 1 2 3 4 5 6; do
    convert -size 40x40 xc:black "stacks/empty$z.png"
    convert -size 40x40 xc:black -fill white -draw "circle 20,20 20,$((24 + 2 * z))" "stacks/funnel$z.png"
  done
  run_action 'Open Volume'
  wait_for_window 'Open Volume'
  choose_file "$PWD/stacks/"
  press alt+f
  wait_for_window 'Choose a Series'
  press Down Return
  wait_for_window 'Inkpass Stipple'
  preview_to funnel.png
}

# shellcheck disable=SC2119
G_MESSAGES_DEBUG=Inkpass start_gimp
step "the best guess at the layout is offered, and draws" the_guess_is_offered
step "dragging orbits, and a click on the histogram moves the window" the_mouse_orbits_and_moves_the_window
step "pictures come while the view is dragged, and the last is the drawing" pictures_come_during_a_drag
step "OK opens the drawing, as unsaved work" ok_opens_the_drawing
step "a folder is opened, and one of its stacks chosen" a_folder_offers_its_stacks
finish
