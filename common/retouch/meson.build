core_sources += files(
  'ink-align.c',
  'ink-bitmap.c',
  'ink-retouch.c',
)
