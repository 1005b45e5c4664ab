core_sources += files(
  'ink-blue-noise.c',
  'ink-buckets.c',
  'ink-error.c',
  'ink-file.c',
  'ink-inflate.c',
  'ink-limits.c',
  'ink-linear.c',
  'ink-memory.c',
  'ink-noise.c',
  'ink-plane.c',
  'ink-srgb.c',
  'ink-survey.c',
)
