#!/usr/bin/env bash
# Scores drawings of real renders with an outside scorer. The figures are printed as comments.
# shellcheck source=tests/support/passes.sh
. "$(dirname "$0")/../support/passes.sh"
# shellcheck source=tests/support/svg.sh
. "$top/tests/support/svg.sh"
ln -s "$shared/passes" passes

# figure NAME VALUE "OPERATOR LIMIT"
figure() {
  echo "# $1: $2" >>figures.txt
  holds "$2 $3"
}

sketch_color() {
  scheme <<'EOF'
(let ((image (open-files PRECISION-FLOAT-LINEAR "passes/robot/colour.png" "passes/robot/depth.exr")))
  (plug-in-inkpass-sketch #:image image #:settings "fill=none jitter=0.35 diffusions=8")
  (export image "robot.png"))
EOF
  figure "sketch, color on robot" "$(score colour robot.png passes/robot/robot.exr)" ">= 0.92"
}

sketch_stray() {
  oiiotool passes/closeup/closeup.exr --ch Y=ViewLayer.Depth.Z -d float -o float.exr
  cp passes/closeup/depth16-near-black.png 16-bit.png
  cp passes/closeup/depth8-near-white.png 8-bit.png
  scheme <<'EOF'
(for-each (lambda (depth)
            (let ((image (open-files PRECISION-FLOAT-LINEAR "passes/closeup/preview.jpg" depth)))
              (plug-in-inkpass-sketch #:image image #:settings "fill=none jitter=0")
              (export image (string-append "from-" depth ".png"))))
          '("float.exr" "16-bit.png" "8-bit.png"))
EOF
  for depth in float.exr 16-bit.png 8-bit.png; do
    figure "sketch, stray on closeup, ${depth%.*}" "$(score stray "from-$depth.png" passes/closeup/freestyle-all.png)" "<= 0.01"
  done
}

PLAIN='#:preset "plain" #:settings "scale=1 line-width=1.5"'

# drawn STYLE FILE OPENING-ARGUMENTS [ARGUMENTS]: prints the Script-Fu for one drawing.
drawn() { echo "(let ((image (plug-in-inkpass-open-passes $3))) (plug-in-inkpass-$1 #:image image ${4:-}) (export image \"$2\"))"; }

exr_of() { echo "#:files '(\"passes/$1/$1.exr\")"; }

outline_scores() {
  local scene all alone
  for scene in robot gears closeup; do
    oiiotool passes/$scene/$scene.exr --ch Z=ViewLayer.Depth.Z -d float --compression zip -o $scene-z.exr 2>/dev/null
    drawn outline $scene-all.png "$(exr_of $scene)" "$PLAIN #:svg \"$scene.svg\""
    drawn outline $scene-alone.png "#:files '(\"$scene-z.exr\")" "$PLAIN"
  done | scheme
  while read -r scene all alone; do
    figure "outline, $scene, all passes" "$(score outline "$scene-all.png" "passes/$scene/freestyle-all.png")" ">= $all"
    figure "outline, $scene, float depth alone" "$(score outline "$scene-alone.png" "passes/$scene/freestyle-all.png")" ">= $alone"
  done <<<$'robot 0.95 0.90\ngears 0.98 0.97\ncloseup 0.99 0.99'
}

outline_from_loose_files() {
  local depth depths=(depth16-near-black depth16-srgb depth16-zbuffer mist16)
  for depth in "${depths[@]}"; do
    drawn outline "$depth.png" "#:files '($(printf '"passes/robot/%s.png" ' colour "$depth" normal-world id))" "$PLAIN"
  done | scheme
  for depth in "${depths[@]}"; do
    figure "outline, robot from $depth against its EXR" "$(score outline "$depth.png" robot-all.png)" ">= 0.93"
  done
}

outline_as_svg() {
  local viewer
  {
    drawn outline ink.png "$(exr_of robot)" '#:scale 1 #:svg "ink.svg"'
    drawn outline unused.png "$(exr_of robot)" "$PLAIN #:svg \"plot.svg\" #:plotter #t #:sheet \"custom\" #:sheet-width 192 #:sheet-height 108 #:sheet-margin 0"
  } | scheme
  for viewer in rsvg inkscape; do
    view_with $viewer robot.svg 960 540 seen.png
    figure "SVG of plain in $viewer" "$(score outline seen.png robot-all.png)" ">= 0.98"
    view_with $viewer ink.svg 960 540 seen.png
    figure "SVG of ink in $viewer" "$(score outline seen.png ink.png)" ">= 0.98"
  done
  view_with rsvg plot.svg 960 540 seen.png
  figure "plot against the raster" "$(score outline seen.png robot-all.png)" ">= 0.995"
  figure "plot, travel as a share of a random order's" "$(travel_share plot.svg)" "<= 0.2"
}

hatch_scores() {
  local scene tone paper lacking whole
  for scene in still-life robot; do
    drawn hatch $scene-hatch.png "$(exr_of $scene)"
    drawn hatch $scene-no-UV.png "$(exr_of $scene) #:roles \"UV=other\""
    drawn hatch $scene-no-depth.png "$(exr_of $scene) #:roles \"Depth=other Mist=other $([[ $scene == robot ]] || echo Position=other)\""
  done | scheme
  while read -r scene tone paper; do
    whole=$(score tone "$scene-hatch.png" "passes/$scene/$scene.exr")
    figure "hatch, tone on $scene" "$whole" ">= $tone"
    figure "hatch, paper on $scene" "$(score paper "$scene-hatch.png" "passes/$scene/$scene.exr")" ">= $paper"
    for lacking in UV depth; do
      figure "hatch, tone on $scene without $lacking" "$(score tone "$scene-no-$lacking.png" "passes/$scene/$scene.exr")" ">= $whole - 0.02"
    done
  done <<<$'still-life 0.894 0.35\nrobot 0.862 0.65'
}

odd_depth_draws_like_clean() {
  local kind
  for kind in clean holes packed; do
    drawn outline $kind.png "#:files '(\"$shared/faults/depth/color.png\" \"$shared/faults/depth/$kind-depth.png\")" "$PLAIN"
  done | scheme
  for kind in clean holes packed; do
    figure "outline, from $kind depth" "$(score outline $kind.png "$shared/faults/depth/lines.png")" ">= 0.95"
  done
}

# Arnold's two are in ACEScg, and so their colors are converted.
every_exr() {
  local files
  mapfile -t files < <(find passes/ "$shared/exr" -name '*.exr' ! -name 'deep-*' ! -name 'arnold-*normal*' ! -path '*/turntable/00[01][2-9].exr')
  opens_exactly "${files[@]}"
}

# What the README of the renders says each loose file holds.
true_tag() {
  case ${1##*/} in
    colour*) echo color:auto ;;
    depth.exr) echo depth:planar:black ;;
    *near-black*) echo depth:normalized:black ;;
    *near-white*) echo depth:normalized:white ;;
    *srgb*) echo depth:srgb:black ;;
    *zbuffer*) echo depth:z-buffer:black ;;
    mist*) echo depth:mist:black ;;
    normal-world*) echo normal:world ;;
    normal-camera*) echo normal:camera ;;
    uv*) echo uv:auto ;;
    id*) echo id:auto ;;
  esac
}

