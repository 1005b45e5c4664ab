# shellcheck shell=bash
# For tests in a real GIMP. $1 is the plug-in. Each test program has a profile of its own beside it.
# shellcheck source=tests/support/tap.sh
. "$(dirname "${BASH_SOURCE[0]}")/tap.sh"
# shellcheck source=build-aux/gimp.sh
. "$top/build-aux/gimp.sh"

# What all test programs start from is made once: the bundled robot at a third of its size, with its depth picked and
# not mixed; and GIMP's list of its plug-ins, which takes longer than most tests.
prepare() {
  [[ ! pluginrc -nt $1 ]] || return 0
  [[ depth8.png -nt $top/data/samples/robot-depth.exr ]] || {
    oiiotool "$top/data/samples/robot-color.png" --resize 640x360 -o color.png
    oiiotool "$top/data/samples/robot-depth.exr" --resample:interp=0 640x360 --compression zip -o depth.exr
    oiiotool depth.exr --subc 20 --divc -15 --clamp:min=0:max=1 --iscolorspace sRGB -d uint16 -o depth16.png -d uint8 -o depth8.png
  }
  use_profile "$PWD" "$1"
  gimp-console --no-interface --no-fonts --no-data --quit
}

common=$(dirname "$1")/profile
mkdir -p "$common"
(flock 9 && cd "$common" && prepare "$1") 9>"$common.lock" >"$common.log" 2>&1

rm -rf "$common-$(basename "$0" .sh)"
use_profile "$common-$(basename "$0" .sh)" "$1"
cp "$common"/{pluginrc,gimprc,tags.xml} "$GIMP3_DIRECTORY/"
cp "$common"/*.{png,exr} "$top/tests/support/prelude.scm" "$top"/tests/fixtures/* .
shared=$top/../shared

# GIMP's messages come after what the script printed, since a plug-in that is ending could else write into the middle of
# a line.
gather_log() { { cat printed.log && echo && cat messages.log; } | tr -d '\0' | tee gimp.log; }

# Runs the Script-Fu on standard input, after the prelude, in a GIMP of its own. Its output goes to gimp.log too.
scheme_anew() {
  local status=0
  { echo '(load "prelude.scm")' && cat; } >test.scm
  timeout 900 bash -c ". '$top/build-aux/gimp.sh' && run_script test.scm" >printed.log 2>messages.log || status=$?
  gather_log
  return $status
}

start_resident() {
  rm -f asked answered
  mkfifo asked answered
  cp "$top/tests/support/resident.scm" .
  timeout 2000 gimp-console --no-interface --no-fonts --batch-interpreter=plug-in-script-fu-eval \
    --batch '(load "resident.scm")' --quit </dev/null >>printed.log 2>>messages.log &
  echo $! >resident.pid
}

has_resident() { [[ -s resident.pid && -e /proc/$(<resident.pid)/cwd ]]; }

stop_resident() { ! has_resident || kill "$(<resident.pid)"; }

before_finish=(stop_resident)

# The same as scheme_anew in a GIMP that stays, and so does not notice another environment. No image is left open.
scheme() {
  has_resident || start_resident
  rm -f status.txt
  cat >test.scm
  : >printed.log
  : >messages.log
  {
    echo '1 ' >&3
    until read -r -t 1 <&4; do has_resident || break; done
  } 3<>asked 4<>answered
  gather_log
  [[ $(<status.txt) == 0 ]]
}

# python_tests FILE: runs tests in GIMP's Python, all in one start of it, and reports each. See drawings.py.
python_tests() {
  local name failure
  check "$(basename "$1") runs, and GIMP finds no fault with the plug-in's calls" in_python "$1"
  while IFS=$'\t' read -r name failure; do
    if [[ $failure ]]; then check "$name" sh -c "cat $failure; false"; else check "$name" true; fi
  done <results.txt
}

in_python() {
  local options=(--no-interface)
  [[ ${WITH_FONTS-} ]] || options+=(--no-fonts)
  TESTS=$1 PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$top/tests/support timeout 900 gimp-console "${options[@]}" \
    --batch-interpreter=python-fu-eval --batch 'import os, runpy; runpy.run_path(os.environ["TESTS"])' --quit 2>&1 |
    tee python.log
  [[ -s results.txt ]]
  if grep -E 'inkpass.*(CRITICAL|WARNING)|Calling error for procedure .gimp' python.log; then false; fi
}

# refused WORDS…: the script on standard input must fail, and GIMP's message must hold each of the words.
refused() {
  if scheme; then
    echo "the script succeeded"
    return 1
  fi
  for word in "$@"; do grep -qF -- "$word" gimp.log; done
}

# The mean difference of two pictures over black, 0..1.
difference() {
  convert "$1" "$2" -set colorspace sRGB -background black -alpha remove -alpha off -type TrueColor \
    -metric MAE -compare -format '%[distortion]' info:
}

# score MEASURE DRAWING TRUTH, by the outside scorer.
score() { python3 "$shared/tools/score.py" "$@" | awk '{ print $NF }'; }

# check_shared NAME COMMAND…: a test that needs the renders in ../shared.
check_shared() { if [[ -d $shared/passes ]]; then check "$@"; else skip "$1" "no ../shared"; fi; }
