; Draws the bundled samples into out/. Run it with "./run demo", from the project's folder.
(script-fu-use-v3)

; Depth in an EXR file needs a floating-point image, or its distances would be cut off at 1.
(define (open-sample color depth)
  (let ((image (gimp-file-load RUN-NONINTERACTIVE (string-append "data/samples/" color))))
    (gimp-image-convert-precision image PRECISION-FLOAT-LINEAR)
    (gimp-image-insert-layer image
                             (gimp-file-load-layer RUN-NONINTERACTIVE image (string-append "data/samples/" depth))
                             0 1)
    image))

(define (draw name color depth preset)
  (let ((image (open-sample color depth))
        (file (string-append "out/" name "-sketch-" preset ".png")))
    (plug-in-inkpass-sketch #:image image #:preset preset)
    (file-png-export #:image image #:file file #:format "rgb8" #:include-thumbnail #f)
    (gimp-image-delete image)
    (display file)
    (newline)))

(for-each (lambda (preset)
            (draw "robot" "robot-color.png" "robot-depth.exr" preset)
            (draw "still-life" "still-life-color.png" "still-life-depth.png" preset))
          '("default" "pencil" "watercolor"))
