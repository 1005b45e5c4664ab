#!/usr/bin/env bash
# Too little memory, a full disk and inputs that vanish leave a message, and the user's image and files as they were.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

# attempt WHAT CALL: Script-Fu that tries CALL, and prints "(WHAT failed)" or "(WHAT done)".
attempt() { echo "(display (list '$1 (catch 'failed $2 'done))) (newline)"; }

# Past this size a write fails as on a full disk, which takes no privileges.
fill_disk() { trap '' XFSZ && ulimit -f 24; }

# Under that limit GIMP 3.2 cannot load the brushes' pictures, and its complaints would fill the log.
echo '(mypaint-brush-path "")' >>"$GIMP3_DIRECTORY/gimprc"

formats=(png tga tif exr jpg svg gif webp xcf)

# write_all SEED
write_all() {
  local format
  for format in "${formats[@]}"; do
    attempt "$format" "(plug-in-inkpass-sequence #:style \"hatch\" #:inputs '(\"data/samples/gears.glb\") #:last 1
      #:output \"full/a.$format\" #:settings \"width=640 height=480 scale=0.7 paper=watercolor seed=$1\")"
  done
  echo '(define image (open-robot)) (gimp-image-clean-all image)'
  attempt still "(plug-in-inkpass-hatch #:image image #:svg \"full/still.svg\" #:seed $1)"
  echo "(display (list 'dirty (gimp-image-is-dirty image)))"
}

a_full_disk_spares_old_files() {
  write_all 1 | scheme
  [[ $(grep -c ' done)' gimp.log) == $((${#formats[@]} + 1)) ]]
  cp -r full before
  write_all 2 | (fill_disk && scheme_anew)
  if grep -F ' done)' gimp.log; then false; fi
  grep -F '(dirty #f)' gimp.log
  diff -r before full
}

# The limit is the plug-in's alone, through a script in its place.
with_memory() {
  local own=$GIMP3_DIRECTORY/plug-ins/inkpass/inkpass
  rm "$own"
  printf '#!/bin/bash\nulimit -v %d\nexec %q "$@"\n' $(($1 * 1024)) "$plug_in" >"$own"
  chmod +x "$own"
  shift
  "$@"
}

LARGE='(define image (open-robot)) (gimp-image-scale image 7000 4000)'

too_large_a_picture() {
  with_memory 1500 refused 'of memory' 'smaller size' <<EOF
$LARGE
(gimp-image-clean-all image)
$(attempt sketch '(plug-in-inkpass-sketch #:image image)')
(expect 'dirty (gimp-image-is-dirty image) #f)
(plug-in-inkpass-outline #:image image)
EOF
  grep -F '(sketch failed)' gimp.log
}

too_large_a_model() {
  truncate -s 1G huge_1024x1024x1024_uint8.raw
  with_memory 1500 refused 'of memory' <<<'(plug-in-inkpass-stipple #:file "huge_1024x1024x1024_uint8.raw")'
  with_memory 1500 refused 'of memory' <<<'(plug-in-inkpass-open-mesh #:file "data/samples/gears.glb" #:width 9000 #:height 9000)'
}

a_vanished_input_is_not_needed_again() {
  cp color.png gone.png
  scheme <<'EOF'
(let* ((image (open-passes "gone.png" "depth.exr")) (count (vector-length (gimp-image-get-layers image))))
  (file-delete "gone.png")
  (plug-in-inkpass-outline #:image image)
  (expect 'layers (vector-length (gimp-image-get-layers image)) (+ count 1)))
EOF
  [[ ! -e gone.png ]]
}

plug_in=$1
check "a full disk is told of in every format, and old files stay" a_full_disk_spares_old_files
check "an image outlives the files that it was opened from" a_vanished_input_is_not_needed_again
check "a picture that memory cannot hold is refused" too_large_a_picture
check "and so is a scan, or a mesh's picture" too_large_a_model
finish
