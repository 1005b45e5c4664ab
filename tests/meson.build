test_environment = {
  'INKPASS_SOURCE': meson.project_source_root(),
  'INKPASS_MODULES': meson.project_build_root() / 'common',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.supp',
  'OMP_WAIT_POLICY': 'passive',
}

support = declare_dependency(
  link_with: static_library('test-support', 'support/ink-cases.c', 'support/ink-ramp.c', 'support/ink-studio.c',
    'support/ink-figures.c', 'support/ink-meshes.c', 'support/ink-test.c', dependencies: core, include_directories: '.'),
  include_directories: '.',
  dependencies: core,
)

foreach name : ['settings', 'passes', 'exr', 'depth', 'camera', 'lines', 'drawing', 'output', 'plot', 'assemblies', 'labels', 'sketch', 'outline', 'illustration', 'palette', 'comic', 'media',
                'hatch', 'technical', 'mesh',
                'foliage', 'volume', 'slices', 'dicom', 'room', 'stipple', 'sequence', 'shots', 'stamps', 'retouch', 'caches', 'styles', 'drafts',
                'objects', 'gltf', 'models', 'reference', 'parsers']
  test(name, executable('test-' + name, 'core/test-' + name + '.c', dependencies: support),
    env: test_environment, depends: modules, protocol: 'tap', timeout: 1200,
    priority: name in ['caches', 'stipple'] ? 1 : 0)
endforeach

test('properties', executable('test-properties', 'core/test-properties.c', dependencies: support,
                              link_args: '-Wl,--wrap=g_cancellable_is_cancelled,--wrap=__imp_g_cancellable_is_cancelled'),
  env: test_environment, protocol: 'tap', timeout: 1800, priority: 1)
print_pictures = executable('print-pictures', 'core/print-pictures.c', dependencies: support)

if windows
  test('zip', find_program('bash'), args: files('windows.sh'), protocol: 'tap', timeout: 1200)
  subdir_done()
endif

foreach name : ['core', 'extremes', 'views']
  executable('bench-' + name, 'bench/bench-' + name + '.c', dependencies: core)
endforeach

if gimp.found()
  executable('bench-floor', 'bench/bench-floor.c', include_directories: '../plug-ins', dependencies: [core, gimp],
    objects: plug_in.extract_objects('image/ink-appearance.c', 'image/ink-color-layer.c',
                                     'image/ink-format.c', 'image/ink-layers.c',
                                     'image/ink-group.c', 'image/ink-parasites.c', 'image/ink-passes.c',
                                     'image/ink-parts.c', 'image/ink-pixels.c', 'ink-process.c'))

  bash = find_program('bash')
  test('layout', bash, args: [files('layout.sh'), meson.project_build_root() / 'docs'], protocol: 'tap')

  # These two have builds of their own, and do not depend on GIMP's version.
  test('plain', bash, suite: 'once', env: test_environment, protocol: 'tap', timeout: 600,
    args: [files('plain.sh'), print_pictures.full_path(), meson.project_build_root() / '../sanitized/tests/print-pictures'])

  subdir('fuzz')
  test('fuzz', bash, suite: 'once', args: files('fuzz/fuzz.sh'), protocol: 'tap', timeout: 1200)

  # Meson would have every allocation filled with noise, also in GIMP and the viewers. The core's tests keep that.
  foreach name : ['figures', 'open', 'sketch', 'output', 'sequence', 'sequence-files', 'batch', 'mishaps', 'examples', 'volume',
                  'mesh', 'comic', 'signatures', 'redraw', 'reload', 'export', 'callouts', 'edits', 'images', 'renders', 'privacy',
                  'dialog', 'outline-dialog', 'open-dialog', 'mesh-dialog', 'volume-dialog', 'sequence-dialog',
                  'comic-dialog', 'revising-dialog', 'german-dialog']
    test('gimp-' + name, bash, args: [files('gimp' / name + '.sh'), plug_in.full_path()], depends: [plug_in, batch],
      env: {'MALLOC_PERTURB_': '0'}, protocol: 'tap', priority: 1, timeout: 2400)
  endforeach
endif
