#!/usr/bin/env bash
# "screenshot.sh PLUG-IN PICTURE": shows Hatch's dialog on a virtual screen, and saves it.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../tests/support/window.sh"

oiiotool "$top/data/samples/robot-color.png" --ch R,G,B --colorconvert sRGB linear "$top/data/samples/robot-depth.exr" \
  --ch 0 --chnames Z --chappend -d float -o robot.exr
start_gimp robot.exr
run_action 'Hatch...'
wait_for_window '^Inkpass'
import -window "$(xdotool getactivewindow)" -quality 88 "$2"
