core_sources += files(
  'ink-channels.c',
  'ink-exr.c',
  'ink-found.c',
  'ink-primaries.c',
  'ink-render.c',
  'ink-siblings.c',
)
