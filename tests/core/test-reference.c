/* Makes docs/reference.md from the parameter tables. With INKPASS_UPDATE set it writes the page; else it compares. */
#include "output/ink-export.h"
#include "sequence/ink-sequence.h"
#include "sources/passes/ink-render.h"
#include "styles/ink-stipple.h"
#include "styles/ink-viewfinder.h"
#include "support/ink-studio.h"

static char *
describe_values (const InkParam *param)
{
  static const char *const names[] = {
    [INK_PARAM_BOOLEAN] = "true, false", [INK_PARAM_COLOR] = "a color", [INK_PARAM_TEXT] = "text"
  };

  if (param->type == INK_PARAM_CHOICE)
    return ink_choice_list (param->choices);
  if (param->type > INK_PARAM_INT)
    return g_strdup (names[param->type]);
  return g_strdup_printf ("%.10g to %.10g%s", param->legal[0], param->legal[1],
                          param->type == INK_PARAM_INT ? ", whole" : "");
}

static void
describe (GString *page, const InkSchema *schema, const char *blurb)
{
  g_autoptr (InkSettings) settings = ink_settings_new (schema);

  g_string_append_printf (
      page, "\n## plug-in-inkpass-%s\n\n%s.\n\n| Argument | Values | Default | Meaning |\n|---|---|---|---|\n",
      schema->name, blurb);
  for (int i = 0; i < settings->count; i++)
    {
      const InkParam  *param   = settings->items[i].param;
      g_autofree char *values  = describe_values (param);
      g_autofree char *initial = ink_setting_format (&settings->items[i]);

      g_string_append_printf (page, "| `%s` | %s | %s | %s. |\n", param->name, values, initial, param->help);
    }
  if (schema->presets)
    g_string_append (page, "\n| Preset | What differs from the defaults |\n|---|---|\n");
  for (const InkPreset *preset = schema->presets; preset && preset->name; preset++)
    g_string_append_printf (page, *preset->settings ? "| `%s` | `%s` |\n" : "| `%s` | Nothing%s |\n", preset->name,
                            preset->settings);
}

TEST ("the-reference-is-current")
{
  g_autoptr (GString) page   = g_string_new ("# Reference\n\nEach argument can also be set in the `settings` text; see "
                                               "[Scripting](scripting.md). This page is made from the\n"
                                               "parameter tables by `INKPASS_UPDATE=1 ./run test reference`.\n");
  g_autofree char    *path   = test_project_file ("docs/reference.md");
  g_autofree char    *stored = NULL;

  for (const InkStyle *const *style = ink_styles; *style; style++)
    describe (page, &(*style)->schema, (*style)->blurb);
  describe (page, &ink_render_schema, "Open the list of `files` as one image with a layer for each pass");
  describe (page, &ink_style_viewfinder.schema, ink_style_viewfinder.blurb);
  describe (page, &ink_sequence_schema, "Draw `inputs` in a `style`, from its `preset`, to `output`");
  describe (page, &ink_export_schema, "Write the visible drawings of `image` to `file`");
  describe (page, &ink_layout_schema, "Report the size, spacing, minimum, maximum and mean of the volume in `file`");
  if (g_getenv ("INKPASS_UPDATE"))
    g_file_set_contents (path, page->str, -1, NULL);
  g_assert_true (g_file_get_contents (path, &stored, NULL, NULL));
  g_assert_cmpstr (stored, ==, page->str);
}
