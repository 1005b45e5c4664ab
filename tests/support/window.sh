# shellcheck shell=bash
# For tests that drive GIMP's window on a virtual screen.

# shellcheck source=tests/support/gimp.sh
. "$(dirname "${BASH_SOURCE[0]}")/gimp.sh"
export NO_AT_BRIDGE=1 GDK_BACKEND=x11 XDG_CONFIG_HOME=$PWD/config

# With these off, nothing is left to happen once all programs are idle.
mkdir -p config/gtk-3.0
printf '[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n' >config/gtk-3.0/settings.ini

eventually() {
  local deadline=$((SECONDS + ${INKPASS_PATIENCE:-90}))
  until "$@"; do
    ((SECONDS < deadline)) || { echo "gave up on: $*" && return 1; }
    sleep 0.1
  done
}

# Whether no thread of the screen, the window manager, GIMP or a plug-in runs or waits to, for several of GTK's frames.
is_idle() {
  local round process state processes
  for ((round = 0; round < 6; round++)); do
    # shellcheck disable=SC2207
    processes=("$screen" "$window_manager" "$gimp" $(cat /proc/"$gimp"/task/*/children 2>/dev/null || true))
    for process in "${processes[@]}"; do
      for state in /proc/"$process"/task/*/stat; do
        read -r state 2>/dev/null <"$state" || continue
        [[ ${state##*) } != [RD]* ]] || return 1
      done
    done
    sleep 0.02
  done
}

# A key that is sent before the last one has been acted on may reach another widget, or a menu that is not yet there.
# So each of these returns only when all that it set off is done, however busy the machine is.
act() { xdotool "$@" && eventually is_idle; }

press() {
  local key
  for key in "$@"; do act key "$key"; done
}

enter_text() { act type "$1"; }

point_at() { act getactivewindow mousemove --window %1 "$1" "$2"; }

click_at() { point_at "$1" "$2" && act click 1; }

# drag X Y ACROSS DOWN
drag() { point_at "$1" "$2" && act mousedown 1 && act mousemove_relative "$3" "$4" && act mouseup 1; }

# step NAME COMMAND…: a test that goes on from where the last one ended, and so cannot run after a failure.
step() {
  if ((failures)); then
    check "$1" false
  else
    check "$@"
    ((failures == 0)) || import -window root "$GIMP3_DIRECTORY/../failure-$(basename "$0" .sh).png"
  fi
}

has_focus() { [[ $(xdotool getactivewindow getwindowname 2>/dev/null) =~ $1 ]]; }

is_ready() { has_focus "$1" && is_idle && has_focus "$1"; }

wait_for_window() { eventually is_ready "$1"; }

wait_for_layers() { wait_for_window " $1 layers?\\).*GIMP"; }

# With room for a title bar.
fits_the_screen() {
  local width height
  read -r width height < <(xdotool getactivewindow getwindowgeometry --shell | sed -n 's/^WIDTH=//p; s/^HEIGHT=//p' | xargs)
  holds "$width <= 1366 && $height <= 740"
}

# share_in PICTURE COLOR: of the pixels that are about that color.
share_in() { convert "$1" -fuzz 15% -fill black +opaque "$2" -fill white -opaque "$2" -format '%[fx:mean]' info:; }

# Without -noreset, Xvfb starts anew whenever its last client leaves.
start_gimp() {
  Xvfb -displayfd 3 -screen 0 1366x768x24 -noreset -nolisten tcp 3>display >screen.log 2>&1 &
  screen=$!
  eventually test -s display
  DISPLAY=:$(<display)
  export DISPLAY
  openbox >manager.log 2>&1 &
  window_manager=$!
  eventually xdotool get_num_desktops >/dev/null 2>&1 || sed 's/^/# /' manager.log
  gimp --new-instance --no-splash --no-data --no-fonts "$@" >window.log 2>&1 &
  gimp=$!
  trap stop_gimp EXIT
  wait_for_window "${1:+\\).*}GIMP|${1:-GNU Image}" || sed 's/^/# /' window.log
}

stop_gimp() {
  kill "$gimp" "$window_manager" "$screen"
  wait || true
}

# Runs a menu entry through GIMP's search.
run_action() {
  press slash
  wait_for_window 'Search|[Ss]uchen'
  enter_text "$1"
  press Return
}

# Unfolds the controls of a style's dialog that have these words.
find_setting() { press ctrl+f ctrl+a && enter_text "$1"; }

clipboard_is() { [[ $(timeout 5 xclip -o -selection clipboard) == "$1" ]]; }

# copy_script TEXT: presses "Copy as Script-Fu", and keeps the script, which holds that text, in copied.scm.
copy_script() {
  press alt+u
  eventually sh -c "timeout 5 xclip -o -selection clipboard | tee copied.scm | grep -q $1"
  press Escape
}

# Answers a file chooser. Typed keys would race with its completion.
choose_file() {
  printf %s "$1" | xclip -selection clipboard >/dev/null 2>&1
  eventually clipboard_is "$1"
  press ctrl+l ctrl+a ctrl+v Return
}

# Saves the open XCF, and copies it.
save_as_xcf() {
  press ctrl+s
  wait_for_window '^work.xcf.*GIMP'
  cp work.xcf "$1"
}

spread() { identify -format '%[fx:standard_deviation.r]' "$1"; }

grab_preview() { import -window "$(xdotool getactivewindow)" -crop 900x440+14+14 +repage -strip "PNG24:$1"; }

is_settled() {
  is_idle && grab_preview "$1" && is_idle && grab_preview later.png && cmp -s "$1" later.png &&
    holds "$(spread "$1") > 0.05" >/dev/null &&
    { [[ -z $2 ]] || holds "$(difference "$1" "$2") > 0.001" >/dev/null; }
}

# preview_to FILE [EARLIER]: waits until the preview stands still, and differs from an earlier one.
preview_to() { eventually is_settled "$1" "${2:-}"; }

is_like() { is_settled now.png '' && holds "$(difference now.png "$1") == 0" >/dev/null; }

# Waits until the preview is an earlier one again.
preview_returns_to() { eventually is_like "$1"; }
