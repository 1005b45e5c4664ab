#!/usr/bin/env bash
# Sequences and inkpass-batch, in a real GIMP.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

# Loose passes of four frames, in which the robot slides to the right.
folder='shot "ä" {1}'
mkdir "$folder"
for frame in 1 2 3 4; do
  oiiotool color.png --cut "320x240+$((150 - 4 * frame))+40" -o c.png depth.exr --cut "320x240+$((150 - 4 * frame))+40" -o d.exr
  mv c.png "$folder/color.0$frame.png"
  mv d.exr "$folder/depth.0$frame.exr"
done
SHOT=(--style hatch "$folder/color.##.png" "$folder/depth.##.exr")

same_frames() {
  local count=0 file
  for file in "$2"/*.png; do
    oiiotool "$file" "$1/${file##*/}" --fail 0 --diff
    count=$((count + 1))
  done
  ((count == $3))
}

parts_equal_the_whole() {
  inkpass-batch "${SHOT[@]}" -o 'whole/##.png' | tee log
  grep -q 'Frame 4 is drawn (4 of 4)' log
  holds "$(difference whole/01.png whole/04.png) > 0.01"
  inkpass-batch "${SHOT[@]}" --output='some/##.png' --frames 3-4 --jobs 2
  same_frames whole some 2
}

gnu_parallel_equals_the_whole() {
  data/farm/parallel.sh 3 "${SHOT[@]}" -o 'farm/##.png'
  same_frames whole farm 4
}

only_what_changed_is_drawn_again() {
  rm whole/02.png
  truncate -s 500 whole/03.png
  inkpass-batch "${SHOT[@]}" -o 'whole/##.png' | tee log
  [[ $(grep -c 'up to date' log) == 2 ]]
  same_frames whole farm 4
  inkpass-batch "${SHOT[@]}" -o 'some/##.png' -f 4 --settings spacing=9 | grep 'is drawn'
}

a_bad_frame_is_named_and_the_rest_drawn() {
  cp -r "$folder" broken
  rm broken/color.02.png
  truncate -s 900 broken/depth.03.exr
  if inkpass-batch -s outline 'broken/color.##.png' 'broken/depth.##.exr' -o 'rest/##.png' >log 2>&1; then false; fi
  grep -q 'Frame 2: .*color.02.png' log
  grep -q 'Frame 3: .*depth.03.exr' log
  [[ $(echo rest/*) == 'rest/01.png rest/04.png' ]]
}

inputs_are_not_overwritten() {
  if inkpass-batch "${SHOT[@]}" -o "$folder/../$folder/color.##.png" >log 2>&1; then false; fi
  grep -q 'also an input' log
  cmp "$folder/color.01.png" broken/color.01.png
  inkpass-batch --frames x 2>log || (($? == 2))
  grep -q -- '--frames cannot be “x”' log
}

every_format() {
  scheme <<'EOF'
(define (draw output) (plug-in-inkpass-sequence #:style "technical" #:inputs '("data/samples/gears.glb") #:output output #:last 2
                                                #:settings "width=160 height=90 turn=40"))
(for-each draw '("f/#-##.png" "f/#-##.tga" "f/#-##.TIF" "f/#-##.exr" "f/#-##.svg" "f/all.webp"))
(expect "layers" (vector-length (gimp-image-get-layers (draw ""))) 2)
(expect "frames" (vector-length (gimp-image-get-layers (gimp-file-load RUN-NONINTERACTIVE "f/all.webp"))) 2)
(plug-in-inkpass-sequence #:style "hatch" #:inputs '("data/samples/ammonite.nrrd") #:output "f/scan.png" #:last 1 #:settings "width=90 height=90")
EOF
  for format in png tga TIF exr svg; do cp "f/#-02.$format" "two.$format"; done
  oiiotool two.exr --colorconvert linear sRGB -d uint8 -o exr.png
  for file in two.tga two.TIF exr.png; do holds "$(difference two.png $file) < 0.003"; done
  xmllint --noout two.svg
  [[ -s f/scan.png ]]
}

the_examples_run() {
  scheme <data/scripts/turntable.scm
  [[ $(identify out/gears.gif | wc -l) == 24 ]]
  gimp-console -i --batch-interpreter=python-fu-eval --quit -b - <data/scripts/turntable.py
  holds "$(difference out/ammonite-01.png out/ammonite-08.png) > 0.02"
}

check "a frame is the same in a whole run and in jobs" parts_equal_the_whole
check "and under GNU parallel" gnu_parallel_equals_the_whole
check "only what is lost, damaged or changed is drawn again" only_what_changed_is_drawn_again
check "a missing or damaged frame is named, and the others are drawn" a_bad_frame_is_named_and_the_rest_drawn
check "an input is never overwritten, and a wrong option is explained" inputs_are_not_overwritten
check "every format holds the same picture" every_format
check "the Script-Fu and Python examples run" the_examples_run
finish
