# GIMP looks for a plug-in's catalogs beside its executable. The targets inkpass-pot and inkpass-update-po renew the
# template and the catalogs.
catalogs = import('i18n').gettext('inkpass', preset: 'glib', args: ['--no-location', '--width=120'],
  install_dir: plug_in_dir / 'locale')[0]
