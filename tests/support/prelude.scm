; Helpers for the Script-Fu in tests.
(script-fu-use-v3)

(define (expect what actual wanted)
  (unless (equal? actual wanted)
    (error what 'is actual 'and 'not wanted)))

(define (add-layer image file)
  (let ((layer (gimp-file-load-layer RUN-NONINTERACTIVE image file)))
    (gimp-image-insert-layer image layer 0 (vector-length (gimp-image-get-layers image)))
    layer))

; The first file as an image in this precision, with the others as layers beneath it.
(define (open-files precision first . others)
  (let ((image (gimp-file-load RUN-NONINTERACTIVE first)))
    (unless (= (gimp-image-get-precision image) precision)
      (gimp-image-convert-precision image precision))
    (for-each (lambda (file) (add-layer image file)) others)
    image))

(define (open-robot) (open-files PRECISION-U8-NON-LINEAR "color.png" "depth8.png"))

(define (layer-at image index) (vector-ref (gimp-image-get-layers image) index))

(define (names items) (map gimp-item-get-name (vector->list items)))

(define (export image file)
  (file-png-export #:image image #:file file #:format "rgba8" #:compression 1 #:include-thumbnail #f)
  image)
