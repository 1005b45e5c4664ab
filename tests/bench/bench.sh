#!/usr/bin/env bash
# Times the plug-in beside its peers. Each figure is the median of several runs, and no start-up is counted.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=build-aux/gimp.sh
. "$top/build-aux/gimp.sh"
export LC_ALL=C.UTF-8
RUNS=7
scenes=$top/../shared/passes/scenes.py
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$top"/data/samples/robot-* "$work"
cd "$work"

median() { sort -g | awk '{ values[NR] = $1 } END { if (NR) print values[int((NR + 1) / 2)]; else exit 1 }'; }

# Prints the seconds that a command takes.
wall_time() {
  local start=$EPOCHREALTIME
  "$@" >/dev/null 2>&1 || return
  awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }'
}

median_time() { for ((run = 0; run < RUNS; run++)); do wall_time "$@"; done | median; }

difference() { awk -v a="$1" -v b="$2" 'BEGIN { print a - b }'; }

# call_time OPEN CALL: the seconds that the Script-Fu expression CALL takes on the "image" that OPEN gives.
call_time() {
  cat >call.scm <<EOF
(script-fu-use-v3)
(define (now) (let ((time (gettimeofday))) (+ (modulo (car time) 100000) (/ (cadr time) 1e6))))
(do ((run 0 (+ run 1))) ((= run $RUNS))
  (let* ((image $1) (start (now)))
    $2
    (display "seconds ") (display (- (now) start)) (newline)
    (for-each gimp-image-delete (vector->list (gimp-get-images)))))
EOF
  run_script call.scm 2>call.log | sed -n 's/^seconds //p' | median || { cat call.log >&2 && false; }
}

