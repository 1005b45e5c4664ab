#!/usr/bin/env bash
# Times the plug-in beside its peers.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=build-aux/gimp.sh
. "$top/build-aux/gimp.sh"
# shellcheck source=tests/bench/measure.sh
. "$top/tests/bench/measure.sh"
# shellcheck source=tests/bench/inputs.sh
. "$top/tests/bench/inputs.sh"
export LC_ALL=C.UTF-8
build=$top/build/release
ninja -C "$build" tests/bench-{core,extremes,floor,views} >/dev/null
use_timed_profile "$top/build/bench-profile" "$build"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

bench_open() {
  local file channels
  has_scenes || return 0
  for file in "$(subject tokyo)" "$(subject car)" "$(subject pine)" "$(render robot)"; do
    channels=$(oiiotool "$file" --echo '{TOP.nchannels}' 2>/dev/null)
    call_row "Opening ${file##*/}, $channels channels" 0 "$(opened "$file")" "\`oiiotool\` decoding it" \
      "$(difference "$(median_time oiiotool -i:now=1 "$file")" "$(median_time oiiotool --version)")"
  done
  row "Its memory" "$(call_memory 0 "$(opened "$file")")" "The decoded passes" $((channels * 1920 * 1080 * 4 / 1048576)) '%.0f MB'
}

# gmic_time MODEL FILTER…: on that model's render, less reading it.
gmic_time() {
  local file
  file=$(subject "$1")
  oiiotool "${file%.exr}.png" --ch R,G,B -o flat.png
  difference "$(RUNS=3 median_time gmic flat.png "${@:2}" -o null.pnm)" "$(median_time gmic flat.png -o null.pnm)"
}

bench_sketch() {
  local model
  has_scenes || return 0
  for model in tokyo car; do
    call_row "Line sketch, $model" "$(opened "$(subject $model)")" '(plug-in-inkpass-sketch #:image image #:fill "none")' \
      "G'MIC \`sketchbw\`" "$(gmic_time $model sketchbw ,)"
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
    call_row "Outline, $scene" "$open" "$call" Freestyle "$(difference "${with[0]}" "${without[0]}")"
  done
  row "Its memory" "$(call_memory "$open" "$call")" "What Freestyle adds" "$(difference "${with[1]}" "${without[1]}")" '%.0f MB'
}

bench_hatch() {
  local model
  has_scenes || return 0
  for model in tokyo car; do
    call_row "Hatch, $model" "$(opened "$(subject $model)")" '(plug-in-inkpass-hatch #:image image)' "G'MIC engrave" \
      "$(gmic_time $model fx_engrave 0.5,50,0,8,40,0,0,0,10,1,0,0,0,1,0)"
  done
}

bench_foliage() {
  local open call='(plug-in-inkpass-foliage #:image image)' with without
  has_scenes || return 0
  open=$(opened "$(render trees)")
  read -ra with < <(blender_cost trees True)
  read -ra without < <(blender_cost trees False)
  call_row "Foliage, trees" "$open" "$call" Freestyle "$(difference "${with[0]}" "${without[0]}")"
  row "Its memory" "$(call_memory "$open" "$call")" "What Freestyle adds" "$(difference "${with[1]}" "${without[1]}")" '%.0f MB'
}

illustrated() { echo "(plug-in-inkpass-technical #:image (plug-in-inkpass-open-mesh #:file \"$1\"))"; }

# The seconds of the render alone, without Blender's start and its reading of the file.
street_cost() {
  blender -b --python-expr "
import bpy, runpy, time
runpy.run_path('$models/render.py')
bpy.context.scene.render.use_freestyle = True
sets = bpy.context.view_layer.freestyle_settings.linesets
(sets[0] if sets else sets.new('Lines')).linestyle = bpy.data.linestyles.new('Pen')
start = time.time()
bpy.ops.render.render()
print('cost', time.time() - start)
" -- "$models/tokyo.glb" "$work/street" width=1920 height=1080 samples=1 floor=0 2>&1 | sed -n 's/^cost //p'
}

