batch = executable('inkpass-batch',
  'ink-handover.c', 'ink-options.c', 'ink-places.c', 'ink-terminal.c', 'inkpass-batch.c',
  dependencies: core,
  link_depends: modules,
  install: true,
  install_dir: windows ? plug_in_dir / 'bin' : plug_in_dir,
)

if windows
  subdir_done()
endif

# It finds its modules and catalogs beside itself.
install_symlink('inkpass-batch', install_dir: get_option('bindir'),
  pointing_to: plug_in_dir / 'inkpass-batch')
install_man('inkpass-batch.1')
