core_sources += files(
  'ink-footage.c',
  'ink-frames.c',
  'ink-grouping.c',
  'ink-guard.c',
  'ink-numbering.c',
  'ink-sequence.c',
)
