#!/usr/bin/env bash
# Drives the dialog in GIMP's own window, as a user does. Each test goes on from where the last one ended.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

TITLE='Inkpass Sketch'

open_from_menu() {
  run_action 'Sketch...'
  wait_for_window "$TITLE"
  find_setting seed
  preview_to first.png
  fits_the_screen
  holds "$(spread first.png) > 0.1"
}

preview_follows() {
  press alt+s ctrl+a
  enter_text $'0.4\t'
  preview_to jittered.png first.png
  press alt+n
  preview_to reseeded.png jittered.png
}

undo_steps_through_changes() {
  press ctrl+z
  preview_returns_to jittered.png
  press ctrl+z
  preview_returns_to first.png
  press ctrl+shift+z ctrl+shift+z
  preview_returns_to reseeded.png
  press alt+r
  preview_returns_to first.png
  press ctrl+z
  preview_returns_to reseeded.png
  # The third preset.
  click_at 330 590
  preview_to preset.png reseeded.png
  press ctrl+z
  preview_returns_to reseeded.png
}

before_and_zoom() {
  press alt+b
  preview_to before.png reseeded.png
  press alt+a alt+1
  preview_to zoomed.png before.png
  holds "$(difference zoomed.png reseeded.png) > 0.01"
  press alt+t
  preview_to fitted.png zoomed.png
  holds "$(difference fitted.png reseeded.png) == 0"
}

saves_a_preset() {
  press alt+p s
  wait_for_window 'Save Preset'
  enter_text 'Wild one'
  press Return
  wait_for_window "$TITLE"
  eventually grep -qx 'jitter=0.4' "$GIMP3_DIRECTORY/inkpass/presets/sketch/Wild one.inkpass"
}

draws_what_it_showed() {
  press alt+1
  preview_to shown.png fitted.png
  copy_script jitter=0.4
  press alt+o
  wait_for_layers 8
  save_as_xcf drawn.xcf
  scheme <<EOF
(export (gimp-file-load RUN-NONINTERACTIVE "drawn.xcf") "drawn.png")
(gimp-image-delete (vector-ref (gimp-get-images) 0))
(define copy (open-robot))
$(cat copied.scm)
(export copy "scripted.png")
EOF
  holds "$(difference drawn.png scripted.png) == 0"
  # At 1:1 the picture lies in the middle of the preview, on the theme's gray.
  convert shown.png -bordercolor "$(convert shown.png -format '%[pixel:p{2,2}]' info:)" -border 1 -trim +repage inner.png
  holds "$(difference inner.png drawn.png) < 0.001"
}

repeats_and_undoes() {
  press ctrl+f
  wait_for_layers 14
  press ctrl+z
  wait_for_layers 8
}

redraws_in_place() {
  press ctrl+shift+f
  wait_for_window "$TITLE"
  find_setting seed
  preview_to reopened.png
  holds "$(difference reopened.png reseeded.png) == 0"
  press alt+f Up
  preview_to unfilled.png reopened.png
  press alt+o
  wait_for_layers 7
  press ctrl+z
  wait_for_layers 8
}

cancel_changes_nothing() {
  save_as_xcf saved.xcf
  press ctrl+shift+f
  wait_for_window "$TITLE"
  find_setting seed
  press alt+n alt+c
  wait_for_layers 8
  [[ $(xdotool getactivewindow getwindowname) != \** ]]
}

deletes_a_preset() {
  press ctrl+shift+f
  wait_for_window "$TITLE"
  find_setting seed
  preview_to again.png
  press alt+p d alt+d
  eventually test ! -e "$GIMP3_DIRECTORY/inkpass/presets/sketch/Wild one.inkpass"
}

# It goes on in the dialog that the last test left open.
outlives_its_image() {
  local dialog
  wait_for_window "$TITLE"
  dialog=$(xdotool getactivewindow)
  xdotool search --onlyvisible --name 'layers.*GIMP' windowactivate
  wait_for_layers 8
  press ctrl+w
  wait_for_window 'GNU Image'
  xdotool windowactivate "$dialog"
  wait_for_window "$TITLE"
  press alt+n
  preview_to orphaned.png again.png
  press alt+o
  wait_for_window 'GIMP Message'
  if grep -E 'inkpass.*(CRITICAL|fatal)' window.log; then false; fi
  cmp work.xcf saved.xcf
}

scheme <<<'(gimp-xcf-save RUN-NONINTERACTIVE (open-robot) "work.xcf")' >/dev/null
start_gimp work.xcf
step "the dialog opens from the menu with a drawing, and fits a small screen" open_from_menu
step "the preview follows a slider and a new seed" preview_follows
step "Ctrl+Z and Ctrl+Shift+Z step through changes, Reset and presets" undo_steps_through_changes
step "the preview shows the render, and zooms" before_and_zoom
step "a preset is saved" saves_a_preset
step "OK, the preview and the copied script give the same pixels" draws_what_it_showed
step "Repeat draws again, and one undo takes it back" repeats_and_undoes
step "Re-Show starts from the selected drawing and redraws it in place" redraws_in_place
step "Cancel leaves the image as it was" cancel_changes_nothing
step "a preset is deleted" deletes_a_preset
step "closing the image under the dialog does no harm" outlives_its_image
finish
