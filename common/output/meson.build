core_sources += files(
  'ink-curves.c',
  'ink-deliver.c',
  'ink-output.c',
  'ink-path-data.c',
  'ink-pens.c',
  'ink-route.c',
  'ink-stamp.c',
  'ink-svg-flats.c',
  'ink-svg-parts.c',
  'ink-svg-picture.c',
  'ink-svg-plot.c',
  'ink-svg.c',
)
