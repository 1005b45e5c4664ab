#!/usr/bin/env bash
# What a sequence does to the files around it, in a real GIMP. One start of GIMP makes many calls.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

oiiotool color.png --resize 64x36 -o c.png depth.exr --resample:interp=0 64x36 -o d.exr
oiiotool c.png --ch R,G,B d.exr --chnames Z --chappend -d float -o all.exr

# make_scan FOLDER: slices of a square that shrinks.
make_scan() {
  mkdir -p "$1"
  local z slices=()
  for z in 1 2 3 4 5 6; do slices+=(--create 16x16 1 --fill:color=1 "$((12 - z))x8+3+4" -d uint8 -o "$1/s0$z.png"); done
  oiiotool "${slices[@]}"
}

# make_shot FOLDER FRAME…: loose passes.
make_shot() {
  local frame
  mkdir -p "$1"
  for frame in "${@:2}"; do cp c.png "$1/color.$frame.png" && cp d.exr "$1/depth.$frame.exr"; done
}

# make_model FOLDER: a mesh with a material and a texture.
make_model() {
  mkdir -p "$1"
  printf 'mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nusemtl a\n' >"$1/m.obj"
  printf 'f %s/1 %s/1 %s/1\n' 1 2 3 1 2 4 1 3 4 2 3 4 >>"$1/m.obj"
  printf 'newmtl a\nKd 1 0 0\nmap_Kd t01.png\n' >"$1/m.mtl"
  cp c.png "$1/t01.png"
}

# call LABEL STYLE INPUT OUTPUT SETTINGS: Script-Fu that prints "LABEL: done", or the label and the error on one line.
call() {
  printf '(attempt "%s" (lambda () (plug-in-inkpass-sequence #:style "%s" #:inputs (list "%s") #:output "%s" #:settings "%s")))\n' "$@"
}

