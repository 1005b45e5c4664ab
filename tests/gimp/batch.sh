#!/usr/bin/env bash
# inkpass-batch by itself, held against the plug-in in a real GIMP.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
batch=$(command -v inkpass-batch)

# alone ARGUMENT…: as on a machine that has no GIMP. A newer GdkPixbuf runs its loaders in bubblewrap.
mkdir bare
[[ ! -x /usr/bin/bwrap ]] || ln -s /usr/bin/bwrap bare/
alone() { PATH=$scratch/bare "$batch" "$@"; }

# exits STATUS COMMAND…: its output goes to the log.
exits() {
  local status=0
  "${@:2}" >log 2>&1 || status=$?
  cat log
  ((status == $1))
}

same_pixels() { oiiotool "$1" "$2" --fail "${3:-0}" --diff; }

oiiotool color.png --colorconvert srgb linear depth.exr --chappend --chnames R,G,B,A,Z -d float -o all.exr
mkdir shot
for frame in {01..30}; do ln -s ../all.exr "shot/$frame.exr"; done

it_needs_no_gimp() {
  ldd "$batch" >libraries
  grep -q libpng libraries
  if grep -E 'libgimp|libgtk|libgegl' libraries; then false; fi
  for format in png tga tif exr jpg svg webp; do alone -s outline -o "alone.$format" color.png depth.exr; done
  for format in tga tif; do same_pixels alone.png alone.$format; done
  for format in jpg webp; do holds "$(difference alone.png alone.$format) < 0.01"; done
  exits 2 alone -s outline -o alone.gif color.png depth.exr
  grep -q 'gimp-console.*WebP' log
}

a_star_needs_no_shell() {
  alone -s outline -f 2-3 -o 'star-##.png' 'shot/0*.exr'
  [[ $(echo star-*) == 'star-02.png star-03.png' ]]
  exits 1 alone -s outline -o 'star-##.png' 'shot/*.tif'
  grep -F 'shot/*.tif' log
}

frames_are_those_of_the_plug_in() {
  local style
  for style in sketch hatch; do
    alone -s $style -f 1-3 -j2 -o "batch-$style-##.png" 'shot/##.exr'
    scheme <<<"(plug-in-inkpass-sequence #:style \"$style\" #:inputs '(\"shot/##.exr\") #:last 3 #:output \"gimp-$style-##.png\")"
    for frame in 01 02 03; do same_pixels "batch-$style-$frame.png" "gimp-$style-$frame.png"; done
  done
}

