#!/usr/bin/env bash
# Opening passes, in gimp-console. OpenImageIO writes the files, and reads them as the outside judge.
# shellcheck source=tests/support/passes.sh
. "$(dirname "$0")/../support/passes.sh"

CODECS=(none rle zips zip piz pxr24 b44 b44a dwaa dwab)

oiiotool color.png --colorconvert srgb linear --ch R,G,B,A --resize 160x90 -d float -o rgba.exr
oiiotool depth.exr --ch 0 --resample:interp=0 160x90 -d float -o z.exr
layered() { echo "$1.Combined.R,$1.Combined.G,$1.Combined.B,$1.Combined.A,$1.Depth.Z"; }
oiiotool rgba.exr z.exr --chappend --chnames "$(layered ViewLayer)" -d float -o layers.exr

every_codec() {
  for codec in "${CODECS[@]}"; do
    oiiotool layers.exr -d half -d ViewLayer.Depth.Z=float --compression "$codec" -o "$codec.exr"
  done
  opens_exactly "${CODECS[@]/%/.exr}"
}

every_layout() {
  oiiotool layers.exr --tile 48 20 -o tiled.exr
  oiiotool layers.exr --origin -12+7 -o shifted.exr
  oiiotool rgba.exr --attrib name C z.exr --chnames Z --attrib name depth --crop 100x50+20+10 --siappend -o parts.exr
  for name in V Y Z; do oiiotool z.exr --chnames $name -o "lone-$name.exr"; done
  opens_exactly tiled.exr shifted.exr parts.exr lone-{V,Y,Z}.exr
}

integer_ids() {
  oiiotool --pattern constant:color=0.0000000163 160x90 1 --chnames ID -d uint32 -o whole.exr
  scheme <<<'(export-layers (open-passes "whole.exr") "whole-")'
  # 0.0000000163 of 2^32 is 70.
  iinfo --stats whole-*.tif | grep -q 'Stats Avg: 70.000000 70.000000 70.000000'
}

