#!/usr/bin/env bash
# "./run package windows": cross-builds the zip into dist/, and tests it under Wine.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
top=$(cd "$here/../.." && pwd)
store=${INKPASS_CACHE:?}/windows
build=$top/build/windows
folder=$build/staged/inkpass

# shellcheck source=build-aux/windows/sources.sh
. "$here/sources.sh"
# shellcheck source=build-aux/windows/builders.sh
. "$here/builders.sh"
mkdir -p "$WINEPREFIX"
trap 'wineserver --kill || true' EXIT
wineserver --persistent || true
wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f >"$store/logs/wine" 2>&1 </dev/null

# shellcheck source=build-aux/windows/libraries.sh
. "$here/libraries.sh"
# shellcheck source=build-aux/windows/imports.sh
. "$here/imports.sh"

compile() {
  [[ -f $build/build.ninja ]] ||
    meson setup "$build" "$top" "${cross[@]}" -Dplug-ins-folder=. -Dcad=disabled -Ddebug=false -Dwerror=true
  rm -rf "$build/staged" "$build/installed"
  meson install -C "$build" --destdir installed --strip
}

# bring_libraries FILE: copies the DLLs that it needs, and theirs, beside the command.
bring_libraries() {
  local name
  for name in $("$host-objdump" -p "$1" | sed -n 's/.*DLL Name: //p'); do
    [[ -f $prefix/bin/$name && ! -f $folder/bin/$name ]] || continue
    "$host-strip" -o "$folder/bin/$name" "$prefix/bin/$name"
    bring_libraries "$prefix/bin/$name"
  done
}

# Windows prefers a DLL beside a program to all others. So the command has its own in bin/, and needs no GIMP, while the
# plug-in gets GIMP's.
stage() {
  local name
  mkdir -p "$build/staged"
  mv "$build/installed$prefix/inkpass" "$folder"
  rm "$folder"/*.dll.a
  cp "$prefix"/bin/gspawn-win64-helper*.exe "$folder/bin/"
  bring_libraries "$folder/bin/inkpass-batch.exe"
  cp -r "$top/data/samples" "$folder/"
  (cd /usr && find -L share/mypaint-data -name '*.myb' -exec cp --parents -t "$folder" {} +)
  cp -r "$prefix/licenses" "$folder/"
  rm "$folder/licenses/gimp.txt"
  for name in mypaint-brushes gcc-mingw-w64-base mingw-w64-common; do
    cp "/usr/share/doc/$name/copyright" "$folder/licenses/$name.txt"
  done
  # Debian's files refer to these.
  cp -L /usr/share/common-licenses/{Apache-2.0,CC0-1.0,GPL-[23],LGPL-*,MPL-*} "$folder/licenses/"
  sed 's/$/\r/' "$top/COPYING" >"$folder/COPYING.txt"
  sed 's/$/\r/' "$here/README.txt" >"$folder/README.txt"
}

mkdir -p "$build" "$top/dist"
compile >"$build.log" 2>&1 </dev/null || { tail -n 60 "$build.log" >&2 && exit 1; }
find "$top/common" -name '*-windows.c' -exec clang-tidy --quiet -p "$build" --extra-arg=--target=x86_64-w64-mingw32 \
  --extra-arg=--sysroot="/usr/$host" {} +
stage
name=inkpass-$(cd "$top" && dpkg-parsechangelog --show-field Version)-windows-x64.zip
(cd "$build/staged" && zip -qr9 "$name" inkpass)

INKPASS_ZIP=$build/staged/$name meson test -C "$build" --wrapper "$here/unpiped.sh" --no-rebuild --print-errorlogs "$@"
mv "$build/staged/$name" "$top/dist/"
echo "dist/$name"
