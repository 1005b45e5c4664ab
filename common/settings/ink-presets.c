#include "settings/ink-presets.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/ink-file.h"
#include "settings/ink-record.h"

#define MAX_FILE_SIZE (1 << 20)

static int
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree char *first  = ink_file_fold_name (a);
  g_autofree char *second = ink_file_fold_name (b);

  return strcmp (first, second);
}

gboolean
ink_presets_is_file (const char *path)
{
  return ink_file_has_extension (path, &INK_PRESET_SUFFIX[1]);
}

char *
ink_presets_name_of_file (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (ink_presets_is_file (name))
    name[strlen (name) - strlen (INK_PRESET_SUFFIX)] = '\0';
  return name;
}

/* The paths of the user's presets, sorted. */
static GPtrArray *
list_files (const InkSchema *schema, const char *folder)
{
  GPtrArray       *paths   = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *own     = g_build_filename (folder, schema->name, NULL);
  g_autoptr (GDir) listing = g_dir_open (own, 0, NULL);

  for (const char *entry; listing && (entry = g_dir_read_name (listing));)
    if (entry[0] != '.' && ink_presets_is_file (entry))
      g_ptr_array_add (paths, g_build_filename (own, entry, NULL));
  g_ptr_array_sort_values (paths, compare_names);
  return paths;
}

const InkPreset *
ink_presets_built_in (const InkSchema *schema, const char *name)
{
  for (const InkPreset *preset = schema->presets; preset->name; preset++)
    if (compare_names (preset->name, name) == 0)
      return preset;
  return NULL;
}

GStrv
ink_presets_list (const InkSchema *schema, const char *folder)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GPtrArray)    paths = list_files (schema, folder);

  for (const InkPreset *preset = schema->presets; preset->name; preset++)
    g_strv_builder_add (names, preset->name);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = ink_presets_name_of_file (paths->pdata[i]);

      if (! ink_presets_built_in (schema, name))
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

char *
ink_presets_find_file (const InkSchema *schema, const char *folder, const char *name)
{
  g_autoptr (GPtrArray) paths = list_files (schema, folder);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *own = ink_presets_name_of_file (paths->pdata[i]);

      if (compare_names (own, name) == 0)
        return g_strdup (paths->pdata[i]);
    }
  return NULL;
}

GKeyFile *
ink_presets_read_record (const char *path, GError **error)
{
  g_autofree char *text = NULL;
  gsize            length;
  GStatBuf         status;

  if (g_stat (path, &status) == 0 && (! S_ISREG (status.st_mode) || status.st_size > MAX_FILE_SIZE))
    ink_fail (error, INK_ERROR_SETTINGS, _ ("It is not a small text file."));
  else if (g_file_get_contents (path, &text, &length, error))
    return ink_record_parse (text, length, INK_PRESET_VERSION, error);
  return NULL;
}

gboolean
ink_presets_refuse (const char *path, const GError *cause, GError **error)
{
  g_autofree char *shown = g_filename_display_name (path);

  return ink_fail (error, INK_ERROR_SETTINGS,
                   _ ("The preset file “%s” cannot be used. Correct it, or save the preset again.\n%s"), shown,
                   cause->message);
}

gboolean
ink_presets_read_file (InkSettings *settings, const char *path, GError **error)
{
  g_autoptr (GError)   cause  = NULL;
  g_autoptr (GKeyFile) record = ink_presets_read_record (path, &cause);

  ink_settings_reset_look (settings);
  return (record && ink_record_get_settings (record, settings, &cause)) || ink_presets_refuse (path, cause, error);
}

gboolean
ink_presets_write_file (const InkSettings *settings, const char *path, GError **error)
{
  g_autoptr (GKeyFile) record = ink_record_new (INK_PRESET_VERSION);

  ink_record_put_settings (record, settings, TRUE);
  return g_key_file_save_to_file (record, path, error);
}

char *
ink_presets_locate (const InkSchema *schema, const char *folder, const char *name, GError **error)
{
  char *path = ink_presets_find_file (schema, folder, name);

  if (path || ink_presets_is_file (name))
    return path ? path : ink_file_expand (name);

  g_auto (GStrv)   names = ink_presets_list (schema, folder);
  g_autofree char *list  = g_strjoinv (", ", names);

  ink_fail (error, INK_ERROR_SETTINGS, _ ("There is no preset called “%s”. Use one of: %s."), name, list);
  return NULL;
}

gboolean
ink_presets_apply (InkSettings *settings, const char *folder, const char *name, GError **error)
{
  const InkPreset *preset = ink_presets_built_in (settings->schema, name);

  if (preset)
    {
      ink_settings_reset_look (settings);
      return ink_settings_parse (settings, preset->settings, error);
    }

  g_autofree char *path = ink_presets_locate (settings->schema, folder, name, error);

  return path && ink_presets_read_file (settings, path, error);
}

char *
ink_presets_make_place (const InkSchema *schema, const char *folder, const char *name, GError **error)
{
  /* Refused everywhere, so that a preset can be shared with any system. */
  const char *const forbidden = "/\\:*?\"<>|";
  g_autofree char  *own       = g_build_filename (folder, schema->name, NULL);

  if (! *name || *name == '.' || strpbrk (name, forbidden))
    ink_fail (error, INK_ERROR_SETTINGS,
              _ ("A preset cannot be called “%s”. Choose a name that does not start with a period and has none of %s"),
              name, forbidden);
  else if (ink_presets_built_in (schema, name))
    ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” is the name of a built-in preset. Choose another."), name);
  else if (g_mkdir_with_parents (own, 0777) != 0)
    ink_fail (error, INK_ERROR_SETTINGS, _ ("The folder “%s” cannot be made: %s"), own, g_strerror (errno));
  else
    {
      char *path = ink_presets_find_file (schema, folder, name);

      return path ? path : g_strconcat (own, G_DIR_SEPARATOR_S, name, INK_PRESET_SUFFIX, NULL);
    }
  return NULL;
}

gboolean
ink_presets_save (const InkSettings *settings, const char *folder, const char *name, GError **error)
{
  g_autofree char *path = ink_presets_make_place (settings->schema, folder, name, error);

  return path && ink_presets_write_file (settings, path, error);
}

gboolean
ink_presets_delete (const InkSchema *schema, const char *folder, const char *name, GError **error)
{
  g_autofree char *path = ink_presets_find_file (schema, folder, name);

  if (! path)
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("You have no preset called “%s”."), name);

  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_delete (file, NULL, error);
}
