core_sources += files(
  'ink-error.c',
  'ink-limits.c',
  'ink-noise.c',
  'ink-plane.c',
  'ink-survey.c',
)
