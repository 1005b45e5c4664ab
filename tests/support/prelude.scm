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

(define (open-passes . files) (plug-in-inkpass-open-passes #:files files))

(define (parasite-text parasite) (caddr parasite))

; The value of a key in one of Inkpass's records, or "".
(define (record-value text key)
  (let loop ((lines (strbreakup text "\n")))
    (cond ((null? lines) "")
          ((equal? (car (strbreakup (car lines) "=")) key) (cadr (strbreakup (car lines) "=")))
          (else (loop (cdr lines))))))

; "role:encoding", and ":near" for depth.
(define (tag-of layer)
  (let* ((text (parasite-text (gimp-item-get-parasite layer "inkpass-pass")))
         (near (record-value text "near")))
    (string-append (record-value text "role") ":" (record-value text "encoding") (if (equal? near "") "" ":") near)))

(define (tags image) (map tag-of (vector->list (gimp-image-get-layers image))))

(define (camera-of image key) (record-value (parasite-text (gimp-image-get-parasite image "inkpass-source")) key))

; Each layer as a floating-point TIFF of the image's size.
(define (export-layers image prefix)
  (for-each (lambda (layer)
              (let* ((single (gimp-image-new-with-precision (gimp-image-get-width image) (gimp-image-get-height image)
                                                            RGB PRECISION-FLOAT-LINEAR))
                     (copy (gimp-layer-new-from-drawable layer single)))
                (gimp-image-insert-layer single copy 0 0)
                (gimp-item-set-visible copy #t)
                (gimp-layer-resize-to-image-size copy)
                (file-tiff-export #:image single #:file (string-append prefix (number->string layer) ".tif")
                                  #:save-transparent-pixels #t #:include-color-profile #t
                                  #:include-thumbnail #f #:include-exif #f #:include-xmp #f)
                (gimp-image-delete single)))
            (vector->list (gimp-image-get-layers image)))
  (gimp-image-delete image))
