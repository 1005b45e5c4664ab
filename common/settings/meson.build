core_sources += files(
  'ink-param.c',
  'ink-presets.c',
  'ink-record.c',
  'ink-script.c',
  'ink-settings.c',
)
