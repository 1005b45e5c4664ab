; Draws the bundled samples into out/. Run it with "./run demo", from the project's folder.
(script-fu-use-v3)

(define (sample file) (string-append "data/samples/" file))

(define (robot) (plug-in-inkpass-open-passes #:files (list (sample "robot-color.png") (sample "robot-depth.exr"))))
(define (still-life)
  (plug-in-inkpass-open-passes #:files (list (sample "still-life-color.png") (sample "still-life-depth.png"))))

(define (trees)
  (plug-in-inkpass-open-passes #:files (map sample '("trees-color.jpg" "trees-depth.exr" "trees-id.png"))))
(define (gears) (plug-in-inkpass-open-mesh #:file (sample "gears.glb")))

(define (save image name)
  (let ((file (string-append "out/" name ".png")))
    (file-png-export #:image image #:file file #:format "rgb8" #:compression 3 #:include-thumbnail #f)
    (gimp-image-delete image)
    (display file)
    (newline)))

(define (draw name open style . presets)
  (for-each (lambda (preset)
              (let ((image (open)))
                (style #:image image #:preset preset)
                (save image (string-append name "-" preset))))
            presets))

(define (stipple name . presets)
  (for-each (lambda (preset)
              (save (plug-in-inkpass-stipple #:file (sample "ammonite.nrrd") #:preset preset)
                    (string-append name "-" preset)))
            presets))

(draw "robot-sketch" robot plug-in-inkpass-sketch "default" "watercolor")
(draw "still-life-sketch" still-life plug-in-inkpass-sketch "pencil" "watercolor")
(draw "robot-outline" robot plug-in-inkpass-outline "ink" "comic")
(draw "still-life-hatch" still-life plug-in-inkpass-hatch "default" "engraving" "ink-and-wash")
(draw "gears-technical" gears plug-in-inkpass-technical "default" "color-coded")
(draw "trees-foliage" trees plug-in-inkpass-foliage "default" "leaves" "watercolor")
(draw "robot-comic" robot plug-in-inkpass-comic "manga" "cel")
(stipple "ammonite-stipple" "default" "skin-and-bone")
