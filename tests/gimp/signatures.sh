#!/usr/bin/env bash
# Scripts rely on the arguments' names, types, ranges, choices and defaults, and on the presets' names. A line of
# the snapshot may never go, and changes only for a default that draws a better picture.
# New ones are added by "INKPASS_UPDATE=1 ./run test gimp-signatures".
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

signatures_hold() {
  local snapshot=$top/tests/fixtures/signatures.txt
  {
    awk '
      /^ *\(proc-def / { name = $2; gsub(/"/, "", name); ours = name ~ /inkpass/; position = 0; next }
      ours && /^ *[0-9]+ [0-9]+$/ { arguments = $1 }
      ours && /^ *\(proc-arg / {
        line = $0
        sub(/^ *\(proc-arg [0-9]+ /, "", line)
        split(line, part, "\"")
        rest = line
        for (i = 0; i < 5; i++) sub(/^ *"([^"\\]|\\.)*"/, "", rest)
        sub(/^ *[0-9]+ */, "", rest)
        if (part[2] == "GimpParamChoice") {
          count = split(rest, words, "\"")
          for (i = 4; i <= count; i += 6) print name, part[6], "may be", words[i]
          rest = words[2]
        }
        sub(/\)+$/, "", rest)
        print name, (position < arguments ? "takes" : "returns " position - arguments), part[6], part[4], rest
        position++
      }' "$GIMP3_DIRECTORY/pluginrc"
    awk '/^## / { name = $2 } /^\| Preset/ { on = 1 } /^$/ { on = 0 } on && /^\| `/ { gsub(/`/, "", $2); print name, "preset", $2 }' \
      "$top/docs/reference.md"
  } | sed 's/ *$//' | LC_ALL=C sort >now.txt
  if [[ -n ${INKPASS_UPDATE:-} && -z $(grep -vxFf now.txt "$snapshot" || true) ]]; then cp now.txt "$snapshot"; fi
  diff "$snapshot" now.txt
}

check "the procedures' signatures are those of the snapshot" signatures_hold
finish