loose_files() {
  local file count=0 nameless
  for file in passes/*/*.png passes/*/depth.exr; do
    [[ $file != *freestyle* ]] || continue
    nameless=$((count++))/a.${file##*.}
    install -D "$file" "$nameless"
    for kind in "named $file" "nameless $nameless"; do
      echo "(display (list '${kind%% *} (equal? (tags (open-passes \"${kind#* }\")) '(\"$(true_tag "$file")\")) \"$file\"))"
      echo "(display (tags (vector-ref (gimp-get-images) 0))) (newline)"
    done
  done >loose.scm
  scheme <loose.scm | grep '#f' || true
  for kind in named nameless; do
    figure "loose files told right when $kind, of $count" "$(grep -c "($kind #t" gimp.log)" "== $count"
  done
}

camera_rotation() {
  local scene file
  for scene in robot still-life gears trees closeup turntable; do
    file=$(find passes/$scene/ -name "$scene.exr" -o -name 0001.exr)
    echo "(display (string-append \"$scene \" (camera-of (open-passes \"$file\") \"rotation\"))) (newline)"
  done | scheme
  for scene in robot still-life gears trees closeup turntable; do
    figure "camera, degrees off on $scene" "$({
      sed -n "s/^$scene //p" gimp.log | tr ';' ' '
      tr -d ' \n' <passes/$scene/camera.json | sed 's/.*"matrix_world"://; s/".*//; s/[][,]/ /g'
    } | xargs | awk '{
      for (i = 0; i < 9; i++) trace += $(i + 1) * $(10 + i + int(i / 3))
      c = (trace - 1) / 2
      printf "%.2f", atan2(sqrt(c < 1 ? 1 - c * c : 0), c) * 57.29578 }')" "< 1"
  done
}

