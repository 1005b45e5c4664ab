#!/usr/bin/env bash
# Comic pages and brushes, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

# The share of ink in every twelfth row of page.png, from row $1 on.
ink_from() { magick page.png -roll "+0-$1" -define sample:offset=1 -sample 640x30! -alpha off -format '%[fx:1-mean]' info:; }

# The screen repeats after 600 / 50 rows. Shadows lie on row 0, tones on row 6, and nothing between them.
a_page_is_bilevel_at_its_frequency() {
  scheme <<'EOF'
(let ((image (open-passes "color.png" "depth.exr")))
  (gimp-image-set-resolution image 600 600)
  (plug-in-inkpass-comic #:image image #:frequency 50 #:bilevel #t #:settings "screen=lines screen-angle=0 line-width=0.1 blacks=0")
  (export image "page.png"))
EOF
  [[ $(magick page.png -format %k info:) == 2 ]]
  holds "$(ink_from 0) > 0.03 && $(ink_from 6) > 0.03 && $(ink_from 9) == 0"
}

a_drawing_outlasts_its_brush() {
  cp "$top/tests/fuzz/seeds/brush/twig" 'Petite branche.myb'
  scheme <<'EOF'
(let ((image (open-passes "color.png" "depth.exr")))
  (plug-in-inkpass-outline #:image image #:brush "Petite branche.myb")
  (gimp-xcf-save RUN-NONINTERACTIVE image "brushed.xcf")
  (export image "before.png"))
EOF
  rm 'Petite branche.myb'
  refused "Petite branche.myb" "choose another" <<'EOF'
(plug-in-inkpass-outline #:image (open-passes "color.png" "depth.exr") #:brush "Petite branche.myb")
EOF
  scheme <<'EOF'
(let ((image (gimp-file-load RUN-NONINTERACTIVE "brushed.xcf")))
  (export (gimp-image-duplicate image) "after.png")
  (plug-in-inkpass-redraw #:image image #:drawing (vector-ref (gimp-image-get-layers image) 0) #:settings "brush=charcoal")
  (export image "redrawn.png"))
(let ((image (open-passes "color.png" "depth.exr")))
  (plug-in-inkpass-outline #:image image #:brush "classic/charcoal")
  (export image "fresh.png"))
EOF
  holds "$(difference before.png after.png) == 0 && $(difference before.png fresh.png) > 0.001"
  holds "$(difference redrawn.png fresh.png) == 0"
}

check "a page is black and white, with its screen at the print's frequency" a_page_is_bilevel_at_its_frequency
check "a drawing opens and is redrawn when its brush is gone" a_drawing_outlasts_its_brush
finish
