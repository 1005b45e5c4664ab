# fuzz.sh makes the build that links these. Other builds only compile them, which gives the linters their options.
fuzzing = get_option('fuzz')

# These are compiled once more with the sanitizers, and take the place of the core's. The rest of the core only lends
# its parameter tables. Comparisons and the stack's depth are not traced, because addresses change from run to run.
parsers = []
foreach folder, names : {
  'base': ['file', 'inflate'],
  'settings': ['param', 'presets', 'record', 'script', 'settings'],
  'scene': ['attached-list', 'exact', 'leaves', 'notes', 'object-list', 'object-table'],
  'sources': ['tiff-page'],
  'sources/passes': ['exr', 'exr-zip', 'icc', 'loose', 'loose-png', 'loose-tiff', 'names', 'original'],
  'sources/mesh': ['mesh-text'],
  'sources/volume': ['color-table', 'dat', 'header', 'layout', 'metaimage', 'raw', 'raw-guess', 'reading', 'tiff',
                     'tiff-notes', 'volume'],
  'sequence': ['grouping', 'numbering'],
  'output': ['stamp'],
  'retouch': ['bitmap'],
  'drawing': ['mypaint'],
}
  foreach name : fuzzing ? names : []
    parsers += files('../../common' / folder / 'ink-' + name + '.c')
  endforeach
endforeach

sanitizers = declare_dependency(
  compile_args: ['-O1', '-gline-tables-only', '-fsanitize=fuzzer,address,undefined', '-fno-sanitize-recover=all',
                 '-fno-sanitize-coverage=trace-cmp,stack-depth'],
  link_args: '-fsanitize=fuzzer,address,undefined',
)
fuzz_dependencies = fuzzing ? [core, sanitizers] : [core]
fuzz_support = static_library('fuzz-support', 'ink-fuzz.c', parsers, c_args: core_arguments,
  dependencies: fuzz_dependencies)

foreach name : ['settings', 'preset', 'parasite', 'header', 'raw', 'names', 'mesh-text', 'brush', 'picture']
  build_target('fuzz-' + name, 'fuzz-' + name + '.c',
    name == 'parasite' and fuzzing ? '../../plug-ins/image/ink-parasites.c' : [],
    target_type: fuzzing ? 'executable' : 'static_library',
    link_whole: fuzzing ? fuzz_support : [],
    dependencies: [fuzz_dependencies, name == 'parasite' ? gimp : []],
    include_directories: '../../plug-ins',
  )
endforeach
