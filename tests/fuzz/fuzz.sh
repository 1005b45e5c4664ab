#!/usr/bin/env bash
# fuzz.sh [SECONDS] [NAME…]: runs libFuzzer on all parsers or the named ones, under ASan and UBSan.
#
# With SECONDS, each target gets that long, and goes on from the inputs that it has gathered in build/fuzz/corpus.
# Without, each tries a fixed number of inputs, the same every time. Logs, and inputs that fail, are left in
# build/fuzz/results; give such an input to build/fuzz/tests/fuzz/fuzz-NAME to see it fail again.

# Most targets write a file for each input, which is far quicker in memory.
[[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm
# shellcheck source=tests/support/tap.sh
. "$(dirname "$0")/../support/tap.sh"

here=$top/tests/fuzz
build=$top/build/fuzz
declare -A runs=([settings]=3000 [preset]=3000 [parasite]=10000 [header]=3000 [raw]=200 [names]=3000 [mesh-text]=10000
  [brush]=2000 [picture]=3000)

seconds=
[[ ! ${1:-} =~ ^[1-9][0-9]*$ ]] || { seconds=$1 && shift; }
mapfile -t names < <(if (($#)); then printf '%s\n' "$@"; else ls "$here/seeds"; fi)
for name in "${names[@]}"; do
  [[ -n $name && -n ${runs[$name]:-} ]] && continue
  echo "There is no fuzz target '$name'. Use one of: ${!runs[*]}." >&2
  rm -r "$scratch"
  exit 2
done

compile() {
  mkdir -p "$build/results"
  [[ -f $build/build.ninja ]] ||
    CC="$(command -v ccache) clang" meson setup "$build" "$top" -Dfuzz=true -Doptimization=0 -Ddebug=false -Db_lundef=false \
      -Dc_args='-Wno-unknown-pragmas -Xclang -fno-pch-timestamp' -D{meshes,cad,nrrd,nifti,dicom}=disabled
  CCACHE_SLOPPINESS=pch_defines,time_macros ninja -C "$build" "${names[@]/#/tests/fuzz/fuzz-}"
}

# Memory is scarce on purpose: a size that a file claims must be tried before it is used.
fuzz() {
  local name=$1 corpus=$scratch/$1 log=$build/results/$1.log status=0
  local options=(-seed=1 -runs="${runs[$name]}" -use_cmp=0 -reload=0)
  [[ -z $seconds ]] || { corpus=$build/corpus/$name && options=(-max_total_time="$seconds" -timeout=30); }
  mkdir -p "$corpus"
  {
    cat "$here/words.dict"
    [[ $name != @(settings|preset|parasite) ]] || grep -rhoP '\{ \K"[a-z0-9-]+"(?=,)' "$top/common" | sort -u
  } >"$name.dict"
  TMPDIR=$scratch G_DEBUG=fatal-warnings \
    UBSAN_OPTIONS=print_stacktrace=1 ASAN_SYMBOLIZER_PATH=$(command -v addr2line) \
    ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=64:allow_addr2line=1 \
    "$build/tests/fuzz/fuzz-$name" "${options[@]}" -dict="$name.dict" -max_len=10000 -print_funcs=0 \
    -print_final_stats=1 -artifact_prefix="$build/results/$name-" "$corpus" "$here/seeds/$name" >"$log" 2>&1 || status=1
  grep -aE 'ERROR|CRITICAL|runtime error|^ +#[0-9] |Test unit' "$log" || tail "$log"
  return $status
}

if command -v clang >/dev/null; then
  check "the fuzz targets compile" compile
  ((failures)) && names=()
  for name in "${names[@]}"; do
    check "no input breaks the parser: $name" fuzz "$name"
    sed -n 's/^#\([0-9]*\)\sDONE */# \1 inputs, /p' "$build/results/$name.log"
  done
else
  skip "no input breaks a parser" "clang is not installed"
fi
finish
((failures == 0))
