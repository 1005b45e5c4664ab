#!/usr/bin/env bash
# Exporting the visible drawings, and stacks, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

python_tests "$top/tests/gimp/export.py"
check "Export says which retouched pixels are kept as pictures" grep -q "not as vectors" python.log
finish
