#!/usr/bin/env bash
# Images as users have them, in gimp-console.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data

python_tests "$top/tests/gimp/images.py"
finish
