#!/usr/bin/env bash
# Renders as renderers save them, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

python_tests "$top/tests/gimp/renders.py"
finish
