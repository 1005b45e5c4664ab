# shellcheck shell=bash
# For tests that drive GIMP's window on a virtual screen.

# Without -noreset, Xvfb starts anew whenever its last client leaves.
on_a_screen() { INKPASS_SCREEN=1 xvfb-run -a -s '-screen 0 1366x768x24 -noreset' bash "$0" "$@"; }

# A key sent to a window that is not ready is lost, and nothing tells. So a program that fails runs once more from its
# start, and that run counts. The first one's report goes to the log.
if [[ -z ${INKPASS_SCREEN:-} ]]; then
  if report=$(on_a_screen "$@") && ! grep -q '^not ok' <<<"$report"; then
    echo "$report"
    exit
  fi
  echo "# first run: ${report//$'\n'/$'\n'# first run: }"
  on_a_screen "$@"
  exit
fi

# shellcheck source=tests/support/gimp.sh
. "$(dirname "${BASH_SOURCE[0]}")/gimp.sh"
export NO_AT_BRIDGE=1 GDK_BACKEND=x11

eventually() {
  local deadline=$((SECONDS + 90))
  until "$@"; do
    ((SECONDS < deadline)) || { echo "gave up on: $*" && return 1; }
    sleep 0.2
  done
}

# step NAME COMMAND…: a test that goes on from where the last one ended, and so cannot run after a failure.
step() {
  if ((failures)); then
    check "$1" false
  else
    check "$@"
    ((failures == 0)) || import -window root "$GIMP3_DIRECTORY/../failure.png"
  fi
}

has_focus() { [[ $(xdotool getactivewindow getwindowname 2>/dev/null) =~ $1 ]]; }

wait_for_window() {
  eventually has_focus "$1" || return
  sleep 0.5
}

wait_for_layers() { wait_for_window " $1 layers?\\).*GIMP"; }

# With room for a title bar.
fits_the_screen() {
  local width height
  read -r width height < <(xdotool getactivewindow getwindowgeometry --shell | sed -n 's/^WIDTH=//p; s/^HEIGHT=//p' | xargs)
  holds "$width <= 1366 && $height <= 740"
}

start_gimp() {
  openbox >manager.log 2>&1 &
  window_manager=$!
  eventually xdotool get_num_desktops >/dev/null 2>&1 || sed 's/^/# /' manager.log
  gimp --new-instance --no-splash --no-data --no-fonts "$@" >window.log 2>&1 &
  gimp=$!
  wait_for_window "${1:+\\).*}GIMP|${1:-GNU Image}" || sed 's/^/# /' window.log
  sleep 2
}

stop_gimp() {
  kill "$gimp" "$window_manager"
  wait "$gimp" "$window_manager"
}

# Runs a menu entry through GIMP's search.
run_action() {
  xdotool key slash
  wait_for_window 'Search|[Ss]uchen'
  xdotool type "$1"
  xdotool sleep 1.5 key Return
}

# Answers a file chooser. Typed keys would race with its completion.
choose_file() {
  printf %s "$1" | xclip -selection clipboard >/dev/null 2>&1
  xdotool key ctrl+l sleep 1 key ctrl+a ctrl+v sleep 1 key Return
}

# Saves the open XCF, and copies it.
save_as_xcf() {
  xdotool key ctrl+s
  wait_for_window '^work.xcf.*GIMP'
  cp work.xcf "$1"
}

spread() { oiiotool "$1" --ch 0 --divc 1 --printstats | awk '/Stats StdDev/ { print $3 }'; }

grab_preview() { import -window "$(xdotool getactivewindow)" -crop 900x440+14+14 +repage "PNG24:$1"; }

is_settled() {
  grab_preview "$1"
  sleep 0.8
  grab_preview later.png
  holds "$(difference "$1" later.png) == 0 && $(spread "$1") > 0.05" >/dev/null &&
    { [[ -z $2 ]] || holds "$(difference "$1" "$2") > 0.001" >/dev/null; }
}

# preview_to FILE [EARLIER]: waits until the preview stands still, and differs from an earlier one.
preview_to() { eventually is_settled "$1" "${2:-}"; }
