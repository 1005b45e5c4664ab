#!/usr/bin/env bash
# The sketch procedure, and what all filters share, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

adds_one_group() {
  scheme <<'EOF'
(let* ((image (open-robot))
       (group (begin (export image "before.png") (plug-in-inkpass-sketch #:image image))))
  (expect "top" (layer-at image 0) group)
  (expect "layers" (names (gimp-image-get-layers image)) '("Sketch" "Background" "depth8.png"))
  (expect "parts" (names (gimp-item-get-children group)) '("Lines" "Markings" "Searching lines" "Fill" "Paper"))
  (export image "drawn.png")
  (gimp-image-remove-layer image group)
  (export image "after.png"))
EOF
  holds "$(difference before.png after.png) == 0"
  holds "$(difference before.png drawn.png) > 0.05"
}

settings_come_in_order() {
  scheme <<'EOF'
(define (draw file . call) (let ((image (open-robot))) ((car call) image) (export image file)))
(draw "a.png" (lambda (image) (plug-in-inkpass-sketch #:image image #:preset "Ballpoint" #:jitter 0.3 #:seed 4
                                                      #:ink "#aa0000" #:settings "seed=7")))
(draw "b.png" (lambda (image) (plug-in-inkpass-sketch #:image image #:preset "ballpoint"
                                                      #:settings "jitter=0.3 seed=7 ink=#aa0000")))
(draw "c.png" (lambda (image) (plug-in-inkpass-sketch #:image image #:preset "ballpoint"
                                                      #:settings "jitter=0.3 seed=4 ink=#aa0000")))
EOF
  holds "$(difference a.png b.png) == 0"
  holds "$(difference a.png c.png) > 0.001"
}

any_precision() {
  scheme <<'EOF'
(for-each (lambda (precision file)
            (let ((image (open-files precision "color.png" "depth8.png")))
              (plug-in-inkpass-sketch #:image image #:fill "wash" #:density 0)
              (plug-in-inkpass-sketch #:image image #:fill "none" #:paper "none")
              (export image file)))
          (list PRECISION-U8-NON-LINEAR PRECISION-U16-NON-LINEAR PRECISION-U16-LINEAR PRECISION-HALF-LINEAR
                PRECISION-FLOAT-LINEAR PRECISION-FLOAT-NON-LINEAR)
          '("p0.png" "p1.png" "p2.png" "p3.png" "p4.png" "p5.png"))
(let ((image (open-robot)))
  (gimp-image-convert-grayscale image)
  (gimp-item-set-name (layer-at image 1) "b")
  (plug-in-inkpass-sketch #:image image #:fill "none")
  (export image "gray.png"))
(let ((image (open-robot)))
  (gimp-drawable-desaturate (layer-at image 0) DESATURATE-LUMINANCE)
  (plug-in-inkpass-sketch #:image image #:depth (layer-at image 1) #:fill "none")
  (export image "gray-in-rgb.png"))
EOF
  for n in 1 2 3 4 5; do echo "precision $n" && holds "$(difference p0.png p$n.png) < 0.006"; done
  holds "$(difference gray.png gray-in-rgb.png) < 0.006"
}

finds_its_layers() {
  scheme <<'EOF'
(let ((image (open-robot)))
  (plug-in-inkpass-sketch #:image image #:drawables (vector (layer-at image 0)) #:depth (layer-at image 1))
  (export image "told.png"))
(let ((image (open-robot)))
  (gimp-item-set-name (layer-at image 1) "Layer 2")
  (gimp-image-lower-item image (layer-at image 0))
  (plug-in-inkpass-sketch #:image image #:drawables (vector (layer-at image 0)))
  (export image "found.png"))
EOF
  holds "$(difference told.png found.png) == 0"
}

keeps_to_the_selection() {
  scheme <<'EOF'
(let ((image (open-robot)))
  (export image "before.png")
  (gimp-image-select-rectangle image CHANNEL-OP-REPLACE 0 0 300 360)
  (plug-in-inkpass-sketch #:image image)
  (gimp-selection-none image)
  (export image "after.png"))
EOF
  for name in before after; do oiiotool $name.png --dup --cut 300x360+0+0 -o $name-in.png --pop --cut 340x360+300+0 -o $name-out.png; done
  holds "$(difference before-out.png after-out.png) == 0"
  holds "$(difference before-in.png after-in.png) > 0.05"
}

remembers_through_xcf() {
  scheme <<'EOF'
(let* ((image (open-files PRECISION-U8-NON-LINEAR "color.png" "depth16.png" "depth8.png"))
       (other (layer-at image 1)))
  (gimp-drawable-offset other #t OFFSET-WRAP-AROUND "black" 90 0)
  (plug-in-inkpass-sketch #:image image #:depth (layer-at image 2) #:preset "watercolor" #:settings "seed=12 sky=pink")
  (export image "first.png")
  (gimp-xcf-save RUN-NONINTERACTIVE image "kept.xcf"))
(let ((image (gimp-file-load RUN-NONINTERACTIVE "kept.xcf")))
  (plug-in-inkpass-sketch #:image image #:drawables (vector (layer-at image 0)))
  (expect "layers" (vector-length (gimp-image-get-layers image)) 5)
  (export image "again.png"))
EOF
  holds "$(difference first.png again.png) == 0"
}

# The fixture's group was drawn with "fill=wash searching=0 paper=none" from layers whose names tell nothing.
version_1_xcf_opens() {
  scheme <<'EOF'
(let* ((image (gimp-file-load RUN-NONINTERACTIVE "drawing-v1.xcf"))
       (group (plug-in-inkpass-sketch #:image image #:drawables (vector (layer-at image 0))
                                       #:settings "forms=false markings=false")))
  (expect "parts" (map (lambda (name) (substring name 0 4)) (names (gimp-item-get-children group))) '("Line" "Wash")))
EOF
}

# mistake SETUP ARGUMENTS WORDS…: the call fails, says why, and leaves the image alone.
mistake() {
  local setup=$1 call="(plug-in-inkpass-sketch #:image image $2)"
  shift 2
  refused "$@" <<EOF
(define image (open-robot))
$setup
(gimp-image-clean-all image)
(display (list 'failed (catch #t $call #f) 'dirty (gimp-image-is-dirty image)))
$call
EOF
  grep -qF '(failed #t dirty #f)' gimp.log
}

a_mistake_fails_the_batch() {
  if scheme_anew <<<'(plug-in-inkpass-sketch #:image (open-robot) #:settings "jiter=1")'; then false; fi
  grep -q jiter gimp.log
}

echo 'not a preset' >'my look.inkpass'

check "it adds one group and leaves the source alone" adds_one_group
check "the preset comes first, then arguments, then the settings text" settings_come_in_order
check "every precision, and gray, give the same look" any_precision
check "it finds unnamed layers, even with depth selected" finds_its_layers
check "it draws inside the selection only" keeps_to_the_selection
check "a group remembers its settings and layers through an XCF" remembers_through_xcf
check "a version 1 drawing can still be redrawn" version_1_xcf_opens
check "no depth layer" mistake '(gimp-image-remove-layer image (layer-at image 1))' '' 'depth pass' 'Open as Layers'
check "a constant depth layer" mistake '(gimp-drawable-fill (layer-at image 1) FILL-WHITE)' '' 'depth8.png' 'same value'
check "the color given as depth" mistake '' '#:drawables (vector (layer-at image 0)) #:depth (layer-at image 0)' \
  'Background' 'both the color and the depth'
check "only the color given, as depth" mistake '' '#:depth (layer-at image 0)' 'Background' 'not a depth map'
check "a 1 x 1 image" mistake '(gimp-image-scale image 1 1)' '' 'too small'
check "an indexed image" mistake '(gimp-image-convert-indexed image 0 0 32 #f #f "")' '' 'indexed' 'Mode to RGB'
check "a misspelled setting" mistake '' '#:settings "jiter=1"' 'jiter' 'jitter'
check "a misspelled preset" mistake '' '#:preset "watercolour"' 'watercolour' 'watercolor'
check "a damaged preset file" mistake '' '#:preset "my look.inkpass"' 'my look.inkpass' 'save the preset again'
check "gimp-console exits with a status other than 0" a_mistake_fails_the_batch
finish
