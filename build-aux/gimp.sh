# shellcheck shell=bash
# Starting GIMP with the plug-in that was just built, and showing what it drew.

# use_profile FOLDER PLUG-IN: makes GIMP use a profile of its own that holds the plug-in, and puts the
# inkpass-batch of the same build on the path.
use_profile() {
  export GIMP3_DIRECTORY=$1 INKPASS_MODULES=$1/plug-ins/inkpass PATH=${2%/*/*}/tools:$PATH
  mkdir -p "$1/plug-ins/inkpass"
  [[ $(readlink "$1/plug-ins/inkpass/inkpass") == "$2" ]] || ln -sf "$2" "$1/plug-ins/inkpass/inkpass"
  ln -sf "$(dirname "$2")"/../common/inkpass-*.so "$1/plug-ins/inkpass/"
  ln -sfn "$(dirname "$2")/../po" "$1/plug-ins/inkpass/locale"
  ln -sfn "$(dirname "$2")/../docs" "$1/plug-ins/inkpass/manual"
  [[ -f $1/gimprc ]] ||
    printf '(config-version "%s")\n(show-welcome-dialog no)\n(check-updates no)\n' \
      "$(pkg-config --modversion gimp-3.0)" >"$1/gimprc"
}

# run_script FILE: runs a Script-Fu file without a window, and returns GIMP's exit status.
run_script() {
  local file=${1//\\/\\\\}
  gimp-console --no-interface --no-fonts --batch-interpreter=plug-in-script-fu-eval \
    --batch "(load \"${file//\"/\\\"}\")" --quit
}

# Drops what GIMP 3.0 prints in every batch run: a stock script that wants a display, plug-ins whose pipe it closes
# while they are ending, and its own complaints at the first start and at exit. GIMP 3.2 also complains of stock brushes.
without_noise() {
  sed -uE -e '/^$|gimp_flush\(\): error: Broken pipe|script-fu-interpreter.*cannot open display/d' \
    -e '/gimp_wire_read\(\): unexpected EOF|^Failed to parse tag cache|^\(gimp:[0-9]+\).*g_object_unref: assertion/d' \
    -e '/^Warning: Unknown input_id/d'
}

run_script_quietly() { { run_script "$1" 2>&1 >&3 | without_noise >&2; } 3>&1; }

# contact_sheet SHEET PICTURE…: the pictures side by side, each with its name.
contact_sheet() {
  local sheet=$1
  shift
  montage -font DejaVu-Sans -pointsize 15 -label %t "$@" -tile 4x -geometry 560x315+6+6 -quality 88 "$sheet"
}