bench_mesh() {
  local with small large
  small=$(knot 200000)
  large=$(knot 2000000)
  call_row "Mesh to illustration, 2 million triangles" 0 "$(illustrated "$large")" "A tenth of them" \
    "$(timed 0 "$(illustrated "$small")")"
  row "Its memory" "$(call_memory 0 "$(illustrated "$large")")" "400 bytes a triangle" $((400 * 2000000 / 1048576)) '%.0f MB'
  has_scenes || return 0
  read -ra with < <(blender_cost gears True)
  call_row "Mesh to illustration, gears" 0 "$(illustrated "$top/data/samples/gears.glb")" \
    "Blender, one sample, with Freestyle" "${with[0]}"
  call_row "Mesh to illustration, the street" 0 "$(illustrated "$models/tokyo.glb")" \
    "Blender, one sample, with Freestyle" "$(street_cost)"
}

stippled() { echo "(plug-in-inkpass-stipple #:file \"$1\")"; }

bench_volume() {
  local scan=$top/../shared/volumes/real/bonsai.nii.gz peer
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
  call_row "Stipple, bonsai, 1080 × 1080" 0 "$(stippled "$scan")" "SciPy's two filters" "$peer"
  call_row "Stipple, 512³ at 16 bits" 0 "$(stippled large_512x512x512_uint16.raw)" "An eighth of the voxels" \
    "$(timed 0 "$(stippled small_256x256x256_uint16.raw)")"
  row "Its memory" "$(call_memory 0 "$(stippled large_512x512x512_uint16.raw)")" "8 bytes a voxel" 1024 '%.0f MB'
}

# new_view FILE STYLE CALL
new_view() {
  local whole kind
  whole=$(RUNS=5 timed 0 "$3")
  "$build/tests/bench-views" "$1" "$2" >views.log
  for kind in draft finished; do
    row "A new view of ${1##*/}, $kind" "$(sed -n "s/^$kind //p" views.log | median)" "The whole call" "$whole" '%.3f s'
  done
}

bench_views() {
  local file
  has_scenes || return 0
  for file in "$top"/../shared/volumes/real/{bonsai,carp}.nii.gz; do new_view "$file" stipple "$(stippled "$file")"; done
  for file in "$models"/{tokyo,car}.glb; do new_view "$file" technical "$(illustrated "$file")"; done
}

# dragged WHAT ARGUMENTS-OF-DRAG.SH…
dragged() {
  local pictures held
  RESULT=$work/drag.txt bash "$top/tests/bench/drag.sh" "$build/plug-ins/inkpass" "${@:2}" >/dev/null
  read -r pictures held <drag.txt
  row "Dragging $1, with $pictures pictures a second: the longest hold" "$held" "Two screen frames" 33 '%.0f ms'
}

bench_drag() {
  local hatch='pen and ink, with lines'
  has_scenes || return 0
  dragged "Hatch's Simplify, 1920 × 1080" "$(subject tokyo)" "$hatch" 227
  dragged "Hatch's Simplify, 3840 × 2160" "$(subject tokyo 3840 2160)" "$hatch" 227
  dragged "Hatch's Line width, 3840 × 2160" "$(subject tokyo 3840 2160)" "$hatch" 198
  dragged "the view of tokyo.glb" "$models/tokyo.glb" 'Open Mesh'
  dragged "the view of bonsai.nii.gz" "$top/../shared/volumes/real/bonsai.nii.gz" 'Open Volume'
}

