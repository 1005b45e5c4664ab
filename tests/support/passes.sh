# shellcheck shell=bash
# For tests of opening passes.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "${BASH_SOURCE[0]}")/gimp.sh"

# holds_channels OPENED READ [OPENED READ…]: when Inkpass opens the first file of a pair, its layers hold each channel
# that OpenImageIO reads in the second.
holds_channels() {
  PAIRS=$(printf '%s\n' "$@") timeout 900 gimp-console -i -f --batch-interpreter=python-fu-eval --quit -b - \
    <"$top/tests/support/channels.py" 2>&1 | tee gimp.log
  [[ $(grep -c '^all channels found' gimp.log) == $(($# / 2)) ]]
}

opens_exactly() {
  local file pairs=()
  for file in "$@"; do pairs+=("$file" "$file"); done
  holds_channels "${pairs[@]}"
}
