core_sources += files(
  'ink-blur.c',
  'ink-chains.c',
  'ink-edges.c',
  'ink-lattice.c',
  'ink-regions.c',
  'ink-smooth.c',
)
