core_sources += files(
  'ink-id-list.c',
  'ink-param.c',
  'ink-presets.c',
  'ink-record.c',
  'ink-script.c',
  'ink-settings.c',
)
