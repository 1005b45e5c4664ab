#include "styles/ink-stack-presets.h"

#include "base/ink-file.h"
#include "settings/ink-presets.h"
#include "settings/ink-record.h"
#include "styles/ink-registry.h"

#define DRAWING "drawing %u"
#define HEAD "[inkpass]\nversion=1\nstyle=stack\n"

/* clang-format off */
static const InkPreset presets[] = {
  { "architect", N_("Architect’s view"), HEAD
    "[drawing 1]\nstyle=sketch\npreset=watercolor\npaper=watercolor\nfill-strength=0.8\nbackdrop=0.8\ndensity=8\nsearching=0\nline-width=1.5\n"
    "[drawing 2]\nstyle=hatch\npreset=ink-and-wash\nexcept=kind:backdrop,kind:foliage\nink=#24262c\nline-width=2.1\novershoot=7\n"
    "direction=auto\nfamilies=1\nwash-strength=0.8\n"
    "[drawing 3]\nstyle=foliage\npreset=watercolor\nobjects=kind:foliage\nink=#24262c\n" },
  { "product", N_("Product figure"), HEAD
    "[drawing 1]\nstyle=hatch\npreset=stipple\nink=#5a6270\nline-width=1.2\nbackdrop=0.6\n"
    "[drawing 2]\nstyle=technical\nexcept=kind:backdrop\ncontour-width=1.8\n" },
  { NULL },
};
/* clang-format on */

static const InkParamTable no_tables[] = { { NULL } };

const InkSchema ink_stack_schema = { INK_STACK, 1, no_tables, NULL, presets };

static gboolean
add_drawing (GArray *stack, GKeyFile *record, const char *group, GError **error)
{
  g_autofree char *name   = g_key_file_get_string (record, group, "style", NULL),
                  *lower  = g_ascii_strdown (name ? name : "", -1);
  g_autofree char *preset = g_key_file_get_string (record, group, "preset", NULL);
  const InkStyle  *style  = ink_styles_find (lower);

  if (! style || style->viewer)
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("Its “[%s]” has no “style” line with a style that draws a render."),
                     group);

  InkSettings     *settings = ink_stack_add (stack, style, NULL);
  const InkPreset *look     = preset ? ink_presets_built_in (&style->schema, preset) : NULL;

  if (preset && ! look)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("Its “[%s]” starts from “%s”, which is no built-in preset of that style."), group, preset);
  g_key_file_remove_key (record, group, "style", NULL);
  g_key_file_remove_key (record, group, "preset", NULL);
  return ink_settings_parse (settings, look ? look->settings : NULL, error) &&
         ink_record_get_group (record, group, settings, error);
}

static GArray *
read_stack (GKeyFile *record, GError **error)
{
  g_autoptr (GArray) stack  = ink_stack_new ();
  g_auto (GStrv)     groups = g_key_file_get_groups (record, NULL);

  for (char **group = groups; *group && stack->len <= INK_MOST_DRAWINGS; group++)
    if (g_str_has_prefix (*group, "drawing") && ! add_drawing (stack, record, *group, error))
      return NULL;
  if (stack->len > 0 && stack->len <= INK_MOST_DRAWINGS)
    return g_steal_pointer (&stack);
  ink_fail (error, INK_ERROR_SETTINGS, _ ("A stack has from 1 to %d groups such as “[drawing 1]”."), INK_MOST_DRAWINGS);
  return NULL;
}

GArray *
ink_stack_load (const char *folder, const char *name, GError **error)
{
  const InkPreset   *own   = ink_presets_built_in (&ink_stack_schema, name);
  g_autofree char   *path  = own ? NULL : ink_presets_locate (&ink_stack_schema, folder, name, error);
  g_autoptr (GError) cause = NULL;

  if (! own && ! path)
    return NULL;

  g_autoptr (GKeyFile) record =
      own ? ink_record_parse (own->settings, strlen (own->settings), INK_PRESET_VERSION, &cause)
          : ink_presets_read_record (path, &cause);
  GArray *stack = record ? read_stack (record, &cause) : NULL;

  if (cause)
    ink_presets_refuse (path ? path : name, cause, error);
  return stack;
}

gboolean
ink_stack_save (const GArray *stack, const char *folder, const char *name, GError **error)
{
  g_autofree char     *path   = ink_presets_is_file (name) ? ink_file_expand (name)
                                                           : ink_presets_make_place (&ink_stack_schema, folder, name, error);
  g_autoptr (GKeyFile) record = ink_record_new (INK_PRESET_VERSION);

  g_key_file_set_string (record, INK_RECORD_HEAD, "style", INK_STACK);
  for (guint i = 0; i < stack->len; i++)
    {
      const InkSettings *settings = ink_stack_item (stack, i)->settings;
      g_autofree char   *group    = g_strdup_printf (DRAWING, i + 1);

      g_key_file_set_string (record, group, "style", settings->schema->name);
      ink_record_put_group (record, group, settings, INK_STAGE_ANALYZE, FALSE);
    }
  return path && g_key_file_save_to_file (record, path, error);
}