view_layers() {
  oiiotool layers.exr --chnames "$(layered 'Back row.001')" layers.exr --flop --chnames "$(layered Front)" --chappend -o two.exr
  scheme <<'EOF'
(let ((image (plug-in-inkpass-open-passes #:files '("two.exr") #:view-layer "front")))
  (expect "names" (names (gimp-image-get-layers image))
          '("Front.Combined" "Front.Depth" "Back row.001.Combined" "Back row.001.Depth"))
  (expect "precision" (gimp-image-get-precision image) PRECISION-FLOAT-LINEAR)
  (plug-in-inkpass-sketch #:image image #:drawables (vector (layer-at image 2)))
  (export image "back.png"))
(let ((image (open-passes "layers.exr"))) (plug-in-inkpass-sketch #:image image) (export image "alone.png"))
EOF
  holds "$(difference back.png alone.png) == 0"
}

file_open() {
  cp layers.exr 'Café RENDER.EXR'
  scheme <<'EOF'
(expect "tags" (tags (gimp-file-load RUN-NONINTERACTIVE "Café RENDER.EXR")) '("color:auto" "depth:planar:black"))
(let ((ours (gimp-file-load RUN-NONINTERACTIVE "rgba.exr")))
  (expect "parasites" (gimp-item-get-parasite-list (layer-at ours 0)) '())
  (export ours "through.png")
  (export (file-exr-load #:file "rgba.exr") "stock.png"))
EOF
  holds "$(difference through.png stock.png) == 0"
}

loose_files() {
  oiiotool depth.exr --ch 0,0,0 --chnames R,G,B -d float -o z.tif
  convert depth16.png z.pfm
  oiiotool color.png --ch R,G,B -o color.jpg
  scheme <<'EOF'
(expect "png" (tags (open-passes "depth16.png" "color.png")) '("color:auto" "depth:normalized:white"))
(expect "tiff" (tags (open-passes "z.tif" "color.jpg")) '("color:auto" "depth:planar:black"))
(expect "pfm" (tags (open-passes "color.jpg" "z.pfm")) '("color:auto" "depth:normalized:white"))
(expect "siblings" (names (gimp-image-get-layers (plug-in-inkpass-open-passes #:files '("color.png") #:siblings #t)))
        '("color.png" "depth.exr"))
(let ((image (open-passes "depth8.png" "color.png"))) (plug-in-inkpass-sketch #:image image) (export image "opened.png"))
(let ((image (open-robot))) (plug-in-inkpass-sketch #:image image) (export image "by-hand.png"))
EOF
  holds "$(difference opened.png by-hand.png) < 0.006"
  opens_exactly z.tif
  # The comparison tells pictures apart.
  if holds_channels z.tif rgba.exr; then false; fi
  grep "^lost " gimp.log
}

corrections() {
  scheme <<'EOF'
(expect "roles" (tags (plug-in-inkpass-open-passes #:files '("color.png" "depth8.png" "depth16.png")
                                                   #:roles "DEPTH8.png=mask depth16.png=depth:inverse:black"))
        '("color:auto" "depth:inverse:black" "mask:auto"))
(expect "derived" (cddr (tags (plug-in-inkpass-open-passes #:files '("layers.exr") #:derive #t)))
        '("normal:camera" "id:auto"))
EOF
}

# In the fixture, both layers have been renamed to mislead.
version_1_tags() {
  scheme <<'EOF'
(let* ((image (gimp-file-load RUN-NONINTERACTIVE "passes-v1.xcf"))
       (record (parasite-text (gimp-item-get-parasite (plug-in-inkpass-sketch #:image image) "inkpass-drawing"))))
  (expect "names" (cdr (names (gimp-image-get-layers image))) '("depth" "color"))
  (expect "depth" (record-value record "depth") (number->string (gimp-item-get-tattoo (layer-at image 2)))))
EOF
}

source_is_remembered() {
  scheme <<<'(display (parasite-text (gimp-image-get-parasite (open-passes "layers.exr") "inkpass-source")))'
  grep -qx "sha256=$(sha256sum <layers.exr | cut -d ' ' -f 1)" gimp.log
  grep -qx "uri=file://$PWD/layers.exr" "$GIMP3_DIRECTORY/inkpass/sources/$(sed -n 's/^place=//p' gimp.log)"
}

damage_is_told() {
  oiiotool depth.exr --ch R=Y,G=Y,B=Y --mulc 0.1 --clamp:max=2 -o near.exr
  convert -size 640x360 xc:black -fill red -draw 'circle 300,180 300,60' -fill '#20c0ff' -draw 'circle 150,200 150,110' \
    -quality 60 id.jpg
  scheme <<'EOF'
(open-passes "color.png" "id.jpg")
(plug-in-inkpass-sketch #:image (open-files PRECISION-U8-NON-LINEAR "color.png" "near.exr"))
EOF
  grep -q 'id.jpg.*lossy.*PNG' gimp.log
  grep -q 'near.exr.*above 1.*Open Render Passes' gimp.log
}

# mistake ARGUMENTS WORDS…: the call fails, says why, and leaves no image.
mistake() {
  local call="(plug-in-inkpass-open-passes $1)"
  shift
  refused "$@" <<<"(catch #t $call) (display (list 'images (gimp-get-images))) $call"
  grep -qF '(images #())' gimp.log
}

head -c 3000 layers.exr >cut.exr
head -c 9000 color.png >cut.png
: >empty.exr
oiiotool depth8.png --resize 360x360 -o square.png
oiiotool layers.exr --fullsize 900000x900000 -o huge.exr
oiiotool rgba.exr z.exr --chnames Z --chappend --deepen -o deep.exr
echo 'no picture' >text.png

check "every codec gives OpenImageIO's numbers" every_codec
check "tiles, parts, windows and lone channels do too" every_layout
check "whole-number channels keep their numbers" integer_ids
check "view layers are kept apart, and a filter takes the passes of its color" view_layers
check "File > Open takes a multilayer EXR, and leaves a plain one to GIMP" file_open
check "loose files open in any order and format" loose_files
check "scripts can correct roles, and derive passes" corrections
check "version 1 tags still outrank names" version_1_tags
check "the image remembers its file" source_is_remembered
check "damaged passes are told of, with the remedy" damage_is_told
check "a cut-off EXR" mistake "#:files '(\"cut.exr\")" cut.exr 'cut off'
check "a cut-off PNG" mistake "#:files '(\"depth.exr\" \"cut.png\")" cut.png 'cut off'
check "an empty file" mistake "#:files '(\"empty.exr\")" empty.exr 'is empty'
check "a missing file" mistake "#:files '(\"color.png\" \"gone.png\")" gone.png 'does not exist'
check "a file that is no picture" mistake "#:files '(\"text.png\")" text.png 'no picture'
check "passes of different aspect" mistake "#:files '(\"color.png\" \"square.png\")" square.png color.png aspect
check "a header that claims a huge size" mistake "#:files '(\"huge.exr\")" huge.exr 900000
check "a deep file" mistake "#:files '(\"deep.exr\")" deep.exr Flatten
check "no files" mistake '' 'no files'
check "a correction of a pass that is not there" mistake "#:files '(\"layers.exr\") #:roles \"Zed=depth\"" Zed Combined
finish
