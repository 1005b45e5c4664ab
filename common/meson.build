# Each folder uses only those before it; tests/layout.sh checks that.
core_sources = []
subdir('base')
subdir('settings')
subdir('drawing')
subdir('retouch')
subdir('output')
subdir('scene')
subdir('sources')
subdir('features')
subdir('techniques')
subdir('styles')
subdir('sequence')

# Only the C library of OpenEXR is used, and the linker drops the rest.
openexr = dependency('OpenEXR', version: '>= 3.1', include_type: 'system')

# A build without one of these says so when it is given such a file.
formats = {
  'ASSIMP': dependency('assimp', version: '>= 5.2', required: get_option('meshes'), include_type: 'system'),
  'TEEM': cc.find_library('teem', has_headers: 'teem/nrrd.h', required: get_option('nrrd')),
  'NIFTI': cc.find_library('nifti2', has_headers: 'nifti/nifti2.h', required: get_option('nifti')),
  'TIFF': dependency('libtiff-4', required: get_option('tiff'), include_type: 'system'),
}

# Nifticlib, GDCM and Open CASCADE have no pkg-config files, and expect their own folder to be searched.
own_folders = []
foreach base : [get_option('prefix') / get_option('includedir')] + (meson.is_cross_build() ? [] : ['/usr/include'])
  foreach folder : ['nifti', 'gdcm-3.0', 'gdcm-3.2', 'opencascade']
    own_folders += fs.is_dir(base / folder) ? ['-isystem' + base / folder] : []
  endforeach
endforeach

core_arguments = own_folders
core_dependencies = [
  dependency('gio-2.0', version: '>= 2.76', include_type: 'system'),
  dependency('gmodule-no-export-2.0', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  dependency('cairo-pdf', include_type: 'system'),
  dependency('gdk-pixbuf-2.0', include_type: 'system'),
  dependency('openmp', required: not get_option('fuzz')),
  dependency('libwebp', include_type: 'system'),
  dependency('libwebpmux', include_type: 'system'),
  dependency('libpng', include_type: 'system'),
  dependency('lcms2', include_type: 'system'),
  dependency('stb', include_type: 'system'),
  dependency('libdeflate', include_type: 'system'),
  dependency('nettle', include_type: 'system'),
  dependency('libzstd', include_type: 'system'),
  dependency('json-glib-1.0', include_type: 'system'),
  # Its own flags would bring in OpenMP, which the fuzzers' compiler lacks.
  dependency('libmypaint', version: '>= 1.5', include_type: 'system').partial_dependency(compile_args: true),
  cc.find_library('mypaint'),
  openexr,
  cc.find_library('m', required: false),
]

# On Windows the readers' libraries are static, and do not name what they need.
if windows
  core_dependencies += [dependency('gio-windows-2.0', include_type: 'system'), dependency('intl'), dependency('minizip'),
                        dependency('pugixml'), dependency('json-c')]
endif

foreach name, library : formats
  core_dependencies += library
  core_arguments += library.found() ? ['-DHAVE_' + name] : []
endforeach

if formats['TIFF'].found()
  core_sources += files('sources/ink-tiff-page.c', 'sources/passes/ink-loose-tiff.c')
endif

# The readers of meshes, which come and go together.
mesh_readers = files('sources/mesh/ink-assimp.c', 'sources/mesh/ink-cad.c')
foreach name : ['', '-data', '-file', '-materials', '-motion']
  mesh_readers += files('sources/mesh/gltf/ink-gltf' + name + '.cc')
endforeach
if formats['ASSIMP'].found()
  add_languages('cpp', native: false)
  core_sources += mesh_readers
  core_dependencies += [
    cc.find_library('tinygltf'),
    dependency('draco', include_type: 'system'),
    cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h'),
  ]
endif

modules = []
if add_languages('cpp', required: get_option('dicom'), native: false)
  gdcm = [core_dependencies[0]]
  gdcm_parts = ['DICT', 'IOD', 'jpeg8', 'jpeg12', 'jpeg16', 'charls', 'openjp2', 'expat', 'zlib']
  foreach name : ['MSFF', 'DSED', 'Common'] + (windows ? gdcm_parts : [])
    gdcm += meson.get_compiler('cpp').find_library('gdcm' + name, required: get_option('dicom'), disabler: true)
  endforeach
  gdcm += windows ? [cc.find_library('ws2_32'), cc.find_library('rpcrt4')] : []
  module = shared_module('inkpass-dicom', 'sources/volume/ink-gdcm.cc', name_prefix: '', cpp_args: own_folders,
    dependencies: gdcm, install: true, install_dir: plug_in_dir)
  modules = is_disabler(module) ? [] : [module]
endif

if add_languages('cpp', required: get_option('cad'), native: false)
  occt = [core_dependencies[0]]
  foreach name : ['DESTEP', 'DEIGES', 'RWMesh', 'XCAF', 'XSBase', 'LCAF', 'CDF', 'Mesh', 'TopAlgo', 'BRep', 'G3d', 'Math', 'ernel']
    occt += meson.get_compiler('cpp').find_library('TK' + name, required: get_option('cad'), disabler: true)
  endforeach
  module = shared_module('inkpass-cad', 'sources/mesh/ink-occt.cc', name_prefix: '', cpp_args: own_folders,
    dependencies: occt, install: true, install_dir: plug_in_dir)
  modules += is_disabler(module) ? [] : [module]
endif

program_resources = []
if windows
  program_resources = import('windows').compile_resources('../data/inkpass.rc', include_directories: '../data',
    depend_files: '../data/inkpass.manifest')
endif

core = declare_dependency(
  link_with: static_library('inkpass-core', core_sources, c_args: core_arguments, dependencies: core_dependencies,
    c_pch: get_option('fuzz') ? '../tests/fuzz/precompiled.h' : []),
  include_directories: '.',
  sources: program_resources,
  dependencies: core_dependencies,
)
