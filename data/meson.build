install_data('org.gimp.GIMP.Plugin.Inkpass.metainfo.xml', install_dir: get_option('datadir') / 'metainfo')

foreach folder : ['farm', 'samples']
  install_subdir(folder, install_dir: get_option('datadir') / 'inkpass')
endforeach
