core_sources += files(
  'ink-batch.c',
  'ink-footage.c',
  'ink-frame-writer.c',
  'ink-frames.c',
  'ink-grouping.c',
  'ink-guard.c',
  'ink-numbering.c',
  'ink-progress.c',
  'ink-renders.c',
  'ink-sequence-draw.c',
  'ink-sequence.c',
)
