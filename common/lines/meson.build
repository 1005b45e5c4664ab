core_sources += files(
  'ink-blur.c',
  'ink-chains.c',
  'ink-directions.c',
  'ink-edges.c',
  'ink-grid.c',
  'ink-lattice.c',
  'ink-objects.c',
  'ink-regions.c',
  'ink-relief.c',
  'ink-smooth.c',
  'ink-streamlines.c',
  'ink-uv-directions.c',
)
