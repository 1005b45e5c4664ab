#!/usr/bin/env bash
# Opening meshes in a real GIMP.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

cp "$top/data/samples/gears.glb" "Zahnräder 1.GLB"
OPEN='(plug-in-inkpass-open-mesh #:file "Zahnräder 1.GLB" #:width 480 #:height 270)'
DRAW='(define (draw image file)
        (let ((group (plug-in-inkpass-outline #:image image #:hidden "dashed" #:scale 1)))
          (export image file)
          (member "Hidden lines" (names (gimp-item-get-children group)))))'

passes_are_tagged() {
  scheme <<EOF
(define (roles image) (map (lambda (tag) (car (strbreakup tag ":"))) (tags image)))
(expect "roles" (roles $OPEN) '("color" "depth" "normal" "uv" "id" "albedo"))
(expect "loaded" (car (roles (gimp-file-load RUN-NONINTERACTIVE "Zahnräder 1.GLB"))) "color")
EOF
}

every_style_draws() {
  scheme <<EOF
(for-each (lambda (style name) (let ((image $OPEN)) (style #:image image) (export image name)))
          (list plug-in-inkpass-sketch plug-in-inkpass-hatch plug-in-inkpass-technical) '("a.png" "b.png" "c.png"))
EOF
  oiiotool --pattern constant:color=1,1,1 480x270 3 -o white.png
  for file in a b c; do holds "$(difference $file.png white.png) > 0.03"; done
}

edges_outlast_saving() {
  scheme <<EOF
$DRAW
(let ((image $OPEN))
  (gimp-xcf-save RUN-NONINTERACTIVE image "mesh.xcf")
  (expect "hidden lines" (not (draw image "fresh.png")) #f))
(draw (gimp-file-load RUN-NONINTERACTIVE "mesh.xcf") "saved.png")
(expect "hidden lines of version 1" (not (draw (gimp-file-load RUN-NONINTERACTIVE "edges-v1.xcf") "old.png")) #f)
EOF
  holds "$(difference fresh.png saved.png) == 0"
}

# The fixture is a flat wall of 400 loose squares, which nothing but its stored leaves marks as foliage.
leaves_outlast_saving() {
  scheme <<'EOF'
(let ((group (plug-in-inkpass-foliage #:image (gimp-file-load RUN-NONINTERACTIVE "leaves-v1.xcf"))))
  (expect "top layer" (car (names (gimp-item-get-children group))) "Leaves"))
EOF
  refused "names 99" "ID pass holds 1, 2, 3" <<<"(plug-in-inkpass-foliage #:image $OPEN #:foliage-ids \"99\")"
}

bad_files_are_named() {
  head -c 300000 "Zahnräder 1.GLB" >short.glb
  refused short.glb "cut off" <<<'(plug-in-inkpass-open-mesh #:file "short.glb")'
  refused lost.obj <<<'(plug-in-inkpass-open-mesh #:file "lost.obj")'
}

check "a mesh opens as tagged passes, by File > Open too" passes_are_tagged
check "every style draws it" every_style_draws
check "its edges outlast saving as XCF" edges_outlast_saving
check "its leaves outlast saving, and gears are no foliage" leaves_outlast_saving
check "a cut-off or missing file is named" bad_files_are_named
finish
