#!/usr/bin/env bash
# Comic's dialog, and choosing a MyPaint brush by its picture, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

TITLE='Inkpass Comic'

a_brush_is_chosen_by_its_picture() {
  run_action 'render as a comic'
  wait_for_window "$TITLE"
  find_setting mypaint
  preview_to pen.png
  # The brush's button, a picture on its sheet, and the button that takes it away.
  click_at 1176 361
  click_at 1000 480
  preview_to brushed.png pen.png
  click_at 1295 361
  preview_returns_to pen.png
}

the_light_moves_only_when_dragged() {
  find_setting 'drag to move'
  point_at 1140 380
  point_at 1165 385
  preview_returns_to pen.png
  act click 1
  preview_to lit.png pen.png
  press alt+o
  wait_for_window '\*work.*GIMP'
}

scheme >/dev/null <<'EOF'
(gimp-xcf-save RUN-NONINTERACTIVE (open-passes "color.png" "depth.exr") "work.xcf")
EOF
start_gimp work.xcf
step "a brush is chosen by its picture" a_brush_is_chosen_by_its_picture
step "the light moves only when it is dragged" the_light_moves_only_when_dragged
finish