# GIMP mixes the layers in floating point, and the command in bytes.
a_still_is_that_of_the_filter() {
  local style
  for style in outline hatch technical; do
    alone -s $style -o "still-$style.png" all.exr
    scheme <<<"(let ((image (open-passes \"all.exr\"))) (plug-in-inkpass-$style #:image image) (export image \"filter.png\"))"
    holds "$(difference "still-$style.png" filter.png) < 0.0005"
  done
  holds "$(difference still-hatch.png batch-hatch-01.png) > 0.002"
  alone -s technical --settings 'width=320 height=180' -o gears.png "$top/data/samples/gears.glb"
  scheme <<EOF
(let ((image (plug-in-inkpass-open-mesh #:file "$top/data/samples/gears.glb" #:width 320 #:height 180)))
  (plug-in-inkpass-technical #:image image)
  (export image "filter.png"))
EOF
  holds "$(difference gears.png filter.png) < 0.0005"
}

# Outside programs save one picture in many ways, and each must give its colors.
every_kind_of_picture_is_read() {
  local file
  convert color.png -background white -alpha remove -alpha off -strip PNG24:plain.png
  convert plain.png -strip -interlace PNG -depth 16 PNG64:deep.png
  oiiotool plain.png --colorconvert sRGB linear -d uint16 -o linear.png
  convert plain.png -colors 256 +dither -strip PNG8:palette.png
  convert plain.png 'Größe 1.TGA'
  convert plain.png BMP3:plain.bmp
  convert plain.png -quality 98 -sampling-factor 1x1 plain.jpg
  oiiotool plain.png -d uint16 --tile 64 48 -o tiled.tif -d half --attrib tiff:half 1 -o half.tif
  oiiotool plain.png -d float --planarconfig separate -o planes.tiff
  for file in plain.png deep.png linear.png palette.png 'Größe 1.TGA' plain.{bmp,jpg} {tiled,half}.tif planes.tiff; do
    alone -s technical --settings "outlines=false roles=\"'$file=color'\"" -o "of $file.png" "$file" depth.exr
    holds "$(difference 'of plain.png.png' "of $file.png") < 0.003"
  done
  # The comparison tells colors apart.
  convert linear.png -strip -define png:exclude-chunk=all dark.png
  alone -s technical --settings outlines=false -o of-dark.png dark.png depth.exr
  holds "$(difference 'of plain.png.png' of-dark.png) > 0.003"
}

a_damaged_picture_is_named() {
  local file
  head -c 20000 tiled.tif >cut.tif
  { head -c 3000 plain.png && head -c 3000 /dev/zero && tail -c +6001 plain.png; } >holed.png
  for file in cut.tif holed.png; do
    exits 1 alone -s outline -o none.png $file depth.exr
    grep -q "$file"'” is cut off or damaged' log
  done
}

gimp_reads_what_only_it_can() {
  convert depth16.png depth.pfm
  exits 1 alone -s outline -o foreign.png color.png depth.pfm
  grep -q 'depth.pfm.*without GIMP' log
  inkpass-batch -s outline -o foreign.png color.png depth.pfm
  holds "$(difference foreign.png alone.png) < 0.02"
}

it_finds_the_users_presets() {
  local series
  for series in 2.10 3.0 3.2; do
    mkdir -p "config/GIMP/$series/inkpass/presets/outline"
    printf '[inkpass]\nversion=1\nstyle=outline\n[settings]\nink=#%s\n' "$([[ $series == 3.2 ]] && echo ff0000 || echo 0000ff)" \
      >"config/GIMP/$series/inkpass/presets/outline/Meine Tinte.inkpass"
  done
  GIMP3_DIRECTORY='' XDG_CONFIG_HOME=$PWD/config alone -s outline -p 'Meine Tinte' -o red.png all.exr
  holds "$(convert red.png -format '%[fx:mean.r - mean.b]' info:) > 0.005"
  GIMP3_DIRECTORY=$PWD/config/GIMP/3.0 alone -s outline -p 'Meine Tinte' -o blue.png all.exr
  holds "$(convert blue.png -format '%[fx:mean.b - mean.r]' info:) > 0.005"
}

# The signal comes as soon as the first frame is reported.
ctrl_c_stops_it_and_it_goes_on() {
  local status=0 drawn
  mkfifo lines
  "$batch" -s sketch -o 'stopped/##.png' 'shot/##.exr' >lines 2>errors &
  { read -r && kill -INT $! && cat; } <lines
  wait $! || status=$?
  ((status == 130))
  grep -q 'same command again' errors
  [[ -z $(find stopped -name '*.part') ]]
  identify stopped/*.png
  drawn=$(find stopped -name '*.png' | wc -l)
  ((drawn >= 1 && drawn < 30))
  alone -s sketch -o 'stopped/##.png' 'shot/##.exr' | tee log
  [[ $(grep -c 'is up to date' log) == "$drawn" ]]
  same_pixels stopped/03.png batch-sketch-03.png
}

a_terminal_gets_one_line() {
  TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$batch" -s outline -f 1-6 -o 'shown/##.png' 'shot/##.exr' \
    </dev/null >terminal
  [[ $(wc -l <terminal) == 1 ]]
  grep -aq '\[#\{10\} \{10\}\] Frame 3 is drawn (3 of 6), 0:[0-9][0-9] left' terminal
}

wrong_options_exit_with_2() {
  local options
  for options in '--jobs 0' '--part 3' '--step -1' '--first x' '--overwrite=yes' '--colour' '--style' '-j 2'; do
    # shellcheck disable=SC2086
    exits 2 alone -s outline -o one.png all.exr $options
    grep -q -- --help log
  done
  exits 2 alone -s outline all.exr
  exits 1 alone -s gouache -o one.png all.exr
  grep -q 'gouache.*sketch' log
  cp all.exr ./-dash.exr
  LC_ALL=C exits 0 alone --style=outline --output 'ü.png' -- -dash.exr
  [[ -s ü.png ]]
}

check "it links no part of GIMP, and writes every format but GIF and XCF without it" it_needs_no_gimp
check "a star needs no shell" a_star_needs_no_shell
check "its frames are those of the plug-in" frames_are_those_of_the_plug_in
check "a still is what the filter draws" a_still_is_that_of_the_filter
check "PNG, TIFF, TGA, BMP and JPEG of every usual kind give the same colors" every_kind_of_picture_is_read
check "a damaged picture is named" a_damaged_picture_is_named
check "GIMP reads what only it can" gimp_reads_what_only_it_can
check "it finds the presets in the newest profile, or in the given one" it_finds_the_users_presets
check "Ctrl+C leaves whole frames, and the job goes on from there" ctrl_c_stops_it_and_it_goes_on
check "a terminal gets one line, with a bar and the time that is left" a_terminal_gets_one_line
check "a wrong option exits with 2, and a wrong order with 1" wrong_options_exit_with_2
finish
