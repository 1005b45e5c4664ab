core_sources += files(
  'ink-attached-list.c',
  'ink-camera.c',
  'ink-centers.c',
  'ink-exact.c',
  'ink-leaves.c',
  'ink-lens.c',
  'ink-object-list.c',
  'ink-object-table.c',
  'ink-orbit.c',
  'ink-scene.c',
  'ink-shot.c',
)
