# Each folder uses only those before it; tests/layout.sh checks that.
core_sources = []
subdir('base')
subdir('settings')
subdir('drawing')
subdir('output')
subdir('scene')
subdir('mesh')
subdir('lines')
subdir('import')
subdir('styles')

# Only the C library of OpenEXR is used, and the linker drops the rest.
openexr = dependency('OpenEXR', version: '>= 3.1', include_type: 'system')

# A build without one of these says so when it is given such a file.
formats = {
  'ASSIMP': dependency('assimp', version: '>= 5.2', required: get_option('meshes'), include_type: 'system'),
}
core_arguments = []
core_dependencies = [
  dependency('gio-2.0', version: '>= 2.76', include_type: 'system'),
  dependency('pango', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('openmp'),
  openexr,
  cc.find_library('m', required: false),
]

foreach name, library : formats
  core_dependencies += library
  core_arguments += library.found() ? ['-DHAVE_' + name] : []
endforeach

core = declare_dependency(
  link_with: static_library('inkpass-core', core_sources, c_args: core_arguments, dependencies: core_dependencies),
  include_directories: '.',
  dependencies: core_dependencies,
)
