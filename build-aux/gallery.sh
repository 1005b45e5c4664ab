#!/usr/bin/env bash
# "./run gallery": draws the pictures of the docs from the bundled samples.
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

(($#)) || set -- "${!samples[@]}"
for style in "$@"; do
  mapfile -t presets < <(presets_of "$style")
  call="draw \"$style\" ${samples[$style]} plug-in-inkpass-$style"
  [[ $style != stipple ]] || call='stipple "stipple"'
  { sed '/^(draw "/,$d' data/scripts/demo.scm && echo "($call $(printf '"%s" ' "${presets[@]}"))"; } >draw.scm
  run_script draw.scm >/dev/null 2>&1
  tiles=()
  for preset in "${presets[@]}"; do tiles+=(-label "$preset" "out/$style-$preset.png[${crops[${samples[$style]}]}]"); done
  montage -font DejaVu-Sans -pointsize 17 "${tiles[@]}" +repage -tile 3x -geometry 560x420+4+4 -quality 80 "$top/docs/$style.jpg"
done

{
  sed '/^(draw "/,$d' data/scripts/demo.scm
  echo '(draw "stack" trees plug-in-inkpass-stack "architect") (draw "stack" gears plug-in-inkpass-stack "product")'
} >draw.scm
run_script draw.scm >/dev/null 2>&1
montage out/stack-{architect,product}.png -tile 2x -geometry 880x495+4+4 -quality 85 "$top/docs/stacks.jpg"

{
  sed '/^(draw "/,$d' data/scripts/demo.scm
  cat <<'EOF'
(define (figure name view preset)
  (let ((image (plug-in-inkpass-open-mesh #:file "data/samples/gears.glb" #:settings view)))
    (plug-in-inkpass-technical #:image image #:preset preset #:callouts "numbers")
    (save image name)))
(figure "exploded" "explode=1" "default")
(figure "patent" "section=top section-depth=0.49 uncut=kind:fasteners elevation=38 zoom=0.92" "patent")
EOF
} >draw.scm
run_script draw.scm >/dev/null 2>&1
montage out/{exploded,patent}.png -tile 1x -geometry 1280x720+4+4 -quality 85 "$top/docs/figures.jpg"

media=(pen pencil charcoal marker brush)
tiles=()
{
  sed '/^(draw "/,$d' data/scripts/demo.scm
  for setting in "${media[@]/#/medium=}" brush=classic/charcoal; do
    echo "(let ((image (gears))) (plug-in-inkpass-outline #:image image #:settings \"scale=2 $setting\") (save image \"${#tiles[@]}\"))"
    tiles+=(-label "$setting" "out/${#tiles[@]}.png[560x420+620+260]")
  done
} >draw.scm
run_script draw.scm >/dev/null 2>&1
montage -font DejaVu-Sans -pointsize 17 "${tiles[@]}" +repage -tile 3x -geometry 560x420+4+4 -quality 80 "$top/docs/media.jpg"

run_script data/scripts/demo.scm >/dev/null 2>&1
montage out/{robot-sketch-watercolor,still-life-hatch-default,gears-technical-color-coded}.png \
  out/{robot-comic-manga,trees-foliage-leaves,ammonite-stipple-default}.png -tile 2x -geometry 880x495+4+4 -quality 85 "$top/docs/styles.jpg"
