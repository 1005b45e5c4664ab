#!/usr/bin/env bash
# Picking objects in the preview, and choosing an SVG file, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

TITLE='Inkpass Outline'

a_click_leaves_an_object_out() {
  run_action 'outlines of a render'
  wait_for_window "$TITLE"
  preview_to whole.png
  find_setting omit-ids
  press alt+v Tab space
  click_at 450 258
  point_at 990 30
  preview_to picked.png whole.png
  click_at 450 258
  point_at 990 30
  preview_to restored.png picked.png
  holds "$(difference restored.png whole.png) == 0"
}

a_color_button_changes_the_ink() {
  local before
  before=$(convert restored.png -colorspace HSL -channel G -separate -format '%[fx:mean]' info:)
  click_at 1230 228
  wait_for_window '^Ink$'
  click_at 150 60
  press alt+o
  wait_for_window "$TITLE"
  preview_to colored.png restored.png
  holds "$(convert colored.png -colorspace HSL -channel G -separate -format '%[fx:mean]' info:) > $before + 0.002"
}

ok_writes_the_svg_and_repeat_does_not() {
  find_setting svg
  press alt+g
  wait_for_window 'Write the Drawing'
  choose_file "$PWD/lines.svg"
  wait_for_window "$TITLE"
  press alt+o
  wait_for_layers 9
  grep -q Contours lines.svg
  rm lines.svg
  press ctrl+f
  wait_for_layers 16
  [[ ! -e lines.svg ]]
}

the_plotter_is_as_it_was_left() {
  press ctrl+o
  wait_for_window 'Open Image'
  choose_file "$PWD/plotted.xcf"
  wait_for_window 'plotted.*GIMP'
  press ctrl+shift+f
  wait_for_window "$TITLE"
  press alt+o
  wait_for_window 'Write the Drawing'
  choose_file "$PWD/again.svg"
  eventually grep -qs 'width="123mm" height="77mm"' again.svg
}

a_photograph_is_drawn_from_its_color() {
  press ctrl+o
  wait_for_window 'Open Image'
  choose_file "$PWD/photo.xcf"
  wait_for_window 'photo.*GIMP'
  press ctrl+shift+f
  wait_for_window "$TITLE"
  # The plotter is still switched on.
  press alt+r
  preview_to photo.png
  holds "$(spread photo.png) > 0.05"
  press alt+o
  wait_for_window '\*photo.*GIMP'
}

scheme >/dev/null <<'EOF'
(gimp-xcf-save RUN-NONINTERACTIVE (gimp-file-load RUN-NONINTERACTIVE "color.png") "photo.xcf")
(define image (open-passes "color.png" "depth.exr"))
(gimp-xcf-save RUN-NONINTERACTIVE image "work.xcf")
(plug-in-inkpass-outline #:image image #:settings "svg=plot.svg plotter=true sheet=custom sheet-width=123 sheet-height=77")
(gimp-xcf-save RUN-NONINTERACTIVE image "plotted.xcf")
EOF
start_gimp work.xcf
step "a click leaves an object out, and a second brings it back" a_click_leaves_an_object_out
step "a color button changes the ink" a_color_button_changes_the_ink
step "OK writes the chosen SVG file, and Repeat does not" ok_writes_the_svg_and_repeat_does_not
step "a drawing reopens with its plotter's settings, and OK asks for the file" the_plotter_is_as_it_was_left
step "a picture without depth is drawn from its color" a_photograph_is_drawn_from_its_color
finish