# Only on request: it needs 6 GB of memory and 4 GB of disk.
bench_huge() {
  local small large
  small=$(RUNS=1 timed 0 "$(illustrated "$(knot 2000000)")")
  large=$(illustrated "$(knot 20000000)")
  row "Mesh to illustration, 20 million triangles" "$(RUNS=1 timed 0 "$large")" "Ten of 2 million" "$(awk "BEGIN { print 10 * $small }")"
  row "Its memory" "$(call_memory 0 "$large")" "400 bytes a triangle" $((400 * 20000000 / 1048576)) '%.0f MB'
  python3 - "$top/../shared/volumes/real/bonsai.nii.gz" <<'EOF'
import gzip, sys, numpy as np
tree = np.frombuffer(gzip.open(sys.argv[1]).read()[-(256**3) :], "u1").reshape(256, 256, 256).astype("<u2") * 257
for side in 512, 1024:
    with open(f"tree_{side}x{side}x{side}_uint16.raw", "wb") as file:
        for plane in tree:
            file.write(plane.repeat(side // 256, 0).repeat(side // 256, 1).tobytes() * (side // 256))
EOF
  small=$(RUNS=1 timed 0 "$(stippled tree_512x512x512_uint16.raw)")
  large=$(stippled tree_1024x1024x1024_uint16.raw)
  row "Stipple, 1024³ at 16 bits" "$(RUNS=1 timed 0 "$large")" "Eight of 512³" "$(awk "BEGIN { print 8 * $small }")"
  row "Its memory" "$(call_memory 0 "$large")" "8 bytes a voxel" 8192 '%.0f MB'
}

# Prints the call that explodes and numbers a plate with so many pins, of 40 kinds.
exploded() {
  awk -v count="$1" 'BEGIN {
    side = int(sqrt(count)) + 1
    for (n = 0; n < count; n++) {
      x = n ? n % side : side / 2; y = n ? int(n / side) : side / 2; r = n ? 0.3 : side / 1.3; h = n ? 1.5 + n % 40 / 20 : 1
      print "o pin" n
      for (i = 0; i < 32; i++) print "v", x + r * cos(i * 0.3926991), int(i / 16) * h, y + r * sin(i * 0.3926991)
      for (i = 0; i < 16; i++) print "f", i - 32, (i + 1) % 16 - 32, (i + 1) % 16 - 16, i - 16
      for (i = 0; i < 32; i++) printf "%s %d%s", i % 16 ? "" : "f", i - 32, i % 16 == 15 ? "\n" : ""
    }
  }' >"pins-$1.obj"
  echo "(plug-in-inkpass-technical #:image (plug-in-inkpass-open-mesh #:file \"pins-$1.obj\" #:explode 1) #:callouts \"numbers\")"
}

bench_parts() {
  row "Exploded and numbered, 2,000 parts" "$(RUNS=3 timed 0 "$(exploded 2000)")" "A tenth of them" "$(RUNS=3 timed 0 "$(exploded 200)")"
  row "The same, 20,000 parts" "$(RUNS=3 timed 0 "$(exploded 20000)")" "A tenth of them" "$(RUNS=3 timed 0 "$(exploded 2000)")"
}

# batch_time FILE FRAMES: of so many hatched frames of one render, and with them the command's start.
batch_time() {
  local frame
  rm -rf shot ink
  mkdir shot
  for ((frame = 1; frame <= $2; frame++)); do ln -s "$1" "$(printf 'shot/%04d.exr' $frame)"; done
  wall_time time -f %M -o peak.txt inkpass-batch --style hatch --output 'ink/####.png' 'shot/####.exr'
}

bench_sequence() {
  local file few small=$top/../shared/passes/turntable/0001.exr
  has_scenes || return 0
  for file in "$(subject tokyo)" "$(subject car)" "$(render robot)"; do
    row "A hatched frame of ${file##*/}, one of 16" "$(batch_time "$file" 16 | awk '{ print $1 / 16 }')" \
      "\`oiiotool\` making a PNG of it" "$(RUNS=3 median_time oiiotool "$file" -o peer.png)" '' " | $(peak)"
  done
  few=$(batch_time "$small" 12)
  row "120 frames, 480 × 270, after 12 in $(peak) MB" "$(batch_time "$small" 120)" "Ten times 12" "$(awk "BEGIN { print 10 * $few }")" '' " | $(peak)"
}

# A style, the model that it draws, and its settings.
read -ra cases <<<"${CASES:-outline,tokyo sketch,tokyo,fill=none hatch,tokyo comic,tokyo technical,car foliage,pine \
  sketch,car,fill=scribble sketch,car,fill=wash}"

# each_case COMMAND…: with $style, $scene, $settings, $task and $call set.
each_case() {
  local case style scene settings task call
  has_scenes || return 0
  for case in "${cases[@]}"; do
    IFS=, read -r style scene settings <<<"$case"
    task="${style^} of $scene"${settings:+, \`$settings\`}
    call="(plug-in-inkpass-$style #:image image #:settings \"$settings\")"
    "$@"
  done
}

# over_floor WIDTH HEIGHT. The floor's first call draws too, which the median leaves out.
over_floor() {
  local times open
  rm -rf floor
  open=$(opened "$(subject "$scene" "$1" "$2")")
  mapfile -t times < <(KEEP=1 timed "$open" "$call" \
    "(inkpass-floor #:image image #:style \"$style\" #:settings \"$settings\" #:folder \"floor\")")
  row "$task, $1 × $2" "${times[0]}" "The floor" "${times[1]}" '' "$(stages)"
  # That had no Comic.
  [[ $style == comic ]] || row "The same" "${times[0]}" "$RELEASE" "$(KEEP=1 as_released timed "$open" "$call")"
}

bench_floor() { each_case over_floor 1920 1080; }

bench_media() {
  local open pen medium
  has_scenes || return 0
  open=$(opened "$(subject car)")
  pen=$(timed "$open" '(plug-in-inkpass-hatch #:image image)')
  for medium in pencil charcoal marker brush; do
    row "Hatch in $medium" "$(timed "$open" "(plug-in-inkpass-hatch #:image image #:medium \"$medium\")")" "In pen" "$pen"
  done
}

bench_floor-4k() { RUNS=3 each_case over_floor 3840 2160; }

grow() {
  local small large
  small=$(KEEP=1 RUNS=5 timed "$(opened "$(subject "$scene")")" "$call")
  large=$(KEEP=1 RUNS=3 timed "$(opened "$(subject "$scene" 6072 3416)")" "$call")
  row "$task, 6072 × 3416, $(($(peak) * 1048576 / 6072 / 3416)) bytes a pixel" "$large" "Ten calls at 1920 × 1080" \
    "$(awk "BEGIN { print 10 * $small }")" '' "$(RUNS=3 stages)"
}

bench_growth() { each_case grow; }

core_time() { sed -n "s/^$1 //p" core.log | median; }

inside() {
  local whole
  whole=$(KEEP=1 RUNS=5 timed "$(opened "$(subject "$scene")")" "$call")
  "$build/tests/bench-core" "$(subject "$scene")" "$style" "$settings" "$RUNS" >core.log
  row "$task: its stages on two threads" "$(core_time threads-2)" "On one" "$(core_time threads-1)" '%.3f s'
  row "$task: preview of a pen change" "$(core_time pen)" "The whole call" "$whole" '%.3f s'
  row "$task: preview of a new placement" "$(core_time place)" "The whole call" "$whole" '%.3f s'
}

bench_stages() { each_case inside; }

slowest() {
  local seconds text
  command time -f %M -o peak.txt "$build/tests/bench-extremes" "$(subject "$scene")" "$style" "$settings" >extremes.log
  read -r seconds text < <(sort -gr extremes.log)
  row "$task at its slowest: \`$text\`" "$seconds" "Its defaults" "$(awk 'NR == 1 { print $1 }' extremes.log)" '' " | $(peak)"
}

# Only on request, since it draws each style some eighty times.
bench_extremes() { each_case slowest; }

(($#)) || set -- sketch open outline hatch foliage mesh parts volume views drag sequence floor media floor-4k stages growth
echo "| Task | Inkpass | Peer | Its figure | Peer ÷ Inkpass | Stages, ms | Plug-in’s peak, MB |"
echo "|---|---|---|---|---|---|---|"
for name in "$@"; do
  declare -F "bench_$name" >/dev/null || { echo "There is no benchmark called '$name'." >&2 && exit 1; }
  "bench_$name"
done
