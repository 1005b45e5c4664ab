#!/usr/bin/env bash
# Drives the dialog in GIMP's own window, as a user does. Each test goes on from where the last one ended.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

TITLE='Inkpass Sketch'

open_from_menu() {
  run_action 'Sketch...'
  wait_for_window "$TITLE"
  preview_to first.png
  fits_the_screen
  holds "$(spread first.png) > 0.1"
}

preview_follows() {
  xdotool key alt+j ctrl+a type $'0.4\t'
  preview_to jittered.png first.png
  xdotool key alt+n
  preview_to reseeded.png jittered.png
}

before_and_zoom() {
  xdotool key alt+b
  preview_to before.png reseeded.png
  xdotool key alt+a alt+1
  preview_to zoomed.png before.png
  holds "$(difference zoomed.png reseeded.png) > 0.01"
  xdotool key alt+t
  preview_to fitted.png zoomed.png
  holds "$(difference fitted.png reseeded.png) == 0"
}

saves_a_preset() {
  xdotool key alt+p sleep 0.5 key s
  wait_for_window 'Save Preset'
  xdotool type 'Wild one'
  xdotool key Return
  wait_for_window "$TITLE"
  eventually grep -qx 'jitter=0.4' "$GIMP3_DIRECTORY/inkpass/presets/sketch/Wild one.inkpass"
}

draws_what_it_showed() {
  xdotool key alt+1
  preview_to shown.png fitted.png
  xdotool key alt+u
  eventually sh -c 'timeout 5 xclip -o -selection clipboard | tee copied.scm | grep -q jitter=0.4'
  xdotool key Escape sleep 0.5 key alt+o
  wait_for_layers 7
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
  xdotool key ctrl+f
  wait_for_layers 12
  xdotool key ctrl+z
  wait_for_layers 7
}

redraws_in_place() {
  xdotool key ctrl+shift+f
  wait_for_window "$TITLE"
  preview_to reopened.png
  holds "$(difference reopened.png reseeded.png) == 0"
  xdotool key alt+f Up
  preview_to unfilled.png reopened.png
  xdotool key alt+o
  wait_for_layers 6
  xdotool key ctrl+z
  wait_for_layers 7
}

cancel_changes_nothing() {
  save_as_xcf saved.xcf
  xdotool key ctrl+shift+f
  wait_for_window "$TITLE"
  xdotool key alt+n alt+c
  wait_for_layers 7
  [[ $(xdotool getactivewindow getwindowname) != \** ]]
}

deletes_a_preset() {
  xdotool key ctrl+shift+f
  wait_for_window "$TITLE"
  preview_to again.png
  xdotool key alt+p sleep 0.5 key d sleep 1 key alt+d
  eventually test ! -e "$GIMP3_DIRECTORY/inkpass/presets/sketch/Wild one.inkpass"
}

# It goes on in the dialog that the last test left open.
outlives_its_image() {
  local dialog
  wait_for_window "$TITLE"
  dialog=$(xdotool getactivewindow)
  xdotool search --onlyvisible --name 'layers.*GIMP' windowactivate
  wait_for_layers 7
  xdotool key ctrl+w
  wait_for_window 'GNU Image'
  xdotool windowactivate "$dialog"
  wait_for_window "$TITLE"
  xdotool key alt+n
  preview_to orphaned.png again.png
  xdotool key alt+o
  wait_for_window 'GIMP Message'
  if grep -E 'inkpass.*(CRITICAL|fatal)' window.log; then false; fi
  cmp work.xcf saved.xcf
}

scheme <<<'(gimp-xcf-save RUN-NONINTERACTIVE (open-robot) "work.xcf")' >/dev/null
start_gimp work.xcf
step "the dialog opens from the menu with a drawing, and fits a small screen" open_from_menu
step "the preview follows a slider and a new seed" preview_follows
step "the preview shows the render, and zooms" before_and_zoom
step "a preset is saved" saves_a_preset
step "OK, the preview and the copied script give the same pixels" draws_what_it_showed
step "Repeat draws again, and one undo takes it back" repeats_and_undoes
step "Re-Show starts from the selected drawing and redraws it in place" redraws_in_place
step "Cancel leaves the image as it was" cancel_changes_nothing
step "a preset is deleted" deletes_a_preset
step "closing the image under the dialog does no harm" outlives_its_image
stop_gimp
finish
