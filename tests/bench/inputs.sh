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

# render_large SCENE WIDTH HEIGHT: the same at another size. Shape needs one sample only, and light comes from the above.
render_large() {
  local small large=$top/build/renders/$1/$1-$3.exr
  small=$(render "$1")
  [[ $3 != 1080 ]] || { echo "$small" && return; }
  [[ -f $large ]] || {
    blender -b --python-expr "
import bpy, runpy
scenes = runpy.run_path('$scenes')
scenes['enable_passes']('ZIP', '16', scenes['SCENES'][scenes['build'](scenes['argument_parser']()).scene][3])
bpy.context.scene.render.filepath = '$PWD/noisy.exr'
bpy.ops.render.render(write_still=True)" -- "$1" "$2" "$3" "$PWD" --samples 1 >/dev/null
    python3 - "$small" <<'EOF'
import sys, OpenImageIO as oiio
large, small = oiio.ImageBuf("noisy.exr"), oiio.ImageBuf(sys.argv[1])
formats = tuple(large.nativespec().channelformats)
large.read(0, 0, True, oiio.FLOAT)
for index, name in enumerate(large.spec().channelnames):
    if name.split(".")[1] in ("Combined", "AO"):
        light = oiio.ImageBufAlgo.channels(small, (name,))
        size = oiio.ROI(0, large.spec().width, 0, large.spec().height, 0, 1, 0, 1)
        oiio.ImageBufAlgo.paste(large, 0, 0, 0, index, oiio.ImageBufAlgo.resize(light, "triangle", roi=size))
large.set_write_format(formats)
large.write("large.exr")
EOF
    mv large.exr "$large"
  }
  echo "$large"
}

opened() { echo "(plug-in-inkpass-open-passes #:files '(\"$1\"))"; }

# loose_pair PRECISION DEPTH-FILE
loose_pair() {
  echo "(let ((image (gimp-file-load RUN-NONINTERACTIVE \"robot-color.png\")))
          (unless (= (gimp-image-get-precision image) $1) (gimp-image-convert-precision image $1))
          (gimp-image-insert-layer image (gimp-file-load-layer RUN-NONINTERACTIVE image \"$2\") 0 1)
          image)"
}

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
