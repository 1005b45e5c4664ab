# shellcheck shell=bash
# Cross-builds one of Debian's source packages into $prefix. Needs $here, $store and sources.sh.

host=x86_64-w64-mingw32ucrt
prefix=${store:?}/prefix
jobs=$(nproc)
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
export WINEPREFIX=$store/wine WINEPATH=$prefix/bin WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winewayland.drv,winex11.drv='

mkdir -p "$store"/{done,logs} "$prefix"/{lib/pkgconfig,include,licenses}
printf "[constants]\nprefix = '%s'\n" "$prefix" >"$store/prefix.ini"
cross=(--cross-file "$store/prefix.ini" --cross-file "${here:?}/cross.ini")

# The builders run in an empty folder. They take the sources' folder, and options.

with_meson() {
  meson setup . "$@" "${cross[@]}" --buildtype=plain -Doptimization=2 -Dauto_features=disabled
  meson install
}

with_cmake() {
  cmake -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 -DCMAKE_C_COMPILER="$host-gcc" \
    -DCMAKE_CXX_COMPILER="$host-g++" -DCMAKE_RC_COMPILER="$host-windres" -DCMAKE_CROSSCOMPILING_EMULATOR=wine \
    -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR:PATH=lib -DCMAKE_FIND_ROOT_PATH="$prefix" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG -isystem $prefix/include" -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  ninja install
}

configure() {
  [[ -x $1/configure ]] || autoreconf --install "$1"
  "$1/configure" --host="$host" --prefix="$prefix" --libdir="$prefix/lib" --enable-static --disable-shared \
    CFLAGS=-O2 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib" "${@:2}"
}

# Debian's patches make the generated files look old.
with_configure() {
  configure "$@"
  make -j "$jobs" {ACLOCAL,AUTOCONF,AUTOHEADER,AUTOMAKE}=true install
}

# library PACKAGE[/FOLDER] BUILDER [OPTION…]: does nothing if it has been built with these options.
library() {
  local package=${1%%/*} name=${1//\//-}
  local work=$store/work-$name
  [[ $(cat "$store/done/$name" 2>/dev/null) != "$*" ]] || return 0
  echo "Building $1 for Windows" >&2
  rm -rf "$work"
  mkdir "$work"
  # In a condition, "set -e" would not hold.
  (fetch "$package"; cd "$work" || exit; "$2" "$store/sources/$1" "${@:3}") >"$store/logs/$name" 2>&1 </dev/null &
  wait $! || { tail -n 25 "$store/logs/$name" >&2 && exit 1; }
  cp "$store/sources/$package/debian/copyright" "$prefix/licenses/$package.txt"
  rm -rf "$work"
  echo "$*" >"$store/done/$name"
}
