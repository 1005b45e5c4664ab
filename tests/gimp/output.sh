#!/usr/bin/env bash
# Paths, SVG and enlarging, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
# shellcheck source=tests/support/svg.sh
. "$top/tests/support/svg.sh"

paths_lie_on_the_lines() {
  scheme <<'EOF'
(let* ((image (open-passes "color.png" "depth.exr"))
       (group (plug-in-inkpass-outline #:image image #:preset "plain" #:scale 1 #:line-width 2 #:paths #t))
       (paper (vector-ref (gimp-item-get-children group) 3)))
  (expect "paths" (names (gimp-image-get-paths image)) '("Contours" "Occlusions" "Creases"))
  (export image "lines.png")
  (for-each (lambda (layer) (gimp-item-set-visible layer (= layer paper))) (vector->list (gimp-item-get-children group)))
  (gimp-context-set-stroke-method STROKE-LINE)
  (gimp-context-set-line-width 2)
  (for-each (lambda (path) (gimp-drawable-edit-stroke-item paper path)) (vector->list (gimp-image-get-paths image)))
  (export image "stroked.png"))
EOF
  oiiotool --pattern constant:color=1,1,1 640x360 3 -o white.png
  holds "$(difference lines.png stroked.png) < 0.3 * $(difference lines.png white.png)"
}

svg_looks_like_the_raster() {
  local style viewer
  for style in "${styles[@]}"; do
    echo "(let ((image (open-passes \"color.png\" \"depth.exr\")))
            (gimp-image-set-resolution image 254 254)
            (plug-in-inkpass-$style #:image image #:scale 1 #:svg \"$style é.svg\") (export image \"$style.png\"))"
  done | scheme
  for style in "${styles[@]}"; do
    [[ $(xpath "$style é.svg" 'concat(/*/@width, " ", /*/@height, " ", /*/@viewBox)') == '64mm 36mm 0 0 640 360' ]]
    [[ $(xpath "$style é.svg" 'count(//*[local-name() = "g"]) = count(/*/*[@*[local-name() = "groupmode"] = "layer"])') == true ]]
    for viewer in rsvg inkscape; do
      view_with $viewer "$style é.svg" 640 360 seen.png
      for picture in seen "$style"; do oiiotool "$picture.png" --resize 160x90 -o "small-$picture.png"; done
      echo "$style in $viewer"
      holds "$(difference small-seen.png "small-$style.png") < 0.03"
    done
  done
}

plot_ignores_the_locale() {
  mkdir -p locales && localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
  for locale in C.UTF-8 de_DE.UTF-8; do
    LOCPATH=$PWD/locales LC_ALL=$locale LANGUAGE=en scheme_anew <<EOF
(plug-in-inkpass-sketch #:image (open-robot) #:svg "$locale.svg" #:settings "fill=none plotter=true pens=3 pen-width=0.35")
EOF
  done
  [[ $(LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8 locale decimal_point) == , ]]
  cmp C.UTF-8.svg de_DE.UTF-8.svg
  [[ $(xpath C.UTF-8.svg 'count(/*/*[@stroke-width = "0.35" and @fill = "none"])') == 3 ]]
  holds "$(travel_share C.UTF-8.svg) < 0.2"
}

enlarging_is_crisp() {
  scheme <<'EOF'
(let* ((image (open-robot))
       (copy (gimp-item-get-image (plug-in-inkpass-outline #:image image #:scale 1 #:enlarge 8))))
  (expect "size" (list (gimp-image-get-width copy) (gimp-image-get-height copy)) '(5120 2880))
  (export image "small.png")
  (export copy "large.png"))
EOF
  oiiotool large.png --resize:filter=box 640x360 -o reduced.png
  holds "$(difference small.png reduced.png) < 0.003"
  # Few pixels are gray, as many would be in a picture that was scaled up.
  holds "$(convert large.png -alpha off -solarize 50% -threshold 10% -format '%[fx:mean]' info:) < 0.008"
}

failed_write_changes_nothing() {
  refused 'gone/a.svg' 'folder does not exist' <<'EOF'
(define image (open-robot))
(gimp-image-clean-all image)
(catch #t (plug-in-inkpass-outline #:image image #:svg "gone/a.svg"))
(display (list 'dirty (gimp-image-is-dirty image)))
(plug-in-inkpass-outline #:image image #:svg "gone/a.svg")
EOF
  grep -qF '(dirty #f)' gimp.log
}

drawing_again_writes_no_file() {
  scheme <<'EOF'
(let* ((image (open-robot)) (group (plug-in-inkpass-outline #:image image #:svg "once.svg")))
  (call-with-output-file "once.svg" (lambda (port) (display "old" port)))
  (plug-in-inkpass-outline #:image image #:drawables (vector group)))
EOF
  [[ $(<once.svg) == old ]]
}

styles=(sketch outline hatch technical comic)
check "paths come one for each kind, and lie on the lines" paths_lie_on_the_lines
check "the SVG of every style looks like its raster, in librsvg and Inkscape" svg_looks_like_the_raster
check "a plot is the same in a German locale, and its route is short" plot_ignores_the_locale
check "an enlarged copy is the same drawing, and crisp" enlarging_is_crisp
check "a failed write leaves the image alone" failed_write_changes_nothing
check "a group does not remember its SVG file" drawing_again_writes_no_file
finish
