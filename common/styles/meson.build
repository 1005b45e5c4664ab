core_sources += files(
  'ink-pipeline.c',
  'ink-registry.c',
  'ink-style.c',
  'paint/ink-palette.c',
  'paint/ink-scribble.c',
  'paint/ink-watercolor.c',
  'paint/ink-zones.c',
  'sketch/ink-edge-map.c',
  'sketch/ink-particles.c',
  'sketch/ink-sketch.c',
)
