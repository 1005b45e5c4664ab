core_sources += files(
  'ink-buckets.c',
  'ink-error.c',
  'ink-file.c',
  'ink-limits.c',
  'ink-linear.c',
  'ink-memory.c',
  'ink-noise.c',
  'ink-plane.c',
  'ink-srgb.c',
  'ink-survey.c',
)
