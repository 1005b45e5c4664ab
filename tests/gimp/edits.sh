#!/usr/bin/env bash
# Random edits to a drawing, and a redraw, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"

python_tests "$top/tests/gimp/edits.py"
finish
