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
cp "$top"/data/samples/robot-* "$work"
cd "$work"

bench_open() {
  local scene file channels
  has_scenes || return 0
  for scene in gears robot; do
    file=$(render $scene)
    channels=$(oiiotool "$file" --echo '{TOP.nchannels}' 2>/dev/null)
    call_row "Opening $scene, $channels channels" 0 "$(opened "$file")" "\`oiiotool\` decoding it" \
      "$(difference "$(median_time oiiotool -i:now=1 "$file")" "$(median_time oiiotool --version)")"
    row "Its memory" "$(call_memory 0 "$(opened "$file")")" "The decoded passes" \
      $((channels * 1920 * 1080 * 4 / 1048576)) '%.0f MB'
  done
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
      call_row "Sketch, \`fill=$fill\`, $precision image" \
        "$open" "(plug-in-inkpass-sketch #:image image #:fill \"$fill\")" "G'MIC \`sketchbw\`" "$peer"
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
    call_row "Outline, $scene" "$open" "$call" Freestyle "$(difference "${with[0]}" "${without[0]}")"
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
    call_row "Hatch, $scene" "$(opened "$(render $scene)")" '(plug-in-inkpass-hatch #:image image)' "G'MIC engrave" "$peer"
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
runpy.run_path('$top/../shared/models/render.py')
bpy.context.scene.render.use_freestyle = True
sets = bpy.context.view_layer.freestyle_settings.linesets
(sets[0] if sets else sets.new('Lines')).linestyle = bpy.data.linestyles.new('Pen')
start = time.time()
bpy.ops.render.render()
print('cost', time.time() - start)
" -- "$top/../shared/models/tokyo.glb" "$work/street" width=1920 height=1080 samples=1 floor=0 2>&1 | sed -n 's/^cost //p'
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
  call_row "Mesh to illustration, the street" 0 "$(illustrated "$top/../shared/models/tokyo.glb")" \
    "Blender, one sample, with Freestyle" "$(street_cost)"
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
  whole=$(timed 0 "$(stippled "$scan")")
  row "Stipple, bonsai, 1080 × 1080" "$whole" "SciPy's two filters" "$peer" '' "$(stages)"
  row "A new view of it" "$("$build/tests/bench-views" "$scan" | median)" "The whole call" "$whole"
  call_row "Stipple, 512³ at 16 bits" 0 "$(stippled large_512x512x512_uint16.raw)" "An eighth of the voxels" \
    "$(timed 0 "$(stippled small_256x256x256_uint16.raw)")"
  row "Its memory" "$(call_memory 0 "$(stippled large_512x512x512_uint16.raw)")" "8 bytes a voxel" 1024 '%.0f MB'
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
  row "A hatched frame, one of twelve" "$(RUNS=3 timed 0 "$(animated 'large-####.exr' 12)" | awk '{ print $1 / 12 }')" \
    "Opening, drawing and exporting it" "$(timed 0 "(let ((image $(opened "$file"))) (plug-in-inkpass-hatch #:image image)
      (file-png-export #:image image #:file \"single.png\" #:format \"rgba8\" #:compression 2))")"
  row "Memory for 120 frames, 480 × 270" "$(call_memory 0 "$(animated 'small-####.exr' 120)")" "For 12" \
    "$(call_memory 0 "$(animated 'small-####.exr' 12)")" '%.0f MB'
}

# A style, the scene that it draws, and its settings.
read -ra cases <<<"${CASES:-outline,robot sketch,robot,fill=none technical,robot hatch,robot foliage,trees comic,robot \
  sketch,robot,fill=scribble sketch,robot,fill=wash}"

# each_case COMMAND…: with $style, $scene, $settings, $task and $call set.
each_case() {
  local case style scene settings task call
  has_scenes || return 0
  for case in "${cases[@]}"; do
    IFS=, read -r style scene settings <<<"$case"
    task=${style^}${settings:+, \`$settings\`}
    call="(plug-in-inkpass-$style #:image image #:settings \"$settings\")"
    "$@"
  done
}

# over_floor WIDTH HEIGHT. The floor's first call draws too, which the median leaves out.
over_floor() {
  local times
  rm -rf floor
  mapfile -t times < <(KEEP=1 timed "$(opened "$(render_large "$scene" "$1" "$2")")" "$call" \
    "(inkpass-floor #:image image #:style \"$style\" #:settings \"$settings\" #:folder \"floor\")")
  row "$task, $1 × $2" "${times[0]}" "The floor" "${times[1]}" '' "$(stages)"
}

bench_floor() { each_case over_floor 1920 1080; }

bench_street() {
  local scene=street style=outline settings='' task='Outline, the street' call='(plug-in-inkpass-outline #:image image)'
  local models=$top/../shared/models folder=$top/build/renders/street
  has_scenes || return 0
  [[ -f $folder/street.exr ]] ||
    blender -b -P "$models/render.py" -- "$models/tokyo.glb" "$folder/street" width=1920 height=1080 >/dev/null
  over_floor 1920 1080
}

bench_media() {
  local open pen medium
  has_scenes || return 0
  open=$(opened "$(render robot)")
  pen=$(timed "$open" '(plug-in-inkpass-hatch #:image image)')
  for medium in pencil charcoal marker brush; do
    row "Hatch in $medium" "$(timed "$open" "(plug-in-inkpass-hatch #:image image #:medium \"$medium\")")" "In pen" "$pen"
  done
}

bench_floor-4k() { RUNS=5 each_case over_floor 3840 2160; }

grow() {
  local small large
  small=$(KEEP=1 RUNS=5 timed "$(opened "$(render "$scene")")" "$call")
  large=$(KEEP=1 RUNS=3 timed "$(opened "$(render_large "$scene" 6072 3416)")" "$call")
  row "$task, 6072 × 3416, $(($(peak) * 1048576 / 6072 / 3416)) bytes a pixel" "$large" "Ten calls at 1920 × 1080" \
    "$(awk "BEGIN { print 10 * $small }")" '' "$(RUNS=3 stages)"
}

bench_growth() { each_case grow; }

core_time() { sed -n "s/^$1 //p" core.log | median; }

inside() {
  local whole
  whole=$(KEEP=1 RUNS=5 timed "$(opened "$(render "$scene")")" "$call")
  "$build/tests/bench-core" "$(render "$scene")" "$style" "$settings" "$RUNS" >core.log
  row "$task: its stages on two threads" "$(core_time threads-2)" "On one" "$(core_time threads-1)" '%.3f s'
  row "$task: preview of a pen change" "$(core_time pen)" "The whole call" "$whole" '%.3f s'
  row "$task: preview of a new placement" "$(core_time place)" "The whole call" "$whole" '%.3f s'
}

bench_stages() { each_case inside; }

slowest() {
  local seconds text
  command time -f %M -o peak.txt "$build/tests/bench-extremes" "$(render "$scene")" "$style" "$settings" >extremes.log
  read -r seconds text < <(sort -gr extremes.log)
  row "$task at its slowest: \`$text\`" "$seconds" "Its defaults" "$(awk 'NR == 1 { print $1 }' extremes.log)" '' " | $(peak)"
}

# Only on request, since it draws each style some eighty times.
bench_extremes() { each_case slowest; }

(($#)) || set -- sketch open outline hatch foliage mesh parts volume sequence floor street media floor-4k stages growth
echo "| Task | Inkpass | Peer | Its figure | Peer ÷ Inkpass | Stages, ms | Plug-in’s peak, MB |"
echo "|---|---|---|---|---|---|---|"
for name in "$@"; do
  declare -F "bench_$name" >/dev/null || { echo "There is no benchmark called '$name'." >&2 && exit 1; }
  "bench_$name"
done
