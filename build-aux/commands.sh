#!/usr/bin/env bash
# The commands of ./run, on a system that has GIMP 3.
set -euo pipefail

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$top/build/release
# shellcheck source=build-aux/gimp.sh
. "$top/build-aux/gimp.sh"

# Meson takes ccache if it is there. With these, all checkouts of one user share what has been compiled.
export CCACHE_DIR=${INKPASS_CACHE:?}/ccache CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=2G

# compile FOLDER TARGET [MESON OPTION…]: silent unless it fails.
compile() {
  local folder=$1 target=$2
  shift 2
  mkdir -p "$folder"
  (
    flock 9
    { [[ -f $folder/build.ninja ]] || meson setup "$folder" "$top" "$@"; } && ninja -C "$folder" "$target"
  ) 9>"$folder.lock" >"$folder.log" 2>&1 </dev/null || {
    cat "$folder.log" >&2
    exit 1
  }
}

run_tests() {
  local sanitized=$top/build/sanitized status=0
  compile "$build" all
  compile "$sanitized" all -Db_sanitize=address,undefined -Doptimization=1 -Dplug-in=disabled -Dc_args=-DINK_PLAIN
  rm -f {"$build","$sanitized"}/meson-logs/testlog.junit.xml
  meson test -C "$build" --no-rebuild --print-errorlogs "$@" || status=1
  (($#)) || meson test -C "$sanitized" --no-rebuild --print-errorlogs || status=1
  cat {"$build","$sanitized"}/meson-logs/testlog.junit.xml 2>/dev/null | grep -o '<testsuite [^>]*>' |
    awk -F '"' -v status=$status '
      { for (i = 1; i < NF; i += 2) { key = $i; gsub(/.* |=/, "", key); sum[key] += $(i + 1) } }
      END {
        failed = sum["failures"] + sum["errors"]
        passed = sum["tests"] - failed - sum["skipped"]
        if (! failed) failed = status # A program that aborts after its last test is in no count.
        if (sum["skipped"]) print sum["skipped"] " skipped"
        print passed " passed, " failed " failed"
      }' || true
  return $status
}

# The tests use the same build, so a checkout that has been linted keeps warnings as errors.
run_linters() {
  local sources
  cd "$top"
  [[ ! -f $build/build.ninja ]] || meson configure "$build" -Dwerror=true >/dev/null
  compile "$build" all -Dwerror=true
  find common plug-ins tools tests \( -name '*.[ch]' -o -name '*.cc' \) -print0 | xargs -0 clang-format --dry-run --Werror
  find build-aux data tests -name '*.sh' -print0 | xargs -0 shellcheck -x run .ci/run
  "${INKPASS_RUFF:?}" check --no-cache build-aux data tests
  mypy --strict --ignore-missing-imports --cache-dir "$INKPASS_CACHE/mypy" --no-error-summary {build-aux,data/scripts}/*.py
  # What needs Windows' headers is checked by "./run package windows".
  mapfile -d '' sources < <(find common plug-ins tools tests \( -name '*.c' -o -name '*.cc' \) ! -name '*-windows.c' -print0)
  python3 build-aux/tidy.py "$build" "$INKPASS_CACHE/tidy" "${sources[@]}"
  echo "No findings."
}

install_for_user() {
  local series folder
  series=$(pkg-config --modversion gimp-3.0 | cut -d . -f 1,2)
  folder=${GIMP3_DIRECTORY:-${XDG_CONFIG_HOME:-$HOME/.config}/GIMP/$series}/plug-ins/inkpass
  install -D "$build/plug-ins/inkpass" "$folder/inkpass"
  install "$build/tools/inkpass-batch" "$folder/"
  install -m 644 "$build"/common/inkpass-*.so "$folder/"
  install -D -m 644 -t "$folder/manual" "$build"/docs/*
  mkdir -p "$folder/locale"
  cp -r "$build"/po/*/ "$folder/locale/"
  echo "Installed in $folder. Restart GIMP and look under Filters > Inkpass."
  [[ ${INKPASS_SYSTEM:-} != root ]] ||
    echo "It was built on Debian 13, so it needs a GIMP 3 with libraries as new. './run gimp' starts one."
}

command=$1
shift
case $command in
  test)
    run_tests "$@"
    exit
    ;;
  test-gimp-3.2)
    compile "$top/build/gimp-3.2" all
    gimp-console --version
    exec meson test -C "$top/build/gimp-3.2" --no-rebuild --print-errorlogs --no-suite once "$@"
    ;;
  lint)
    run_linters
    exit
    ;;
  fuzz) exec bash "$top/tests/fuzz/fuzz.sh" "$@" ;;
  package)
    (($#)) || exec bash "$top/build-aux/package.sh"
    compile "$build" plug-in
    exec bash "$top/build-aux/windows/package.sh" "${@:2}"
    ;;
esac

compile "$build" plug-in
if [[ $command == install ]]; then
  install_for_user
  exit
fi

use_profile "$top/build/profile" "$build/plug-ins/inkpass"
case $command in
  demo)
    mkdir -p "$top/out"
    cd "$top"
    run_script_quietly data/scripts/demo.scm
    contact_sheet out/contact-sheet.jpg out/*-*-*.png
    echo out/contact-sheet.jpg
    ;;
  gallery) exec bash "$top/build-aux/gallery.sh" "$@" ;;
  gimp) exec gimp --new-instance "$@" ;;
  script) run_script_quietly "$1" ;;
  exec) exec "$@" ;;
  bench) exec bash "$top/tests/bench/bench.sh" "$@" ;;
esac
