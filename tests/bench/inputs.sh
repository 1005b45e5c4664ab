# shellcheck shell=bash
# What the benchmark draws. Renders are made once, and kept in the build folder.

scenes=${top:?}/../shared/passes/scenes.py

has_scenes() { [[ -f $scenes ]] || { echo "Some rows need Blender scenes in $scenes." >&2 && false; }; }

# Prints the path of a scene's multilayer EXR, which is rendered once.
render() {
  local folder=$top/build/renders/$1
  [[ -f $folder/$1.exr ]] || blender -b -P "$scenes" -- "$1" 1920 1080 "$folder" --samples 12 >/dev/null
  echo "$folder/$1.exr"
}

models=$top/../shared/models

# subject MODEL [WIDTH HEIGHT]: the same of a real model, by default at 1920 × 1080.
subject() {
  local file=$models/$1.glb name=$top/build/renders/models/$1-${3:-1080}
  [[ -f $file ]] || file=$models/$1/$1.obj
  [[ -f $name.exr ]] ||
    blender -b -P "$models/render.py" -- "$file" "$name" "width=${2:-1920}" "height=${3:-1080}" "samples=$((${3:-1080} > 1080 ? 2 : 8))" >/dev/null 2>&1
  echo "$name.exr"
}

# The plug-in of the last release, which is built once.
RELEASE=d528b03
released() {
  local folder=$top/build/released
  [[ -x $folder/build/plug-ins/inkpass ]] || {
    mkdir -p "$folder"
    git -C "$top" archive $RELEASE | tar -x -C "$folder"
    meson setup "$folder/build" "$folder" -Dtests=false && ninja -C "$folder/build" plug-in
  } >/dev/null
  echo "$folder/build/plug-ins/inkpass"
}

opened() { echo "(plug-in-inkpass-open-passes #:files '(\"$1\"))"; }

# knot TRIANGLES: writes a knotted tube as a binary STL, and prints its name.
knot() {
  python3 - "$1" <<'EOF'
import sys, numpy as np
n = int((int(sys.argv[1]) / 20) ** 0.5)
u, v = np.meshgrid(np.arange(10 * n) * 2 * np.pi / (10 * n), np.arange(n) * 2 * np.pi / n)
reach = 2 + np.cos(3 * u) + 0.45 * np.cos(v)
p = np.dstack([reach * np.cos(2 * u), reach * np.sin(2 * u), np.sin(3 * u) + 0.45 * np.sin(v)])
q, r = np.roll(p, 1, 0), np.roll(p, 1, 1)
faces = np.zeros(20 * n * n, "3f4,9f4,u2")
faces["f1"] = np.concatenate([np.dstack([p, q, r]), np.dstack([q, np.roll(q, 1, 1), r])]).reshape(-1, 9)
open(f"knot-{sys.argv[1]}.stl", "wb").write(bytes(80) + np.uint32(len(faces)).tobytes() + faces.tobytes())
EOF
  echo "knot-$1.stl"
}