ATTEMPT='(define (attempt label action)
  (let ((outcome (call/cc (lambda (leave) (set! *error-hook* (lambda (text . rest) (leave text))) (action) "done"))))
    (display (string-append label ": " (list->string (map (lambda (c) (if (char=? c #\newline) #\space c)) (string->list outcome)))))
    (newline)))'

# Makes the calls on standard input.
run_calls() { { echo "$ATTEMPT" && cat; } | scheme; }

# said LABEL PATTERN
said() { grep -q "^$1: .*$2" gimp.log; }

TINY='width=48 height=48 last=2'
PLOT='siblings=true last=1 plotter=true pen-files=true'

inputs_are_spared() {
  local label
  make_scan in/scan
  make_shot in/shot 001 002
  make_model in/model
  mkdir in/hard in/soft
  ln -s scan in/linked
  ln in/scan/s03.png in/hard/02.png
  ln -s ../model/m.mtl in/soft/all.gif
  ln -s ../model/m.mtl in/soft/01-1.svg
  cp -a in before
  {
    call slices stipple in/scan 'in/scan/s##.png' "$TINY"
    call series stipple in/scan/s06.png 'in/shot/../linked/s##.png' "$TINY overwrite=true"
    call hard stipple in/scan 'in/hard/##.png' "$TINY overwrite=true parts=2 part=1"
    call new stipple in/scan 'in/scan/ink##.png' "$TINY"
    call sibling hatch 'in/shot/color.###.png' 'in/shot/depth.###.exr' 'siblings=true'
    call pass hatch 'in/shot/color.###.png' 'in/shot/normal.###.png' 'siblings=true'
    call texture hatch in/model/m.obj 'in/model/t##.png' "$TINY"
    call gif hatch in/model/m.obj in/soft/all.gif "$TINY overwrite=true"
    call pen hatch in/model/m.obj 'in/soft/##.svg' "$TINY overwrite=true plotter=true pen-files=true"
    call pdf hatch in/model/m.obj 'in/model/##.png' "$TINY svg=figure.pdf"
    call plot hatch in/model/m.obj 'in/model/##.png' "$TINY plotter=true"
  } | run_calls
  diff -r --no-dereference before in
  for label in slices series hard sibling texture gif pen; do said $label 'also an input'; done
  for label in new pass; do said $label 'taken for an input'; done
  said pdf 'figure.pdf.*End the name in .svg'
  said plot 'output is not SVG'
}

# draw_all SETTINGS: one job of each kind.
draw_all() {
  call frames hatch 'shot/color.###.png' 'ink/f##.png' "siblings=true $1"
  call gif hatch 'shot/color.###.png' ink/all.gif "siblings=true $1"
  call xcf hatch 'shot/color.###.png' ink/all.xcf "siblings=true $1"
  call plot outline 'shot/color.###.png' 'ink/##.svg' "$PLOT $1"
}

changed() { { diff -rq -x .inkpass retouched ink || true; } | grep -o ' ink/[^ ]*'; }

work_is_kept() {
  local label
  make_shot shot 001 002 003
  draw_all '' | run_calls
  mogrify -negate ink/f02.png ink/all.gif
  echo '<!-- mine -->' >>ink/01-1.svg
  rm -f ink/.inkpass/all.xcf.stamp
  cp -r ink retouched
  draw_all '' | run_calls
  diff -r retouched ink
  for label in frames gif plot; do said $label 'done$'; done
  grep -q 'f02.png” is kept' gimp.log
  said xcf 'all.xcf” is kept'

  draw_all seed=2 | run_calls
  [[ $(changed | xargs) == 'ink/f01.png ink/f03.png' ]]
  said frames 'f02.png” is kept'
  said gif 'all.gif” is kept'
  said plot '01-1.svg” is kept'

  draw_all 'seed=2 overwrite=true' | run_calls
  [[ $(grep -c ': done$' gimp.log) == 4 && $(changed | wc -l) == 7 ]]
}

draw_dependents() {
  call model technical model/m.obj 'of-model/##.png' "$TINY"
  call scan stipple scan/s01.png scan/spin.gif "$TINY"
  call shot outline 'shot/color.###.png' 'of-shot/##.png' 'siblings=true last=2'
}

changes_are_followed() {
  make_model model
  make_scan scan
  make_shot shot 001 002 003
  { draw_dependents && draw_dependents; } | run_calls
  [[ $(grep -c 'is up to date' gimp.log) == 6 ]]
  mogrify -negate model/t01.png
  cp scan/s01.png scan/s04.png
  oiiotool d.exr --flop -o shot/depth.002.exr
  draw_dependents | run_calls
  [[ $(grep -c 'is drawn' gimp.log) == 6 ]]
}

a_failed_job_leaves_the_gif() {
  make_shot gap 001 002 003
  inkpass-batch -s hatch -o whole.gif 'gap/color.###.png' 'gap/depth.###.exr'
  cp whole.gif good.gif
  rm gap/depth.002.exr
  if inkpass-batch -s hatch -o whole.gif 'gap/color.###.png' 'gap/depth.###.exr' >log 2>&1; then false; fi
  cmp whole.gif good.gif
  grep -q 'whole.gif” is left as it was' log
}

no_file_names_the_patient() {
  local format
  make_scan Doe_Jane/Roe_Ann
  {
    for format in png tga tif exr jpg svg; do call $format stipple Doe_Jane/Roe_Ann "Doe_Jane/ink/##.$format" "$TINY last=1"; done
    for format in gif webp xcf; do call $format hatch Doe_Jane/Roe_Ann "Doe_Jane/ink/all.$format" "$TINY last=1"; done
  } | run_calls
  [[ $(grep -c ': done$' gimp.log) == 9 ]]
  if grep -rE 'Doe_Jane|Roe_Ann' Doe_Jane/ink; then false; fi
}

a_wildcard_draws_every_frame() {
  local odd=$'caf\xe9 "1"' frame status=0
  make_shot "home/$odd" -2 -1 9 10
  printf '[inkpass]\nversion=1\nstyle=hatch\n[settings]\npaper=none\n' >"home/$odd/bare.inkpass"
  oiiotool --pattern constant:color=1e10 64x36 1 -d float -o empty.exr
  cp empty.exr "home/$odd/depth.9.exr"
  echo mine >"home/$odd/ink010.png"
  # shellcheck disable=SC2088
  HOME=$PWD/home inkpass-batch -s hatch -p "~/$odd/bare.inkpass" -o "~/$odd/ink###.png" "home/$odd"/[cd]* >log 2>&1 || status=$?
  cat log
  ((status == 1))
  grep -aq 'ink010.png” is kept' log
  [[ $(<"home/$odd/ink010.png") == mine ]]
  for frame in -02 -01; do holds "$(convert png:- -format '%[fx:mean.a]' info: <"home/$odd/ink$frame.png") > 0.001"; done
  [[ $(convert png:- -format '%w %[fx:maxima.a]' info: <"home/$odd/ink009.png") == '64 0' ]]
}

a_long_list_fits() {
  local folder frame
  folder=$(printf '%0200d/' 1 2 3 4 5 6)
  mkdir -p "$folder" home/many
  for frame in {-150..150}; do : >"$folder/f$frame.exr"; done
  for frame in -2 -1; do cp all.exr "$folder/f$frame.exr"; done
  echo mine >home/many/f-1.png
  # shellcheck disable=SC2088
  HOME=$PWD/home inkpass-batch -s outline --frames -2--1 --overwrite -o '~/many/f##.png' "$folder"*.exr
  [[ $(identify -format '%f %w ' home/many/*) == 'f-1.png 64 f-2.png 64 ' ]]
}

a_filter_takes_a_tilde() {
  mkdir -p home
  cp c.png d.exr home/
  HOME=$PWD/home scheme_anew <<'EOF'
(define image (open-passes "~/c.png" "~/d.exr"))
(plug-in-inkpass-outline #:image image #:svg "~/argument.svg")
(plug-in-inkpass-outline #:image image #:settings "svg=~/text.svg")
EOF
  xmllint --noout home/{argument,text}.svg
}

check "no input is written over or added to, and a plot needs an SVG" inputs_are_spared
check "retouched and other people's files are kept, unless overwrite is set" work_is_kept
check "a changed texture, slice or sibling is drawn" changes_are_followed
check "a job with a failed frame leaves a good GIF" a_failed_job_leaves_the_gif
check "no format and no stamp holds the name of a scan or its folder" no_file_names_the_patient
check "a wildcard draws every frame, whatever its number or name, and an empty one is paper" a_wildcard_draws_every_frame
check "a list of files may be longer than an argument" a_long_list_fits
check "a filter's files may be named with a tilde" a_filter_takes_a_tilde
finish
