#!/usr/bin/env bash
# Picking objects in the preview, and choosing an SVG file, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

TITLE='Inkpass Outline'

click_at() { xdotool getactivewindow mousemove --window %1 "$1" "$2" click 1 sleep 0.8; }

a_click_leaves_an_object_out() {
  run_action 'outlines of a render'
  wait_for_window "$TITLE"
  preview_to whole.png
  # The second expander, and from its list to the pipette.
  click_at 1060 243
  xdotool key alt+v sleep 0.3 key Tab space
  xdotool getactivewindow mousemove --window %1 450 258 click 1
  preview_to picked.png whole.png
  xdotool click 1
  preview_to restored.png picked.png
  holds "$(difference restored.png whole.png) == 0"
}

ok_writes_the_svg_and_repeat_does_not() {
  # That one is closed again, and Output opened.
  click_at 1060 243
  click_at 1015 318
  xdotool key alt+g
  wait_for_window 'Write the Drawing'
  choose_file "$PWD/lines.svg"
  wait_for_window "$TITLE"
  xdotool key alt+o
  wait_for_layers 7
  grep -q Contours lines.svg
  rm lines.svg
  xdotool key ctrl+f
  wait_for_layers 12
  [[ ! -e lines.svg ]]
}

scheme <<<'(gimp-xcf-save RUN-NONINTERACTIVE (open-passes "color.png" "depth.exr") "work.xcf")' >/dev/null
start_gimp work.xcf
step "a click leaves an object out, and a second brings it back" a_click_leaves_an_object_out
step "OK writes the chosen SVG file, and Repeat does not" ok_writes_the_svg_and_repeat_does_not
stop_gimp
finish
