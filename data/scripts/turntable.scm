; The sample gears, hatched on a turntable, as a GIF. Run it with "./run script data/scripts/turntable.scm".
(plug-in-inkpass-sequence #:style "hatch"
                          #:inputs '("data/samples/gears.glb")
                          #:output "out/gears.gif"
                          #:turn 15
                          #:settings "width=480 height=270 scale=0.6")
