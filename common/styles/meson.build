core_sources += files(
  'ink-comic.c',
  'ink-foliage.c',
  'ink-hatch.c',
  'ink-outline.c',
  'ink-pipeline.c',
  'ink-registry.c',
  'ink-sketch.c',
  'ink-stipple.c',
  'ink-style.c',
  'ink-technical.c',
  'ink-viewfinder.c',
)
