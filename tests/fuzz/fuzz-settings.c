/* A style's name, and after that line a settings text. Each text among the settings is also read as an object list, and
 * as pens. */
#include "ink-fuzz.h"

#include "output/ink-pens.h"
#include "scene/ink-object-list.h"
#include "settings/ink-script.h"

#define PICKED 5

static void
check_pens (const char *text)
{
  g_autoptr (GError) error = NULL;
  InkPens            pens, again;

  const gboolean accepted = ink_pens_parse (text, 0.3f, &pens, &error);

  fuzz_check_outcome (accepted, error);

  g_autofree char *spelled = ink_pens_spell (&pens);

  g_assert_true (ink_pens_parse (spelled, 1, &again, NULL));
  g_assert_cmpint (again.count, ==, pens.count);
}

static void
check_ids (const char *text)
{
  g_autoptr (GArray) table = ink_object_table_new ();

  ink_object_table_add (table, (InkObject) { 1, FALSE, "Tür" });
  ink_object_table_add (table, (InkObject) { 1, TRUE, "Oak" });

  g_autoptr (GError)        error   = NULL;
  g_autoptr (InkObjectList) list    = ink_object_list_parse ("ids", text, table, &error);
  g_autofree char          *toggled = ink_object_list_toggle (text, G_STRINGIFY (PICKED));
  g_autoptr (InkObjectList) after   = ink_object_list_parse ("ids", toggled, table, NULL);

  check_pens (text);
  fuzz_check_outcome (list != NULL, error);
  if (! list)
    return;
  g_assert_nonnull (after);
  g_assert_true (ink_object_list_group (list, PICKED) || ink_object_list_group (after, PICKED));
  for (guint i = 0; i < list->ranges->len; i++)
    {
      const InkIdRange range = g_array_index (list->ranges, InkIdRange, i);

      g_assert_true (range.low <= range.high && range.high <= G_MAXUINT32 && range.group > 0);
      g_assert_true (range.low == PICKED ||
                     ink_object_list_group (after, range.low) == ink_object_list_group (list, range.low));
    }
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autofree char        *style    = fuzz_take_line (&data, &size);
  g_autofree char        *text     = g_strndup ((const char *) data, size);
  g_autoptr (InkSettings) settings = fuzz_settings_new (style);
  g_autoptr (GString)     script   = g_string_new (NULL);
  g_autoptr (GError)      error    = NULL;
  const gboolean          accepted = ink_settings_parse (settings, text, &error);

  fuzz_check_outcome (accepted, error);
  fuzz_check_settings (settings);
  for (int i = 0; i < settings->count; i++)
    if (settings->items[i].param->type == INK_PARAM_TEXT && **(char **) settings->items[i].value)
      check_ids (*(char **) settings->items[i].value);
  if (accepted)
    ink_script_append_settings (script, settings, "");
  g_assert_true (g_utf8_validate (script->str, -1, NULL));
  return 0;
}
