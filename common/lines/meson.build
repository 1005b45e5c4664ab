core_sources += files(
  'ink-blur.c',
  'ink-chains.c',
  'ink-edges.c',
  'ink-grid.c',
  'ink-lattice.c',
  'ink-objects.c',
  'ink-regions.c',
  'ink-smooth.c',
)