# call_memory OPEN CALL: the most megabytes that CALL adds at one time, in GIMP and the plug-in together.
call_memory() {
  rm -f ready
  echo "(script-fu-use-v3)
        (let ((image $1)) (call-with-output-file \"ready\" newline) (usleep 1000000) $2 (usleep 300000))" >call.scm
  setsid bash -c ". '$top/build-aux/gimp.sh' && run_script call.scm" >/dev/null 2>&1 &
  local leader=$!
  while kill -0 $leader 2>/dev/null; do
    [[ ! -e ready ]] || ps -o rss= -s $leader | awk '{ sum += $1 } END { print sum / 1024 }' || true
  done | awk 'NR == 1 { before = $1 } $1 > most { most = $1 } END { print most - before }'
}

# row TASK OURS PEER THEIRS [UNIT]
row() { awk -v task="$1" -v ours="$2" -v peer="$3" -v theirs="$4" -v number="${5:-%.2f s}" \
  'BEGIN { printf "| %s | " number " | %s | " number " | %.2f |\n", task, ours, peer, theirs, theirs / ours }'; }

has_scenes() { [[ -f $scenes ]] || { echo "Some rows need Blender scenes in $scenes." >&2 && false; }; }

# Prints the path of a scene's multilayer EXR, which is rendered once.
render() {
  local folder=$top/build/renders/$1
  [[ -f $folder/$1.exr ]] || blender -b -P "$scenes" -- "$1" 1920 1080 "$folder" --samples 12 >/dev/null
  echo "$folder/$1.exr"
}

opened() { echo "(plug-in-inkpass-open-passes #:files '(\"$1\"))"; }

bench_open() {
  local scene file channels
  has_scenes || return 0
  for scene in gears robot; do
    file=$(render $scene)
    channels=$(oiiotool "$file" --echo '{TOP.nchannels}' 2>/dev/null)
    row "Opening $scene, $channels channels" "$(call_time 0 "$(opened "$file")")" "\`oiiotool\` decoding it" \
      "$(difference "$(median_time oiiotool -i:now=1 "$file")" "$(median_time oiiotool --version)")"
    row "Its memory" "$(call_memory 0 "$(opened "$file")")" "The decoded passes" \
      $((channels * 1920 * 1080 * 4 / 1048576)) '%.0f MB'
  done
}

# loose_pair PRECISION DEPTH-FILE
loose_pair() {
  echo "(let ((image (gimp-file-load RUN-NONINTERACTIVE \"robot-color.png\")))
          (unless (= (gimp-image-get-precision image) $1) (gimp-image-convert-precision image $1))
          (gimp-image-insert-layer image (gimp-file-load-layer RUN-NONINTERACTIVE image \"$2\") 0 1)
          image)"
}

bench_sketch() {
  local peer fill open
  oiiotool robot-color.png --ch R,G,B -o flat.png
  oiiotool robot-depth.exr --subc 20 --divc -15 --clamp:min=0:max=1 -d uint8 -o robot-depth8.png
  peer=$(difference "$(median_time gmic flat.png sketchbw , -o null.pnm)" "$(median_time gmic flat.png -o null.pnm)")
  for precision in 8-bit float; do
    open=$(loose_pair PRECISION-FLOAT-LINEAR robot-depth.exr)
    [[ $precision == float ]] || open=$(loose_pair PRECISION-U8-NON-LINEAR robot-depth8.png)
    for fill in none scribble wash; do
      row "Sketch, \`fill=$fill\`, $precision image" \
        "$(call_time "$open" "(plug-in-inkpass-sketch #:image image #:fill \"$fill\")")" "G'MIC \`sketchbw\`" "$peer"
    done
  done
}

# blender_cost SCENE True|False: the seconds and megabytes of a one-sample render, with or without Freestyle's lines.
blender_cost() {
  blender -b --python-expr "
import bpy, resource, runpy, time
scenes = runpy.run_path('$scenes')
scenes['build'](scenes['argument_parser']())
bpy.context.scene.render.use_freestyle = $2
sets = bpy.context.view_layer.freestyle_settings.linesets
(sets[0] if sets else sets.new('Lines')).linestyle = bpy.data.linestyles.new('Pen')
seconds = []
while len(seconds) < 5 and sum(seconds) < 15:
    start = time.time()
    bpy.ops.render.render()
    seconds.append(time.time() - start)
print('cost', sorted(seconds)[len(seconds) // 2], resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
" -- "$1" 1920 1080 "$work/$1" --samples 1 2>&1 | sed -n 's/^cost //p'
}

bench_outline() {
  local scene open call='(plug-in-inkpass-outline #:image image)' with without
  has_scenes || return 0
  for scene in gears trees; do
    open=$(opened "$(render $scene)")
    read -ra with < <(blender_cost $scene True)
    read -ra without < <(blender_cost $scene False)
    row "Outline, $scene" "$(call_time "$open" "$call")" Freestyle "$(difference "${with[0]}" "${without[0]}")"
  done
  row "Its memory" "$(call_memory "$open" "$call")" "What Freestyle adds" "$(difference "${with[1]}" "${without[1]}")" '%.0f MB'
}

bench_hatch() {
  local scene peer
  has_scenes || return 0
  for scene in still-life robot; do
    render $scene >/dev/null
    oiiotool "$top/build/renders/$scene/colour.png" --ch R,G,B -o flat.png
    peer=$(difference "$(RUNS=3 median_time gmic flat.png fx_engrave 0.5,50,0,8,40,0,0,0,10,1,0,0,0,1,0 -o null.pnm)" \
      "$(median_time gmic flat.png -o null.pnm)")
    row "Hatch, $scene" "$(call_time "$(opened "$(render $scene)")" '(plug-in-inkpass-hatch #:image image)')" "G'MIC engrave" "$peer"
  done
}

bench_foliage() {
  local open call='(plug-in-inkpass-foliage #:image image)' with without
  has_scenes || return 0
  open=$(opened "$(render trees)")
  read -ra with < <(blender_cost trees True)
  read -ra without < <(blender_cost trees False)
  row "Foliage, trees" "$(call_time "$open" "$call")" Freestyle "$(difference "${with[0]}" "${without[0]}")"
  row "Its memory" "$(call_memory "$open" "$call")" "What Freestyle adds" "$(difference "${with[1]}" "${without[1]}")" '%.0f MB'
}

# knot TRIANGLES: writes a knotted tube as a binary STL, and prints its name.
knot() {
  python3 - "$1" <<'EOF'
import sys, numpy as np
n = int((int(sys.argv[1]) / 20) ** 0.5)
u, v = np.meshgrid(np.arange(10 * n) * 2 * np.pi / (10 * n), np.arange(n) * 2 * np.pi / n)
reach = 2 + np.cos(3 * u) + 0.45 * np.cos(v)
p = np.dstack([reach * np.cos(2 * u), reach * np.sin(2 * u), np.sin(3 * u) + 0.45 * np.sin(v)])
q, r = np.roll(p, 1, 0), np.roll(p, 1, 1)
faces = np.zeros(20 * n * n, "3f4,9f4,u2")
faces["f1"] = np.concatenate([np.dstack([p, q, r]), np.dstack([q, np.roll(q, 1, 1), r])]).reshape(-1, 9)
open(f"knot-{sys.argv[1]}.stl", "wb").write(bytes(80) + np.uint32(len(faces)).tobytes() + faces.tobytes())
EOF
  echo "knot-$1.stl"
}

illustrated() { echo "(plug-in-inkpass-technical #:image (plug-in-inkpass-open-mesh #:file \"$1\"))"; }

bench_mesh() {
  local with small large
  small=$(knot 200000)
  large=$(knot 2000000)
  row "Mesh to illustration, 2 million triangles" "$(call_time 0 "$(illustrated "$large")")" "A tenth of them" \
    "$(call_time 0 "$(illustrated "$small")")"
  row "Its memory" "$(call_memory 0 "$(illustrated "$large")")" "400 bytes a triangle" $((400 * 2000000 / 1048576)) '%.0f MB'
  has_scenes || return 0
  read -ra with < <(blender_cost gears True)
  row "Mesh to illustration, gears" "$(call_time 0 "$(illustrated "$top/data/samples/gears.glb")")" \
    "Blender, one sample, with Freestyle" "${with[0]}"
}

stippled() { echo "(plug-in-inkpass-stipple #:file \"$1\")"; }

bench_volume() {
  local scan=$top/../shared/volumes/real/bonsai.nii.gz peer whole
  [[ -f $scan ]] || { echo "The volume rows need $scan." >&2 && return; }
  peer=$(
    python3 - "$scan" <<'EOF'
import gzip, sys, time, numpy as np, scipy.ndimage as nd
tree = np.frombuffer(gzip.open(sys.argv[1]).read()[-(256**3) :], "u1").reshape(256, 256, 256)
(tree.astype("<u2") * 257).tofile("small_256x256x256_uint16.raw")
(tree.repeat(2, 0).repeat(2, 1).repeat(2, 2).astype("<u2") * 257).tofile("large_512x512x512_uint16.raw")
values, seconds = tree.astype("f4"), []
for run in range(3):
    start = time.time()
    nd.gaussian_laplace(values, 1.4), nd.gaussian_gradient_magnitude(values, 1)
    seconds.append(time.time() - start)
print(sorted(seconds)[1])
EOF
  )
  whole=$(call_time 0 "$(stippled "$scan")")
  row "Stipple, bonsai, 1080 × 1080" "$whole" "SciPy's two filters" "$peer"
  ninja -C "$top/build/release" tests/bench-views >&2
  row "A new view of it" "$("$top/build/release/tests/bench-views" "$scan" | median)" "The whole call" "$whole"
  row "Stipple, 512³ at 16 bits" "$(call_time 0 "$(stippled large_512x512x512_uint16.raw)")" "An eighth of the voxels" \
    "$(call_time 0 "$(stippled small_256x256x256_uint16.raw)")"
  row "Its memory" "$(call_memory 0 "$(stippled large_512x512x512_uint16.raw)")" "8 bytes a voxel" 1024 '%.0f MB'
}

# Each call writes to a new folder, so that no frame is skipped.
animated() {
  echo "(plug-in-inkpass-sequence #:style \"hatch\" #:inputs '(\"$1\") #:last $2
          #:output (string-append (number->string (cadr (gettimeofday))) \"/####.png\"))"
}

bench_sequence() {
  local file frame small=$top/../shared/passes/turntable
  has_scenes || return 0
  file=$(render still-life)
  for ((frame = 1; frame <= 120; frame++)); do
    ((frame > 12)) || ln -s "$file" "$(printf 'large-%04d.exr' $frame)"
    ln -s "$(printf '%s/%04d.exr' "$small" $((frame % 12 + 1)))" "$(printf 'small-%04d.exr' $frame)"
  done
  row "A hatched frame, one of twelve" "$(RUNS=3 call_time 0 "$(animated 'large-####.exr' 12)" | awk '{ print $1 / 12 }')" \
    "Opening, drawing and exporting it" "$(call_time 0 "(let ((image $(opened "$file"))) (plug-in-inkpass-hatch #:image image)
      (file-png-export #:image image #:file \"single.png\" #:format \"rgba8\" #:compression 2))")"
  row "Memory for 120 frames, 480 × 270" "$(call_memory 0 "$(animated 'small-####.exr' 120)")" "For 12" \
    "$(call_memory 0 "$(animated 'small-####.exr' 12)")" '%.0f MB'
}

(($#)) || set -- sketch open outline hatch foliage mesh volume sequence
echo "| At 1920 × 1080 | Inkpass | Peer | Its figure | Peer ÷ Inkpass |"
echo "|---|---|---|---|---|"
for name in "$@"; do
  declare -F "bench_$name" >/dev/null || { echo "There is no benchmark called '$name'." >&2 && exit 1; }
  "bench_$name"
done
