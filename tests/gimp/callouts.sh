#!/usr/bin/env bash
# Callouts as text layers, through redraws, new views and exports; and a scan's label map. In gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

FIXTURE=$top/tests/fixtures/figure-v1.xcf WITH_FONTS=yes python_tests "$top/tests/gimp/callouts.py"
finish
