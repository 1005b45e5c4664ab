# shellcheck shell=bash
# How the benchmark measures. Each time is the median of several runs, and no start-up is counted.

RUNS=7

median() { sort -g | awk '{ values[NR] = $1 } END { if (NR) print values[int((NR + 1) / 2)]; else exit 1 }'; }

# Prints the seconds that a command takes.
wall_time() {
  local start=$EPOCHREALTIME
  "$@" >/dev/null 2>&1 || return
  awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }'
}

median_time() { for ((run = 0; run < RUNS; run++)); do wall_time "$@"; done | median; }

difference() { awk -v a="$1" -v b="$2" 'BEGIN { print a - b }'; }

# use_timed_profile FOLDER BUILD: a GIMP profile with the floor's plug-in, and ours behind a script that notes its memory.
use_timed_profile() {
  use_profile "$1" "$2/plug-ins/inkpass"
  rm "$1/plug-ins/inkpass/inkpass"
  printf '#!/bin/sh\nexec time -f %%M -o peak.txt %q "$@"\n' "$2/plug-ins/inkpass" >"$1/plug-ins/inkpass/inkpass"
  chmod +x "$1/plug-ins/inkpass/inkpass"
  install -D "$2/tests/bench-floor" "$1/plug-ins/floor/floor"
}

# as_released COMMAND…: with the plug-in of the last release.
as_released() (
  use_profile "${top:?}/build/released/profile" "$(released)"
  "$@"
)

# timed OPEN CALL…: runs the Script-Fu expressions in turn, each on an "image" that OPEN gives. Prints a line of seconds
# for each. With KEEP=1 the image is opened once, and each call's group is removed again.
timed() {
  local open=$1 index=0 call
  shift
  {
    echo '(script-fu-use-v3)
      (define (now) (let ((time (gettimeofday))) (+ (modulo (car time) 100000) (/ (cadr time) 1e6))))
      (define image 0)'
    [[ -z ${KEEP:-} ]] || echo "(set! image $open) (gimp-image-undo-disable image)"
    echo "(do ((run 0 (+ run 1))) ((= run $RUNS))"
    for call in "$@"; do
      [[ -n ${KEEP:-} ]] || echo "(set! image $open)"
      echo "(let ((start (now))) $call (display (string-append \"seconds $index \" (number->string (- (now) start)))) (newline))"
      index=$((index + 1))
      if [[ -n ${KEEP:-} ]]; then
        echo '(gimp-image-remove-layer image (vector-ref (gimp-image-get-layers image) 0))'
      else
        echo '(for-each gimp-image-delete (vector->list (gimp-get-images)))'
      fi
    done
    echo ')'
  } >call.scm
  G_MESSAGES_DEBUG=Inkpass run_script call.scm >call.log 2>&1 || { tail call.log >&2 && return 1; }
  for ((call = 0; call < index; call++)); do sed -n "s/^seconds $call //p" call.log | median; done
}

# The plug-in's peak megabytes in the last call.
peak() { awk 'END { printf "%.0f", $1 / 1024 }' peak.txt; }

# The mean milliseconds of each stage in the last runs, and the peak, as two cells of the table.
stages() {
  awk -v runs="$RUNS" '/ lap / { if (! ($(NF - 1) in sum)) names[count++] = $(NF - 1); sum[$(NF - 1)] += $NF }
    END { for (i = 0; i < count; i++) printf "%s%s %.0f", i ? ", " : "", names[i], 1000 * sum[names[i]] / runs }' call.log
  echo " | $(peak)"
}

# call_memory OPEN CALL: the most megabytes that CALL adds at one time, in GIMP and the plug-in together.
call_memory() {
  rm -f ready
  echo "(script-fu-use-v3)
        (let ((image $1)) (call-with-output-file \"ready\" newline) (usleep 1000000) $2 (usleep 300000))" >call.scm
  setsid bash -c ". '${top:?}/build-aux/gimp.sh' && run_script call.scm" >/dev/null 2>&1 &
  local leader=$!
  while kill -0 $leader 2>/dev/null; do
    [[ ! -e ready ]] || ps -o rss= -s $leader | awk '{ sum += $1 } END { print sum / 1024 }' || true
  done | awk 'NR == 1 { before = $1 } $1 > most { most = $1 } END { print most - before }'
}

# row TASK OURS PEER THEIRS [UNIT [STAGES]]
row() { awk -v task="$1" -v ours="$2" -v peer="$3" -v theirs="$4" -v number="${5:-%.2f s}" -v stages="${6:- | }" \
  'BEGIN { printf "| %s | " number " | %s | " number " | %.2f | %s |\n", task, ours, peer, theirs, theirs / ours, stages }'; }

# call_row TASK OPEN CALL PEER THEIRS
call_row() {
  local ours
  ours=$(timed "$2" "$3")
  row "$1" "$ours" "$4" "$5" '' "$(stages)"
}
