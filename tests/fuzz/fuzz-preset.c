/* A style's name, and after that line a preset file, which is also read as a stack. */
#include "ink-fuzz.h"

#include "settings/ink-presets.h"
#include "styles/ink-stack-presets.h"

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char        *style    = fuzz_take_line (&data, &size);
  g_autofree char        *path     = fuzz_write_file ("look.inkpass", data, size);
  g_autoptr (InkSettings) settings = fuzz_settings_new (style);
  g_autoptr (GError)      error    = NULL;
  const gboolean          accepted = ink_presets_read_file (settings, path, &error);

  g_autoptr (GError) refusal = NULL;
  g_autoptr (GArray) stack   = ink_stack_load ("", path, &refusal);

  fuzz_check_outcome (stack != NULL, refusal);
  fuzz_check_outcome (accepted, error);
  if (! accepted)
    {
      g_assert_nonnull (strstr (error->message, "look.inkpass"));
      return 0;
    }
  fuzz_check_settings (settings);

  g_autoptr (InkSettings) again = ink_settings_new (settings->schema);

  for (int i = 0; i < settings->count; i++)
    g_assert_true (settings->items[i].param->holds != INK_HOLDS_FILE ||
                   ink_setting_equal (&settings->items[i], &again->items[i]));
  g_assert_true (ink_presets_write_file (settings, path, NULL));
  g_assert_true (ink_presets_read_file (again, path, NULL));
  g_assert_true (ink_settings_same_look (settings, again));
  return 0;
}
