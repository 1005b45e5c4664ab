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

undo_does_not_take_the_source_away() {
  press ctrl+z
  run_action 'Change View'
  wait_for_window 'Inkpass Change View'
  press alt+c
  wait_for_layers 6
}

a_clicked_part_is_hidden_and_the_rest_drawn() {
  run_action 'Open Mesh'
  wait_for_window 'Open Mesh'
  choose_file "$top/data/samples/gears.glb"
  wait_for_window 'Inkpass Mesh'
  preview_to whole.png
  click_at 340 130
  preview_to picked.png whole.png
  click_at 1161 464
  point_at 990 30
  preview_to hidden.png picked.png
  holds "$(share_in hidden.png '#f2c057') < $(share_in whole.png '#f2c057') / 10"
  point_at 1170 300
  act click --repeat 20 --delay 10 4
  click_at 1170 66
  press End Return
  preview_to drawn.png hidden.png
  copy_script plug-in-inkpass-open-mesh
  press alt+o
  wait_for_window '[1-9][0-9] layers'
}

# Without a screen, the image is looked into where it would be shown.
the_copied_script_draws_too() {
  scheme <<EOF
(define (gimp-display-new image)
  (if (gimp-item-is-group (vector-ref (gimp-image-get-layers image) 0)) (display "a drawing lies on top")))
$(<copied.scm)
EOF
  grep -q 'a drawing lies on top' gimp.log
}

# shellcheck disable=SC2119
start_gimp
step "dragging orbits, and the wheel zooms" the_mouse_orbits_and_zooms
step "OK opens the passes" ok_opens_the_passes
step "Undo does not take the source away" undo_does_not_take_the_source_away
step "a clicked part is hidden, and the rest is drawn in a style" a_clicked_part_is_hidden_and_the_rest_drawn
step "the copied script draws in that style too" the_copied_script_draws_too
finish
