core_sources += files(
  'ink-assimp.c',
  'ink-mesh-edges.c',
  'ink-mesh-extent.c',
  'ink-mesh-file.c',
  'ink-mesh-frame.c',
  'ink-mesh-leaves.c',
  'ink-mesh-text.c',
  'ink-mesh-view.c',
  'ink-mesh.c',
  'ink-segments.c',
  'ink-zbuffer.c',
)