mesh_scores() {
  local format camera='eye=8.6,-10.4,4.7 azimuth=39.75 elevation=19.38 lens=56 width=960 height=540'
  for format in glb obj ply stl; do
    echo "(let ((image (plug-in-inkpass-open-mesh #:file \"passes/gears/gears.$format\" #:settings \"$camera\")))
            (plug-in-inkpass-outline #:image image $PLAIN) (export image \"mesh-$format.png\"))"
  done | scheme
  figure "mesh edges, gears" "$(score outline mesh-glb.png passes/gears/freestyle-all.png)" ">= 0.98"
  for format in obj ply stl; do
    figure "mesh edges, $format against glb" "$(score outline mesh-$format.png mesh-glb.png)" ">= 0.98"
  done
}

steadiness() {
  local name
  scheme <<'EOF'
(for-each (lambda (name style method settings)
            (plug-in-inkpass-sequence #:style style #:method method #:inputs '("passes/turntable/####.exr")
                                      #:output (string-append name "/####.png") #:settings (string-append "scale=1 " settings)))
          '("hatch-stateless" "hatch-tracked" "sketch-stateless" "sketch-tracked" "wash")
          '("hatch" "hatch" "sketch" "sketch" "sketch") '("stateless" "tracked" "stateless" "tracked" "stateless")
          '("" "" "" "" "fill=wash paper=watercolor"))
EOF
  for name in hatch-stateless hatch-tracked; do
    figure "steady, $name" "$(score steady $name passes/turntable)" ">= 0.9"
    figure "still, $name" "$(score still $name passes/turntable)" ">= 0.9"
  done
  for name in sketch-stateless sketch-tracked wash; do figure "steady, $name" "$(score steady $name passes/turntable)" ">= 0.8"; done
}

illustrated_lines() {
  {
    drawn outline plaque.png "#:files '(\"$shared/faults/plaque/plaque.exr\")"
    for preset in ink plain; do
      echo "(let ((image (plug-in-inkpass-open-mesh #:file \"$shared/models/pine/pine.obj\")))
              (plug-in-inkpass-outline #:image image #:preset \"$preset\") (export image \"pine-$preset.png\"))"
    done
  } | scheme
  figure "outline, plaque" "$(score outline plaque.png "$shared/faults/plaque/lines.png")" ">= 0.95"
  figure "outline, stray on plaque" "$(score stray plaque.png "$shared/faults/plaque/lines.png")" "< 0.02"
  figure "outline, the pine's ink over plain's" "$(for preset in ink plain; do
    magick pine-$preset.png -alpha off -format '%[fx:1-mean] ' info:
  done | awk '{ print $1 / $2 }')" "<= 1 / 3"
}

touch figures.txt
check_shared "a depth camera's holes and packed depth draw like clean depth" odd_depth_draws_like_clean
check_shared "every EXR opens with OpenImageIO's numbers" every_exr
check_shared "loose files are told by name, and without one" loose_files
check_shared "the fitted camera is turned as the real one" camera_rotation
check_shared "strokes have the nearer object's color at high jitter" sketch_color
check_shared "a close surface is not taken for edges" sketch_stray
check_shared "outlines lie where Freestyle's do" outline_scores
check_shared "loose files give the outlines of the EXR" outline_from_loose_files
check_shared "the SVG and the plot hold the raster's lines" outline_as_svg
check_shared "hatching has the render's tone, and leaves bare paper" hatch_scores
check_shared "a mesh's edges lie where Freestyle's do, in every format" mesh_scores
check_shared "forms and markings are found, and a thicket is opened" illustrated_lines
check_shared "marks stay on their surfaces" steadiness
cat figures.txt
finish
