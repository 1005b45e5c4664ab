#!/usr/bin/env bash
# Spreads a sequence with GNU parallel: parallel.sh PARTS ARGUMENTS-OF-INKPASS-BATCH…
# Its own options go in $PARALLEL: PARALLEL='--sshlogin one,two --workdir .' uses two machines that share this folder.
set -euo pipefail

parts=${1:?the number of parts, and then the arguments of inkpass-batch}
shift

# The marks make sure that no braces in a file's name are taken for a replacement.
seq "$parts" | parallel --quote --line-buffer --parens $'\1\2\3\4' -I $'\5' --er $'\6a' --bnr $'\6b' --dnr $'\6c' --bner $'\6d' \
  --seqreplace $'\6e' --slotreplace $'\6f' inkpass-batch --part $'\5'"/$parts" "$@"
