#!/usr/bin/env bash
# "./run gallery": draws the pictures of the docs from the bundled samples, and the README's from the test data.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=build-aux/gimp.sh
. "$top/build-aux/gimp.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir out
ln -s "$top/data" data

# For each style: its sample, and the part of the picture to show.
declare -A samples=([sketch]=robot [outline]=robot [hatch]=still-life [technical]=gears [foliage]=trees [comic]=robot
  [stipple]=ammonite)
declare -A crops=([robot]=1200x900+190+20 [still-life]=1400x1050+100+20 [gears]=1440x1080+240+0
  [trees]=1280x960+0+20 [ammonite]=1080x1080+0+0)

presets_of() { awk -v style="$1" '$2 == "preset" && $1 == "plug-in-inkpass-" style { print $3 }' "$top/tests/fixtures/signatures.txt"; }

# with_samples: runs the Script-Fu on standard input, which may use what the demo defines.
with_samples() {
  { sed '/^(draw "/,$d' data/scripts/demo.scm && cat; } >draw.scm
  run_script draw.scm >/dev/null 2>&1
}

# in_a_row NAME SIZE PICTURE…
in_a_row() { montage "${@:3}" +repage -tile x1 -geometry "$2+4+4" -quality 85 "$top/docs/$1.jpg"; }

(($#)) || set -- "${!samples[@]}"
for style in "$@"; do
  mapfile -t presets < <(presets_of "$style")
  call="draw \"$style\" ${samples[$style]} plug-in-inkpass-$style"
  [[ $style != stipple ]] || call='stipple "stipple"'
  with_samples <<<"($call $(printf '"%s" ' "${presets[@]}"))"
  tiles=()
  for preset in "${presets[@]}"; do tiles+=(-label "$preset" "out/$style-$preset.png[${crops[${samples[$style]}]}]"); done
  montage -font DejaVu-Sans -pointsize 17 "${tiles[@]}" +repage -tile 3x -geometry 560x420+4+4 -quality 80 "$top/docs/$style.jpg"
done

with_samples <<<'(draw "stack" trees plug-in-inkpass-stack "architect") (draw "stack" gears plug-in-inkpass-stack "product")'
montage out/stack-{architect,product}.png -tile 2x -geometry 880x495+4+4 -quality 85 "$top/docs/stacks.jpg"

with_samples <<'EOF'
(define (figure name view preset)
  (let ((image (plug-in-inkpass-open-mesh #:file "data/samples/gears.glb" #:settings view)))
    (plug-in-inkpass-technical #:image image #:preset preset #:callouts "numbers")
    (save image name)))
(figure "exploded" "explode=1" "default")
(figure "patent" "section=top section-depth=0.49 uncut=kind:fasteners elevation=38 zoom=0.92" "patent")
EOF
montage out/{exploded,patent}.png -tile 1x -geometry 1280x720+4+4 -quality 85 "$top/docs/figures.jpg"

media=(pen pencil charcoal marker brush)
tiles=()
{
  for setting in "${media[@]/#/medium=}" brush=classic/charcoal; do
    echo "(let ((image (gears))) (plug-in-inkpass-outline #:image image #:settings \"scale=2 $setting\") (save image \"${#tiles[@]}\"))"
    tiles+=(-label "$setting" "out/${#tiles[@]}.png[560x420+620+260]")
  done
} >media.scm
with_samples <media.scm
montage -font DejaVu-Sans -pointsize 17 "${tiles[@]}" +repage -tile 3x -geometry 560x420+4+4 -quality 80 "$top/docs/media.jpg"

run_script data/scripts/demo.scm >/dev/null 2>&1
montage out/{robot-sketch-watercolor,still-life-hatch-default,gears-technical-color-coded}.png \
  out/{robot-comic-manga,trees-foliage-leaves,ammonite-stipple-default}.png -tile 2x -geometry 880x495+4+4 -quality 85 "$top/docs/styles.jpg"

with_samples <<'EOF'
(draw "mesh-hatch" gears plug-in-inkpass-hatch "default")
(draw "mesh-sketch" gears plug-in-inkpass-sketch "watercolor")
(stipple "scan" "cutaway")
(let ((image (robot)))
  (plug-in-inkpass-hatch #:image image #:preset "plotter")
  (plug-in-inkpass-export #:image image #:file "out/plot.svg" #:settings "plotter=true sheet=a3")
  (save image "plotted"))
EOF
oiiotool data/samples/robot-depth.exr --ch 0 --powc -1 --maxc 0 -o depth.tif
convert depth.tif -auto-level depth.png
robot=${crops[robot]} gears=1720x1080+100+0
in_a_row passes 560x420 {data/samples/robot-color.png,depth.png,out/robot-sketch-default.png}"[$robot]"
in_a_row meshes 600x377 out/{gears-technical-default,mesh-hatch-default,mesh-sketch-watercolor}".png[$gears]"
in_a_row volumes 600x600 out/{ammonite-stipple-default,scan-cutaway}.png
rsvg-convert --background-color white --width 4200 out/plot.svg | convert - -gravity center -crop 1200x900+0-300 plot.png
in_a_row output 800x600 "out/plotted.png[$robot]" plot.png
inkpass-batch -s hatch -f 1-4 --settings 'turn=15 width=900 height=760' -o 'out/turn-##.png' data/samples/gears.glb
in_a_row animation 450x380 out/turn-??.png
bash "$top/build-aux/screenshot.sh" "$top/build/release/plug-ins/inkpass" "$top/docs/dialog.jpg"

models=$top/../shared/models
[[ -d $models ]] || exit 0
size='width=1500 height=1250'
inkpass-batch -s sketch -p watercolor --settings "$size" -o street.png "$models/tokyo.glb"
inkpass-batch -s hatch --settings "$size" -o head.png "$models/head.glb"
inkpass-batch -s technical --settings "$size" -o engine.png "$models/engine.glb"
inkpass-batch -s foliage --settings "$size" -o pine.png "$models/pine/pine.obj"
montage {street,head,engine,pine}.png -tile 2x -geometry 900x750+4+4 -quality 85 "$top/docs/subjects.jpg"
