#!/usr/bin/env bash
# plain.sh PROGRAM OTHER: the hot loops' vector instructions change no pixel. Both are print-pictures; OTHER is from a
# build with INK_PLAIN and little optimization, which ./run test makes.
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/support/tap.sh"

same_pictures() {
  nm "$2" >plain.symbols
  if grep '\.avx2' plain.symbols; then false; fi
  "$1" >vector.txt
  "$2" >plain.txt
  grep -q '^stipple ' vector.txt
  diff vector.txt plain.txt
}

if [[ -x $2 ]]; then
  check "every preset has the pixels of the plain path" same_pictures "$@"
else
  skip "every preset has the pixels of the plain path" "there is no plain build"
fi
finish
