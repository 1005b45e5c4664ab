#!/usr/bin/env bash
# Spreads a sequence as a Slurm job array, and waits for it: slurm.sh PARTS ARGUMENTS-OF-INKPASS-BATCH…
# Slurm's own options go in its variables, such as SBATCH_PARTITION. The nodes must share this folder.
set -euo pipefail

parts=${1:?the number of parts, and then the arguments of inkpass-batch}
shift

sbatch --wait --job-name=inkpass --array="1-$parts" /dev/stdin "$parts" "$@" <<'EOF'
#!/bin/sh
parts=$1
shift
exec inkpass-batch --part "$SLURM_ARRAY_TASK_ID/$parts" "$@"
EOF
