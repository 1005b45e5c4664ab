project('inkpass', 'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'optimization=3', 'debug=true'],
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
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_76',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_76',
  '-DINK_VERSION="' + meson.project_version() + '"',
  language: 'c',
)

add_project_arguments('-ffp-contract=off', '-DG_LOG_DOMAIN="Inkpass"', language: 'cpp')

fs = import('fs')
windows = host_machine.system() == 'windows'
gimp = dependency('gimpui-3.0', required: get_option('plug-in'), include_type: 'system')

# GIMP searches its own folder and the user's profile, and no other prefix.
prefix = get_option('prefix')
if get_option('plug-ins-folder') != ''
  plug_ins_folder = prefix / get_option('plug-ins-folder')
elif not gimp.found()
  plug_ins_folder = prefix / get_option('libdir')
elif prefix == fs.expanduser('~/.local') or prefix == fs.expanduser('~')
  series = '.'.join(gimp.version().split('.')[0], gimp.version().split('.')[1])
  plug_ins_folder = run_command('sh', '-c', 'printf %s "${GIMP3_DIRECTORY:-${XDG_CONFIG_HOME:-$HOME/.config}/GIMP/$0}"',
    series, check: true).stdout() / 'plug-ins'
elif prefix in ['/usr', '/usr/local', gimp.get_variable('prefix')]
  plug_ins_folder = dependency('gimp-3.0').get_variable('gimplibdir') / 'plug-ins'
else
  plug_ins_folder = prefix / get_option('libdir') / 'gimp' / '3.0' / 'plug-ins'
  message('Add', plug_ins_folder, 'to Edit > Preferences > Folders > Plug-ins in GIMP.')
endif
plug_in_dir = plug_ins_folder / 'inkpass'

subdir('common')
subdir('tools')
subdir('po')

if gimp.found()
  subdir('plug-ins')
  subdir('docs')
  subdir('data')
  alias_target('plug-in', plug_in, batch, catalogs, manual)
  summary('The plug-in goes into', plug_in_dir)
endif

if get_option('tests')
  subdir('tests')
endif
