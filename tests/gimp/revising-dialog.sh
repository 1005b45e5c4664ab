#!/usr/bin/env bash
# A figure in two styles is turned and exported, in GIMP's own window.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"

cp "$top/data/samples/gears.glb" .

HIGHLIGHT='#ff8cd7'

an_object_is_highlighted_and_picked() {
  run_action 'outlines of a render'
  wait_for_window 'Inkpass Outline'
  preview_to all.png
  click_at 1280 28
  point_at 410 100
  point_at 415 110
  preview_to pointed.png all.png
  holds "$(share_in pointed.png "$HIGHLIGHT") > 0.005 && $(share_in all.png "$HIGHLIGHT") == 0"
  act click 1
  point_at 990 30
  preview_to picked.png pointed.png
}

the_preview_shows_the_stack() {
  press alt+1
  preview_to shown.png picked.png
  press alt+o
  wait_for_window '\*work.*GIMP'
  save_as_xcf stacked.xcf
  scheme <<<'(export (gimp-file-load RUN-NONINTERACTIVE "stacked.xcf") "stacked.png")'
  convert shown.png -bordercolor "$(convert shown.png -format '%[pixel:p{2,2}]' info:)" -border 1 -trim +repage inner.png
  holds "$(difference inner.png stacked.png) < 0.001"
}

the_view_turns_with_its_drawing() {
  run_action 'Change View'
  wait_for_window 'Inkpass Change View'
  preview_to before.png
  holds "$(share_in before.png red) > 0.002"
  drag 400 300 60 0
  preview_to turned.png before.png
  holds "$(share_in turned.png red) > 0.002"
  press alt+o
  wait_for_window '\*work.*GIMP'
}

one_undo_takes_it_back() {
  press ctrl+z
  wait_for_window '^work.*GIMP'
  press ctrl+y
  wait_for_window '\*work.*GIMP'
}

export_to() {
  press alt+e
  wait_for_window 'Export the Drawings'
  choose_file "$PWD/$1"
  wait_for_window 'work.*GIMP'
}

a_pdf_is_120_mm_wide() {
  run_action 'Export Drawings'
  wait_for_window 'Inkpass Export'
  press alt+w ctrl+a
  enter_text 120
  export_to figure
  pdfinfo figure.pdf | grep '340.1.* x 191.3.* pts'
}

a_plot_has_three_pens() {
  run_action 'Export Drawings'
  wait_for_window 'Inkpass Export'
  preview_to page.png
  press alt+f End Tab Down alt+p Down
  preview_to sheet.png page.png
  press alt+v
  preview_to travel.png sheet.png
  export_to plot.svg
  grep -q 'width="420mm" height="297mm"' plot.svg
  holds "$(grep -c '<g ' plot.svg) == 3"
}

a_stack_is_saved_and_put_on() {
  run_action 'Stacks...'
  wait_for_window 'Inkpass Stacks'
  preview_to architect.png
  press alt+v
  wait_for_window 'Save Stack'
  press Return
  wait_for_window 'Inkpass Stacks'
  preview_to own.png architect.png
  grep -q '^objects=.' "$GIMP3_DIRECTORY/inkpass/presets/stack/My stack.inkpass"
  press alt+o
  wait_for_window 'work.*GIMP'
}

chroma() { convert "$1" -colorspace HCL -format '%[fx:maxima.g]' info:; }

a_gray_image_has_a_gray_preview() {
  run_action 'the image to grayscale'
  wait_for_window 'Grayscale.*GIMP'
  run_action 'Stacks...'
  wait_for_window 'Inkpass Stacks'
  press alt+s End
  preview_to gray.png
  holds "$(chroma own.png) > 0.5 && $(chroma gray.png) < 0.03"
  press alt+c
  wait_for_window 'work.*GIMP'
}

a_source_that_is_gone_is_asked_for() {
  mkdir -p else/where
  mv gears.glb else/where/wheels.glb
  run_action 'Change View'
  wait_for_window 'Reload Source'
  press alt+f
  wait_for_window 'Open Mesh'
  choose_file "$PWD/else/where/wheels.glb"
  wait_for_window 'Inkpass Change View'
  press alt+c
  if grep -E 'inkpass.*(CRITICAL|fatal)' window.log; then false; fi
}

scheme >/dev/null <<'EOF'
(define image (plug-in-inkpass-open-mesh #:file "gears.glb" #:width 640 #:height 360))
(plug-in-inkpass-technical #:image image #:settings "ink=red surface=material")
(gimp-xcf-save RUN-NONINTERACTIVE image "work.xcf")
EOF
start_gimp work.xcf
step "pointing highlights an object, and a click picks it" an_object_is_highlighted_and_picked
step "the preview shows the drawing within the stack" the_preview_shows_the_stack
step "a new view is shown as the drawing" the_view_turns_with_its_drawing
step "one undo takes it back" one_undo_takes_it_back
step "a PDF is as wide as was typed" a_pdf_is_120_mm_wide
step "an A3 plot has three pens" a_plot_has_three_pens
step "the drawings are saved as a stack" a_stack_is_saved_and_put_on
step "a gray image has a gray preview of a stack" a_gray_image_has_a_gray_preview
step "a source that is gone is asked for" a_source_that_is_gone_is_asked_for
finish
