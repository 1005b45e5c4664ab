#!/usr/bin/env bash
# Rules about the source tree.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/support/tap.sh"

folders_look_only_upward() {
  local allowed=none
  while read -r folder; do
    allowed+="|$folder"
    if grep -rE '#include "' "$top/common/$folder" | grep -vE "#include \"($allowed)/"; then return 1; fi
  done < <(sed -n "s/^subdir('\(.*\)')$/\1/p" "$top/common/meson.build")
  [[ $allowed == *styles* ]]
}

core_is_free_of_gimp() { ! grep -rE '#include <(libgimp|gtk|gegl)' "$top/common"; }

strings_are_listed() {
  cd "$top" || return
  grep -rlE '\b(N_|_|ngettext) ?\(' common plug-ins --include='*.[ch]' | LC_ALL=C sort | diff - po/POTFILES
  xgettext --from-code=UTF-8 --keyword=_ --keyword=N_ --files-from=po/POTFILES -o "$scratch/all.pot"
  grep -q 'msgid "Sketch"' "$scratch/all.pot"
}

check "each folder of the core uses only those before it" folders_look_only_upward
check "the core knows neither GIMP nor GTK" core_is_free_of_gimp
check "every file with text to translate is listed" strings_are_listed
finish
