#!/usr/bin/env bash
# The demo, and the examples in the docs, run as they stand. Those that install are tests/install.sh's.
# shellcheck source=tests/support/gimp.sh
. "$(dirname "$0")/../support/gimp.sh"
ln -s "$top/data" data
mkdir out

demo_draws() {
  run_script_quietly data/scripts/demo.scm 2>&1 | tee demo.log
  if grep -vE '^out/|executed successfully' demo.log; then false; fi
  holds "$(difference out/robot-sketch-default.png out/robot-sketch-watercolor.png) > 0.05"
  holds "$(difference out/still-life-hatch-default.png out/still-life-hatch-engraving.png) > 0.03"
}

# examples_in LANGUAGE PAGE…
examples_in() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/d;p}" "${@:2}"; }

scripts_run() {
  examples_in scheme "$top/README.md" "$top"/docs/*.md >examples.scm
  grep -q plug-in-inkpass examples.scm
  scheme <examples.scm
}

# In Slurm's place, a script runs the tasks of an array one after another.
commands_run() {
  mkdir bin render
  cat >bin/sbatch <<'END'
#!/bin/bash
cat >job
for task in $(seq "${3#--array=1-}"); do SLURM_ARRAY_TASK_ID=$task sh job "${@:5}" || exit; done
END
  chmod +x bin/sbatch
  oiiotool color.png --ch R,G,B depth.exr --chnames Z --chappend -d float -o render/0001.exr -o render/0002.exr
  ln -s data/samples/gears.glb model.glb
  examples_in sh "$top/docs/animation.md" >examples.sh
  PATH=$PWD/bin:$top/tools:$PATH bash -e examples.sh
  [[ -s ink/0002.png && -s spin.webp && -s job ]]
}

the_preset_file_is_read() {
  examples_in ini "$top/docs/formats.md" >example.inkpass
  scheme <<<'(expect (quote wash) (not (member "Wash" (names (gimp-item-get-children
    (plug-in-inkpass-sketch #:image (open-robot) #:preset "./example.inkpass"))))) #f)'
}

check "the demo draws its pictures" demo_draws
check "the scripts in the docs run" scripts_run
check "so do the commands" commands_run
check "and the preset file" the_preset_file_is_read
finish
