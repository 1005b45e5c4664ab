#!/usr/bin/env bash
# Reloading a source and changing a view, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

python_tests "$top/tests/gimp/reload.py"
finish
