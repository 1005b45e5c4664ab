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

# A file and its header count as one. tsort fails on a circle, and names its members.
files_form_no_circle() {
  cd "$top" || return
  grep -rE '^#include "' common plug-ins tools --include='*.[ch]' --include='*.cc' |
    sed -E 's|^[^:]*/([^/:]+)\.[a-z]+:#include "(.*/)?([^/]+)\.h".*|\1 \3|' >"$scratch/uses"
  grep -qx 'ink-pipeline ink-style' "$scratch/uses"
  tsort "$scratch/uses" >/dev/null
}

# Two places that settled a value under one name would get each other's.
settled_names_differ() {
  grep -rhoP 'ink_shot_settle \([^"]*\K"[^"]+"' "$top/common" | sort >"$scratch/settled"
  grep -q brightest "$scratch/settled"
  [[ -z $(uniq -d "$scratch/settled") ]]
}

core_is_free_of_gimp() { ! grep -rE '#include <(libgimp|gtk|gegl)' "$top/common"; }

strings_are_listed() {
  cd "$top" || return
  grep -rlE '\b(N_|_|ngettext) ?\(' common plug-ins tools --include='*.[ch]' | LC_ALL=C sort | diff - po/POTFILES
}

catalogs_are_complete() {
  local catalog
  (cd "$top" && xgettext --from-code=UTF-8 --keyword=_ --keyword=N_ --files-from=po/POTFILES -o "$scratch/all.pot")
  grep -q 'msgid "Sketch"' all.pot
  msgcmp --use-untranslated "$top/po/inkpass.pot" all.pot
  for catalog in "$top"/po/*.po; do
    msgcmp "$catalog" all.pot
    msgfmt --check -o /dev/null "$catalog"
  done
}

# manual_is_whole FOLDER: each page of docs/ is in it, with all that it links to.
manual_is_whole() {
  local page target
  for page in "$top"/docs/*.md; do [[ -s $1/$(basename "$page" .md).html ]]; done
  while IFS='#' read -r page target; do
    [[ -s $1/$page ]]
    [[ -z $target ]] || grep -q "id=\"$target\"" "$1/$page"
  done < <(cd "$1" && grep -oP '(href|src)="\K[^"]+' -- *.html | sed -E 's/:#/#/; s/^[^:#]*://' | sort -u)
}

check "each folder of the core uses only those before it" folders_look_only_upward
check "no files use each other" files_form_no_circle
check "each value that a shot settles has a name of its own" settled_names_differ
check "the core knows neither GIMP nor GTK" core_is_free_of_gimp
check "every file with text to translate is listed" strings_are_listed
check "the template and the catalogs hold every message" catalogs_are_complete
check "the manual has every page, and no dead link" manual_is_whole "$1"
finish
