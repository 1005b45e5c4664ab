#!/usr/bin/env bash
# Volumes in a real GIMP.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

cp "$top/data/samples/ammonite.nrrd" "Ammonit ä.NRRD"
OPEN='plug-in-inkpass-stipple #:file "Ammonit ä.NRRD" #:width 300 #:height 240'

layers_paths_and_svg() {
  scheme <<EOF
(let ((image ($OPEN #:paths #t #:svg "dots.svg")))
  (expect "layers" (names (gimp-item-get-children (layer-at image 0))) '("Curves" "Dots" "Paper"))
  (expect "paths" (vector-length (gimp-image-get-paths image)) 2)
  (export image "dots.png"))
(expect "enlarged" (gimp-image-get-width ($OPEN #:enlarge 2)) 600)
(expect "loaded" (gimp-image-get-width (gimp-file-load RUN-NONINTERACTIVE "Ammonit ä.NRRD")) 1080)
EOF
  rsvg-convert -w 300 -h 240 -b white dots.svg >svg.png
  oiiotool dots.png --resize 50x40 -o a.png svg.png --resize 50x40 -o b.png
  holds "$(difference a.png b.png) < 0.02"
}

other_styles_draw_the_surface() {
  scheme <<EOF
(let ((image ($OPEN #:isosurface #t #:settings "dots=false curves=false")))
  (export image "bare.png")
  (plug-in-inkpass-hatch #:image image)
  (export image "hatched.png"))
EOF
  holds "$(difference bare.png hatched.png) > 0.03"
}

# Three slices of 0.2, 0.4 and 0.6, as OpenImageIO writes them.
stacks_of_pictures() {
  mkdir png tif
  for z in 1 2 3; do
    oiiotool --pattern "constant:color=0.$((2 * z))" 40x30 1 -d uint16 -o "png/s$((z + 8)).png" --tile 16 16 -o "tif/s$((z + 8)).tif"
  done
  oiiotool tif/s9.tif tif/s10.tif tif/s11.tif --siappendall --scanline -o pages.tif
  scheme <<'EOF'
(for-each (lambda (file) (expect file (plug-in-inkpass-volume-info #:file file) '(40 30 3 1.0 1.0 1.0 13107.0 39321.0 26214.0)))
          '("png" "tif/s10.tif" "pages.tif"))
EOF
}

a_decimal_comma_does_no_harm() {
  mkdir locales
  localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
  LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8 scheme_anew <<'EOF'
(expect "spacing" (* 2 (list-ref (plug-in-inkpass-volume-info #:file "Ammonit ä.NRRD") 3)) 1.0)
EOF
}

bad_files_are_named() {
  head -c 90000 "Ammonit ä.NRRD" >short.nrrd
  head -c 1000 /dev/zero >zero.raw
  refused short.nrrd <<<'(plug-in-inkpass-stipple #:file "short.nrrd")'
  refused zero.raw 1000 1100 <<<'(plug-in-inkpass-volume-info #:file "zero.raw" #:size-x 10 #:size-y 10 #:size-z 11 #:voxel-type "uint8")'
  refused zero.raw "nothing to draw" <<<'(plug-in-inkpass-stipple #:file "zero.raw" #:settings "size-x=10 size-y=10 size-z=10")'
}

# The table's own readers give the answers. Uneven and missing spacings are not compared.
every_sample() {
  tail -n +2 "$shared/volumes/expected.tsv" | grep -v 'minus_five\|test2d\|helix' >wanted.tsv
  echo "(with-output-to-file \"found.txt\" (lambda ()
          (for-each (lambda (file) (display (plug-in-inkpass-volume-info #:file file)) (newline))
                    '($(cut -f 1 wanted.tsv | sed "s|.*|\"$shared/volumes/&\"|")))))" | scheme
  tr -d '()' <found.txt | paste - wanted.tsv | awk -F '\t' '
    function near(a, b, share) { return a - b <= share * (b < 0 ? -b : b) && b - a <= share * (b < 0 ? -b : b) }
    { split($1, ours, " "); split($3, size, "x"); split($6, spacing, ","); right = $2 != ""
      for (i = 1; i <= 3; i++)
        right = right && ours[i] == size[i] && near(ours[6 + i], $(8 + i), 1e-6) && (spacing[i] !~ /^[0-9]/ || near(ours[3 + i], spacing[i], 1e-5))
      if (!right) { print; wrong++ } }
    END { exit wrong || NR < 40 }'
}

odd_dicom_draws_like_plain() {
  local kind
  for kind in plain monochrome1 padded enhanced; do
    echo "(export (plug-in-inkpass-stipple #:file \"$shared/faults/scan/$kind\" #:width 300 #:height 300) \"$kind.png\")"
  done | scheme
  for kind in plain monochrome1 padded enhanced; do
    oiiotool $kind.png --resize 60x60 -o $kind-small.png
    holds "$(difference $kind-small.png plain-small.png) < 0.004"
  done
}

check "a scan becomes layers, paths and SVG, by File > Open too" layers_paths_and_svg
check "other styles draw its surface" other_styles_draw_the_surface
check "PNG and TIFF slices stack" stacks_of_pictures
check "a locale with a decimal comma does no harm" a_decimal_comma_does_no_harm
check "a cut-off, mismeasured or empty scan is named" bad_files_are_named
check_shared "every sample is read as outside readers read it" every_sample
check_shared "inverted, padded and enhanced DICOM draw like plain" odd_dicom_draws_like_plain
finish
