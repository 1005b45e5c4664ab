# shellcheck shell=bash
# Lets the plug-in link against the DLLs of GIMP for Windows, which are not built here. Needs builders.sh.
#
# Their headers are the same on every system. An import library holds only names: libgimp's come from the lists that
# GIMP exports on Windows, and the others from this system's libraries.

# import NAME: reads the names that libNAME-0.dll exports.
import() {
  { echo EXPORTS && cat; } >"$1.def"
  "${host:?}-dlltool" --input-def "$1.def" --dllname "lib$1-0.dll" --output-lib "${prefix:?}/lib/lib$1.dll.a"
}

import_gimp() {
  local name folder flags='' libraries=''
  for name in gimp{,ui,base,color,config,math,widgets}; do
    tail -n +2 "$1"/libgimp*/"$name.def" | import "$name-3.0"
    libraries+=" -l$name-3.0"
  done
  for name in gtk-3 gdk-3 atk-1.0 gegl-0.4 babl-0.1; do
    nm --dynamic --defined-only --without-symbol-versions "$(gcc -print-file-name="lib$name.so")" |
      awk '$2 == "T" && $3 !~ /x11|wayland|broadway/ { print $3 }' | import $name
    libraries+=" -l$name"
  done
  for folder in gimp-3.0 gtk-3.0 atk-1.0 gegl-0.4 babl-0.1; do
    cp -r "/usr/include/$folder" "$prefix/include/"
    flags+=" -I$prefix/include/$folder"
  done
  cp -r /usr/include/gexiv2 "$prefix/include/"
  sed -i '/GDK_WINDOWING_\(WAYLAND\|BROADWAY\)/d; s/GDK_WINDOWING_X11/GDK_WINDOWING_WIN32/' \
    "$prefix/include/gtk-3.0/gdk/gdkconfig.h"
  describe gimpui-3.0 3.0 "$flags" "$libraries"
}

library gimp import_gimp
