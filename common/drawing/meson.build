core_sources += files(
  'ink-brush.c',
  'ink-drawing.c',
  'ink-marks.c',
  'ink-paper.c',
  'ink-pen.c',
  'ink-raster-cache.c',
  'ink-raster.c',
  'ink-repel.c',
  'ink-shading.c',
  'ink-wash.c',
)
