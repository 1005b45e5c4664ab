project('inkpass', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=gnu11', 'warning_level=2', 'optimization=3', 'debug=true'],
)

cc = meson.get_compiler('c')

# No contraction and no fast-math: a drawing is the same on every processor. The two options after that change no
# result, and let the compiler use vector instructions.
add_project_arguments(
  cc.get_supported_arguments(
    '-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math',
    '-Wshadow', '-Wmissing-prototypes', '-Wformat-security', '-Wvla', '-Wno-missing-field-initializers',
  ),
  '-DGETTEXT_PACKAGE="inkpass"',
  '-DG_LOG_DOMAIN="Inkpass"',
  '-DINK_VERSION="' + meson.project_version() + '"',
  language: 'c',
)

plug_in_dir = get_option('libdir') / 'gimp' / '3.0' / 'plug-ins' / 'inkpass'

subdir('common')

gimp = dependency('gimpui-3.0', required: get_option('plug-in'), include_type: 'system')
if gimp.found()
  subdir('plug-ins')
endif

install_data('tools/inkpass-batch', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
install_man('tools/inkpass-batch.1')
install_subdir('data/farm', install_dir: get_option('datadir') / 'inkpass')

subdir('po')
subdir('tests')
