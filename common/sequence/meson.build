core_sources += files(
  'ink-footage.c',
  'ink-numbering.c',
  'ink-sequence.c',
  'ink-stamp.c',
)
