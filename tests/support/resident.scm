; Keeps one GIMP running for many tests, since starting it takes longer than most of them. For each number that comes
; through the pipe "asked", this runs test.scm, leaves an exit status in status.txt, and says so through the pipe
; "answered". It does that twice, since Bash can lose what comes just as its wait ends.
(load "prelude.scm")

(define (evaluate-file name)
  (let ((port (open-input-file name)))
    (do ((form (read port) (read port))) ((eof-object? form) (close-input-port port))
      (eval form (interaction-environment)))))

(define (status-of name)
  (call/cc (lambda (leave)
             (set! error (lambda words
                           (for-each (lambda (word) (display word) (display " ")) words)
                           (newline)
                           (leave 1)))
             (set! *error-hook* throw)
             (set! *handlers* '())
             (evaluate-file name)
             0)))

(define (answer)
  (gimp-context-push)
  (let ((status (status-of "test.scm")))
    (gimp-context-pop)
    (for-each gimp-image-delete (vector->list (gimp-get-images)))
    (call-with-output-file "status.txt" (lambda (port) (write status port)))
    (call-with-output-file "answered" (lambda (port) (display "\n\n" port)))))

(do () (#f)
  (when (number? (call-with-input-file "asked" read))
    (answer)))
