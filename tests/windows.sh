#!/usr/bin/env bash
# The zip for Windows, unpacked under Wine as a user would, and held against this system's inkpass-batch.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/support/tap.sh"

native=$top/build/release/tools/inkpass-batch
folder="Zoë’s plug-ins/inkpass"
unzip -q "${INKPASS_ZIP:?}" -d "${folder%/*}"
mkdir 'Größe 1'
cp "$folder"/samples/* 'Größe 1'/

# With nothing but the zip's own files.
batch() { env -u WINEPATH -u INKPASS_MODULES wine "$folder/bin/inkpass-batch.exe" "$@"; }
libraries_of() { x86_64-w64-mingw32ucrt-objdump -p "$@" | sed -n 's/.*DLL Name: //p' | sort -u; }

# draws_alike NAME STYLE SETTINGS INPUT…: the two C libraries round a few functions differently.
draws_alike() {
  local inputs=("${@:4}")
  batch -s "$2" --settings "$3" -o "Größe 1\\fertig ✓\\$1.png" "${inputs[@]/#/Größe 1\\}"
  INKPASS_MODULES=$top/build/release/common "$native" -s "$2" --settings "$3" -o "$1.png" "${inputs[@]/#/Größe 1/}"
  holds "$(convert "$1.png" -format '%[fx:standard_deviation]' info:) > 0.03"
  holds "$(convert "$1.png" "Größe 1/fertig ✓/$1.png" -compose difference -composite -format '%[fx:mean]' info:) < 0.002"
}

# By the list of packages in GIMP's build/windows.
the_plug_in_needs_only_what_gimp_has() {
  local ours='lib(gimp[a-z]*-3\.0|gegl-0\.4|babl-0\.1|g[td]k-3|(g(lib|object|io|module)|gdk_pixbuf)-2\.0)-0'
  ours+='|lib(atk|pango|pangocairo|json-glib)-1\.0-0|libcairo-2|libintl-8'
  libraries_of "$folder"/*.{exe,dll} >needed
  grep -qx 'libgimpui-3.0-0.dll' needed
  if grep -viE "^($ours|api-ms-win-[a-z0-9-]*|kernel32|user32|advapi32|ws2_32|rpcrt4)\.dll$" needed; then false; fi
  [[ $(cd "$folder" && echo ./*.dll) == ./inkpass-dicom.dll ]]
  grep -q activeCodePage "$folder/inkpass.exe"
  ls "$folder"/{manual/index.html,locale/{de,fr}/LC_MESSAGES/inkpass.mo,licenses/{assimp,gdcm,teem,openexr}.txt}
}

every_style_draws_as_here() {
  local style
  for style in sketch outline hatch technical comic; do draws_alike $style $style '' robot-color.png robot-depth.exr; done
  draws_alike foliage foliage '' trees-color.jpg trees-depth.exr trees-id.png
}

a_mesh_and_a_scan_are_drawn() {
  draws_alike gears technical 'width=480 height=270' gears.glb
  cp /usr/share/assimp/models/OBJ/{spider.*,*.jpg} 'Größe 1'/
  draws_alike spider sketch 'width=480 height=270' spider.obj
  draws_alike ammonite stipple 'width=400 height=400' ammonite.nrrd
}

a_sequence_is_drawn_once() {
  local frame
  mkdir 'Größe 1/shot'
  for frame in 1 2 3 4; do cp 'Größe 1/robot-depth.exr' "Größe 1/shot/dépth.0$frame.exr"; done
  batch -s outline -j2 -f 1-3 -o 'out\é ##.png' 'Größe 1\shot\Dépth.##.EXR'
  touch -d yesterday out/*.png
  batch -s outline -o 'out\é ##.png' 'Größe 1\shot\*.EXR'
  [[ $(find out -name '*.png' | wc -l) == 4 && $(find out -name '*.png' -mmin -60) == 'out/é 04.png' ]]
}

a_missing_file_is_named_in_german() {
  if LC_ALL='' LC_CTYPE=C.UTF-8 LC_MESSAGES=de_DE.UTF-8 batch -s outline -o none.png 'Größe 1\fehlt.exr' 2>log; then false; fi
  grep 'Die Datei »Z:.*Größe 1\\fehlt.exr«' log
}

check "the plug-in needs only DLLs that GIMP has" the_plug_in_needs_only_what_gimp_has
check "every style draws as it does here" every_style_draws_as_here
check "a mesh and a scan are drawn" a_mesh_and_a_scan_are_drawn
check "a sequence is drawn once" a_sequence_is_drawn_once
check "a missing file is named, in German" a_missing_file_is_named_in_german
finish
