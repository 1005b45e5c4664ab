# shellcheck shell=bash
# What Inkpass needs on Windows, in the order of building. Needs builders.sh.
#
# GLib, gettext, cairo, Pango, GdkPixbuf and JSON-GLib are DLLs under the names that GIMP's have, since a process can
# hold only one of each. The rest is linked in: the names of GIMP's other DLLs change with their versions.

# headers SOURCES FOLDER PATTERN
headers() {
  mkdir -p "${prefix:?}/include/$2"
  (cd "$1" && compgen -G "$3" | xargs cp -rt "$prefix/include/$2")
}

# describe NAME VERSION FLAGS LIBRARIES
describe() {
  printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: %s\nLibs: -L%s %s\n' "$1" "$1" "$2" "$3" "$prefix/lib" "$4" \
    >"$prefix/lib/pkgconfig/$1.pc"
}

# archive NAME OPTION… SOURCE…: for what has no build system that we can use.
archive() {
  "${host:?}-gcc" -c -O2 -isystem "$prefix/include" "${@:2}"
  "$host-ar" rcs "$prefix/lib/lib$1.a" ./*.o
}

build_zlib() {
  headers "$1" . 'z[cl]*.h'
  archive z "$1"/*.c
  describe zlib "$(sed -n 's/#define ZLIB_VERSION "\(.*\)"/\1/p' "$1/zlib.h")" '' -lz
}

build_minizip() {
  headers "$1" minizip '*.h'
  archive minizip "$1"/{ioapi,unzip}.c
  describe minizip 1 "-I$prefix/include/minizip" '-lminizip -lz'
}

build_intl() {
  configure "$@"
  make -C intl -j "${jobs:?}" install
}

# One file takes every compiler but Microsoft's for a Unix one.
build_gdcm() {
  sed -i 's/_MSC_VER/_WIN32/' "$1/Utilities/gdcmext/mec_mr3_io.c"
  with_cmake "$@"
}

build_stb() {
  headers "$1" stb 'stb_image*.h'
  archive stb -DSTB_IMAGE_IMPLEMENTATION -DSTB_IMAGE_WRITE_IMPLEMENTATION -x c "$1"/stb_image{,_write}.h
  describe stb 1 "-I$prefix/include/stb" -lstb
}

build_tinygltf() {
  headers "$1" . tiny_gltf.h
  archive tinygltf -I"$prefix/include/stb" -DTINYGLTF_IMPLEMENTATION -x c++ "$1/tiny_gltf.h"
}

# Debian's patches leave a line for MinGW that CMake refuses.
build_assimp() {
  sed -i '/-static-libgcc/d' "$1/code/CMakeLists.txt"
  with_cmake "$@"
}

# Only the part that reads NRRD.
build_teem() {
  local part
  for part in air biff hest nrrd; do headers "$1/src/$part" teem $part.h; done
  headers "$1/src/nrrd" teem 'nrrd*.h'
  touch "$prefix/include/teem/airExistsConf.h"
  sed -i '1i #define TEEM_STATIC' "$prefix/include/teem/air.h"
  archive teem -w -fpermissive -DTEEM_{STATIC,ZLIB,PNG,QNANHIBIT}=1 -DTEEM_DIO=0 -I"$1/include" "$1"/src/{air,biff,hest,nrrd}/*.c
}

build_nifti() {
  headers "$1" nifti 'nifti2/*.h'
  headers "$1" nifti 'znzlib/*.h'
  archive nifti2 -DHAVE_ZLIB -I"$prefix/include/nifti" -I"$1/niftilib" "$1"/{nifti2/nifti2_io,znzlib/znzlib}.c
}

# With no import library beside them, the compiler's own libraries are linked in too.
for name in gomp pthread winpthread stdc++; do
  cp "$("$host-g++" -print-file-name="lib$name.a")" "$prefix/lib/"
done

# HarfBuzz finds its way to these all the same.
for name in stdc++-6 gcc_s_seh-1 winpthread-1; do
  install -D -t "$prefix/bin" "$("$host-g++" -print-file-name="lib$name.dll")"
done

library zlib build_zlib
library gettext/gettext-runtime build_intl --enable-shared --disable-{static,java,csharp,libasprintf} --enable-threads=windows
library libffi with_configure --disable-docs --disable-multi-os-directory
library pcre2 with_cmake -DPCRE2_BUILD_{TESTS,PCRE2GREP}=OFF -DPCRE2_SUPPORT_JIT=ON
library glib2.0 with_meson -Dtests=false -Dnls=enabled -Dglib_debug=disabled
library libpng1.6 with_cmake -DPNG_{SHARED,TESTS,TOOLS}=OFF
library libjpeg-turbo with_cmake -DENABLE_SHARED=OFF -DWITH_{SIMD,TURBOJPEG}=OFF
library libdeflate with_cmake -DLIBDEFLATE_BUILD_{SHARED_LIB,GZIP}=OFF
library libzstd/build/cmake with_cmake -DZSTD_BUILD_{SHARED,PROGRAMS,TESTS}=OFF -DZSTD_LEGACY_SUPPORT=OFF
library libwebp with_cmake -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF
library tiff with_cmake -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF -Dwebp=OFF
library pixman with_meson -Ddefault_library=static
library cairo with_meson -D{png,zlib,glib,dwrite}=enabled
library fribidi with_meson -Ddefault_library=static -D{docs,bin,tests}=false
library harfbuzz with_meson -D{glib,gdi,directwrite}=enabled -D{tests,utilities}=disabled
library pango1.0 with_meson -Dcairo=enabled -Dbuild-{testsuite,examples}=false
library gdk-pixbuf with_meson -D{png,jpeg,tiff,gif,others}=enabled -Dbuiltin_loaders=all -D{man,tests,installed_tests}=false
library json-glib with_meson -D{tests,conformance,installed_tests}=false
library lcms2 with_meson -Ddefault_library=static
library nettle with_configure --disable-{public-key,documentation,openssl}
library json-c with_cmake -DBUILD_APPS=OFF -DDISABLE_WERROR=ON
library libmypaint with_configure --disable-{i18n,nls,introspection} --with-glib
library libstb build_stb
library imath with_cmake
library openexr with_cmake -DOPENEXR_{BUILD_TOOLS,BUILD_EXAMPLES,INSTALL_EXAMPLES,INSTALL_TOOLS}=OFF
library draco with_cmake
library meshoptimizer with_cmake
library nlohmann-json3/single_include headers . nlohmann
library tinygltf build_tinygltf
library zlib/contrib/minizip build_minizip
library pugixml with_cmake
library utfcpp/source headers . '*'
library rapidjson with_cmake -DRAPIDJSON_BUILD_{DOC,EXAMPLES,TESTS}=OFF
library assimp build_assimp -DASSIMP_{BUILD_TESTS,BUILD_ZLIB,WARNINGS_AS_ERRORS,BUILD_ALL_IMPORTERS_BY_DEFAULT}=OFF \
  -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_{OBJ,STL,PLY,GLTF,FBX,COLLADA,3MF}_IMPORTER=ON
library teem build_teem
library nifticlib build_nifti
library gdcm build_gdcm -DGDCM_BUILD_{SHARED_LIBS,DOCBOOK_MANPAGES,TESTING,APPLICATIONS}=OFF
