core_sources += files(
  'ink-color-map.c',
  'ink-depth-guess.c',
  'ink-depth.c',
  'ink-ids.c',
  'ink-levels.c',
  'ink-names.c',
  'ink-normals.c',
  'ink-recognize.c',
  'ink-scene.c',
  'ink-source.c',
)
