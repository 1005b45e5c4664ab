# GIMP looks for a plug-in's catalogs beside its executable. The template is made by the target inkpass-pot.
if gimp.found()
  import('i18n').gettext('inkpass', preset: 'glib', install_dir: plug_in_dir / 'locale')
endif
