#!/usr/bin/env bash
# Scores drawings of real renders with an outside scorer. The figures are printed as comments.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$shared/passes" passes

# figure NAME VALUE "OPERATOR LIMIT"
figure() {
  echo "# $1: $2" >>figures.txt
  holds "$2 $3"
}

sketch_color() {
  scheme <<'EOF'
(let ((image (open-files PRECISION-FLOAT-LINEAR "passes/robot/colour.png" "passes/robot/depth.exr")))
  (plug-in-inkpass-sketch #:image image #:settings "fill=none jitter=0.35 diffusions=8")
  (export image "robot.png"))
EOF
  figure "sketch, color on robot" "$(score colour robot.png passes/robot/robot.exr)" ">= 0.92"
}

sketch_stray() {
  oiiotool passes/closeup/closeup.exr --ch Y=ViewLayer.Depth.Z -d float -o float.exr
  cp passes/closeup/depth16-near-black.png 16-bit.png
  cp passes/closeup/depth8-near-white.png 8-bit.png
  scheme <<'EOF'
(for-each (lambda (depth)
            (let ((image (open-files PRECISION-FLOAT-LINEAR "passes/closeup/preview.jpg" depth)))
              (plug-in-inkpass-sketch #:image image #:settings "fill=none jitter=0")
              (export image (string-append "from-" depth ".png"))))
          '("float.exr" "16-bit.png" "8-bit.png"))
EOF
  for depth in float.exr 16-bit.png 8-bit.png; do
    figure "sketch, stray on closeup, ${depth%.*}" "$(score stray "from-$depth.png" passes/closeup/freestyle-all.png)" "<= 0.01"
  done
}

touch figures.txt
check_shared "strokes have the nearer object's color at high jitter" sketch_color
check_shared "a close surface is not taken for edges" sketch_stray
cat figures.txt
finish
