#!/usr/bin/env bash
# Generates the sample volume, a ribbed shell with denser walls between its chambers:
# "./run exec build-aux/ammonite.sh". It needs NumPy, which "./run test" installs.
set -euo pipefail

python3 - "$(dirname "${BASH_SOURCE[0]}")/../data/samples/ammonite.nrrd" <<'EOF'
import gzip, sys, numpy as np
size = (224, 96, 200)
z, y, x = np.meshgrid(*(np.arange(n, dtype="f4") for n in size[::-1]), indexing="ij")
x, y, z = x - 97, y - 47.5, z - 112
reach, angle = np.hypot(x, z), np.arctan2(z, x)
shell, walls = np.full(x.shape, 9.0), np.full(x.shape, 9.0)
for whorl in range(-5, 1):
    turn = angle + 2 * np.pi * whorl
    middle = 85 * np.exp(0.125 * turn)
    outward = (reach - middle) / middle
    ribs = 1 + 0.055 * np.cos(30 * turn + 5 * np.sin(4 * outward)) * np.minimum(middle / 40, 1)
    tube = np.hypot(reach - middle, y / 1.05) - 0.4 * middle * ribs
    mouth = (turn + 0.12) * middle
    shell = np.minimum(shell, np.maximum(np.abs(tube + 1.6) - 1.9, mouth))
    phase = turn + 1.3 * (outward**2 + (y / middle) ** 2)
    across = np.abs((phase * 2.4 + 0.5) % 1 - 0.5) / 2.4 * middle - 1.4
    siphon = np.hypot(reach - middle, y) - 1.2 - 0.03 * middle
    walls = np.minimum(walls, np.maximum(np.minimum(np.maximum(across, tube + 3), siphon), (turn + 1.05) * middle))
values = np.maximum(110 * np.clip(0.5 - shell / 1.5, 0, 1), 250 * np.clip(0.5 - walls / 1.5, 0, 1))
header = "NRRD0004\ntype: uint8\ndimension: 3\nsizes: %d %d %d\nspacings: 0.5 0.5 0.5\nencoding: gzip\n\n" % size
open(sys.argv[1], "wb").write(header.encode() + gzip.compress(np.rint(values).astype("u1").tobytes(), mtime=0))
EOF
