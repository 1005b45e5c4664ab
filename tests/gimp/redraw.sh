#!/usr/bin/env bash
# Redrawing a group in place, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

python_tests "$top/tests/gimp/redraw.py"
finish
