#!/usr/bin/env bash
# "drag.sh PLUG-IN FILE ACTION [Y]" drags the slider at that height in a dialog for some seconds, or without Y the view of
# a model. It writes to $RESULT the pictures shown in a second, and the most milliseconds that the main loop was held.
# The plug-in logs only holds above one screen frame, so that is the least.
# shellcheck source=tests/support/window.sh
. "$(dirname "$0")/../support/window.sh"
export G_MESSAGES_DEBUG=Inkpass
unset OMP_WAIT_POLICY
STEPS=240

if [[ ${4:-} ]]; then
  start_gimp "$2"
  run_action "$3"
  wait_for_window '^Inkpass'
  point_at 1140 "$4"
else
  start_gimp
  run_action "$3"
  wait_for_window "$3"
  choose_file "$2"
  wait_for_window '^Inkpass'
  point_at 300 250
fi
act mousedown 1
before=$(wc -l <window.log)
start=$EPOCHREALTIME
moves=()
for ((step = 0; step < STEPS; step++)); do moves+=(mousemove_relative -- $((step / 60 % 2 ? -1 : 1)) 0 sleep 0.016); done
xdotool "${moves[@]}"
tail -n "+$((before + 1))" window.log | awk -v start="$start" -v end="$EPOCHREALTIME" '
  / shown / { shown++ }
  / held / && $(NF - 1) > most { most = $(NF - 1) }
  END { printf "%.1f %d\n", shown / (end - start), (most > 16 ? most : 16) }' >"${RESULT:?}"
act mouseup 1
stop_gimp
trap - EXIT
finish
