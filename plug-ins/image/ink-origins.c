#include "image/ink-origins.h"

#include <glib/gstdio.h>

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "base/ink-hashes.h"
#include "image/ink-parasites.h"

#define PLACE_VERSION 1
#define FILE_GROUP "file %u"

/* A file that has moved is looked for under so many of the last parts of its path; and by its content, among so many
 * files, of at most this size if its own is not known. */
#define MOST_DEPTH 4
#define MOST_TRIED 2000
#define LARGEST_TRIED (256 << 20)

static char *
in_profile (const char *name)
{
  return g_build_filename (gimp_directory (), "inkpass", "sources", name, NULL);
}

/* Only the user may read it. If it cannot be written, the file can merely not be found again. */
static void
write_private (const char *name, const char *text)
{
  g_autofree char *path = in_profile (name), *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

/* The hash of an address is keyed with a secret of the profile, or a guess at a patient's name could be confirmed. */
static char *
remember_place (const char *uri)
{
  g_autofree char     *path = in_profile ("secret"), *secret = NULL;
  g_autoptr (GKeyFile) record = ink_record_new (PLACE_VERSION);

  if (! g_file_get_contents (path, &secret, NULL, NULL))
    write_private ("secret", secret = g_uuid_string_random ());
  g_key_file_set_string (record, INK_RECORD_HEAD, "uri", uri);

  g_autofree char *text  = g_key_file_to_data (record, NULL, NULL);
  char            *place = g_compute_hmac_for_string (G_CHECKSUM_SHA256, (guchar *) secret, strlen (secret), uri, -1);

  write_private (place, text);
  return place;
}

/* Of a file, or of a folder's files one after the other. */
static char *
hash_content (const char *path)
{
  g_autoptr (GPtrArray) files = ink_file_list (path);

  g_ptr_array_add (files, g_strdup (path));
  return ink_hash_files ((const char *const *) files->pdata, files->len);
}

/* Of a file, or of a folder's files together. */
static guint64
size_of (const char *path)
{
  g_autoptr (GPtrArray) files = ink_file_list (path);
  guint64               size  = 0;
  GStatBuf              status;

  g_ptr_array_add (files, g_strdup (path));
  for (guint i = 0; i < files->len; i++)
    size += g_stat (files->pdata[i], &status) == 0 && S_ISREG (status.st_mode) ? status.st_size : 0;
  return size;
}

static void
note (GKeyFile *record, const char *group, const char *path)
{
  g_autoptr (GFile) file  = g_file_new_for_path (path);
  g_autofree char  *uri   = g_file_get_uri (file);
  g_autofree char  *place = remember_place (uri), *hash = hash_content (path);

  g_key_file_set_string (record, group, "place", place);
  g_key_file_set_string (record, group, "sha256", hash);
  g_key_file_set_uint64 (record, group, "bytes", size_of (path));
}

void
ink_origins_note (GKeyFile *record, guint number, const char *path)
{
  g_autofree char *group = g_strdup_printf (FILE_GROUP, number);

  note (record, group, path);
}

/* That of a setting which names a file to read; else NULL. */
static char *
group_of (const InkSetting *setting)
{
  return setting->param->holds == INK_HOLDS_FILE && setting->param->stage != INK_STAGE_OUTPUT
             ? g_strconcat ("file ", setting->param->name, NULL)
             : NULL;
}

void
ink_origins_note_settings (GKeyFile *record, const InkSettings *settings)
{
  for (const InkSetting *setting = settings->items; setting < settings->items + settings->count; setting++)
    {
      g_autofree char *group = group_of (setting);

      if (group && **(char **) setting->value)
        note (record, group, *(char **) setting->value);
    }
}

static char *
look_up (const char *place)
{
  g_autofree char     *name = g_path_get_basename (place), *path = in_profile (name), *text = NULL;
  gsize                length;
  g_autoptr (GKeyFile) record =
      g_file_get_contents (path, &text, &length, NULL) ? ink_record_parse (text, length, PLACE_VERSION, NULL) : NULL;

  return record ? g_key_file_get_string (record, INK_RECORD_HEAD, "uri", NULL) : NULL;
}

/* Where the profile, or version 1, says that the file of @group lay; or NULL. */
static char *
last_path (GKeyFile *record, const char *group)
{
  g_autofree char *place = g_key_file_get_string (record, group, "place", NULL);
  g_autofree char *uri   = place ? look_up (place) : g_key_file_get_string (record, group, "uri", NULL);

  return uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;
}

static char *
find_by_name (const char *folder, const char *last)
{
  const char *tail = last + strlen (last);

  for (int depth = 0; depth < MOST_DEPTH && (tail = g_strrstr_len (last, tail - last, G_DIR_SEPARATOR_S)); depth++)
    {
      g_autofree char *path = g_build_filename (folder, tail, NULL);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* A record that does not tell the size has a @size of 0. */
static char *
find_by_content (const char *folder, const char *hash, guint64 size)
{
  g_autoptr (GPtrArray) paths = ink_file_list (folder), folders = ink_file_list_folders (folder);

  /* A folder comes after all files, since it has the hash of one that is alone in it. */
  for (guint i = 0; i < folders->len && paths->len < MOST_TRIED; i++)
    g_ptr_array_extend_and_steal (paths, ink_file_list (folders->pdata[i]));
  g_ptr_array_extend_and_steal (paths, g_steal_pointer (&folders));
  for (guint i = 0; i < paths->len && i < MOST_TRIED; i++)
    {
      const guint64    own   = size_of (paths->pdata[i]);
      g_autofree char *found = (size ? own == size : own < LARGEST_TRIED) ? hash_content (paths->pdata[i]) : NULL;

      if (g_strcmp0 (found, hash) == 0)
        return g_strdup (paths->pdata[i]);
    }
  return NULL;
}

static char *
locate (GimpImage *image, GKeyFile *record, const char *group, GError **error)
{
  g_autofree char  *last = last_path (record, group), *hash = g_key_file_get_string (record, group, "sha256", NULL);
  g_autoptr (GFile) xcf    = gimp_image_get_xcf_file (image);
  g_autofree char  *folder = xcf && g_file_peek_path (xcf) ? g_path_get_dirname (g_file_peek_path (xcf)) : NULL;

  if (last && g_file_test (last, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&last);

  char *path = folder && last ? find_by_name (folder, last) : NULL;

  if (! path && folder && hash)
    path = find_by_content (folder, hash, g_key_file_get_uint64 (record, group, "bytes", NULL));

  g_autofree char *name = last ? g_filename_display_name (last) : NULL;

  if (! path && name)
    ink_fail (error, INK_ERROR_INPUT,
              _ ("“%s” is gone, and does not lie beside the XCF file either. Put it back, or give its new place to "
                 "Reload Source (in scripts: “files”)."),
              name);
  else if (! path)
    ink_fail (error, INK_ERROR_INPUT,
              _ ("This profile of GIMP does not know which file the image was made from, and none beside the XCF file "
                 "fits. Give it to Reload Source (in scripts: “files”)."));
  return path;
}

void
ink_origins_recall_settings (GimpImage *image, GKeyFile *record, InkSettings *settings)
{
  for (const InkSetting *setting = settings->items; setting < settings->items + settings->count; setting++)
    {
      g_autofree char *group = group_of (setting);

      if (! group || ! g_key_file_has_group (record, group))
        continue;

      g_autofree char *path = locate (image, record, group, NULL), *last = last_path (record, group),
                      *lost = g_build_filename (G_DIR_SEPARATOR_S, _ (setting->param->label), NULL);

      ink_param_parse (setting->param, path ? path : last ? last : lost, setting->value, NULL);
    }
}

static guint
count_files (GKeyFile *record)
{
  for (guint count = 0;; count++)
    {
      g_autofree char *group = g_strdup_printf (FILE_GROUP, count + 1);

      if (! record || ! g_key_file_has_group (record, group))
        return count;
    }
}

GStrv
ink_origins_locate (GimpImage *image, GError **error)
{
  g_autoptr (GKeyFile)     record = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE);
  g_autoptr (GStrvBuilder) paths  = g_strv_builder_new ();
  const guint              count  = count_files (record);

  if (count == 0)
    ink_fail (error, INK_ERROR_INPUT,
              _ ("Inkpass did not open this image, and so knows no file that it was made from. Give one to Reload "
                 "Source (in scripts: “files”)."));
  for (guint number = 1; number <= count; number++)
    {
      g_autofree char *group = g_strdup_printf (FILE_GROUP, number), *path = locate (image, record, group, error);

      if (! path)
        return NULL;
      g_strv_builder_add (paths, path);
    }
  return count ? g_strv_builder_end (paths) : NULL;
}

char *
ink_origins_find (GimpImage *image, GError **error)
{
  g_auto (GStrv) paths = ink_origins_locate (image, error);

  if (! paths)
    return NULL;

  g_autoptr (GKeyFile) record = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE);
  g_autofree char     *group = g_strdup_printf (FILE_GROUP, 1), *name = g_filename_display_name (*paths);
  g_autofree char     *stored = g_key_file_get_string (record, group, "sha256", NULL), *hash = hash_content (*paths);

  if (! stored || g_str_equal (stored, hash))
    return g_strdup (*paths);
  ink_fail (error, INK_ERROR_INPUT,
            _ ("“%s” has changed since the drawing was made from it. Put it back, or use Reload Source."), name);
  return NULL;
}

gboolean
ink_origins_include (GimpImage *image, const char *path)
{
  g_autoptr (GKeyFile) record = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE);
  g_autofree char     *given  = ink_file_identity (path);

  for (guint number = 1; given && number <= count_files (record); number++)
    {
      g_autofree char *group = g_strdup_printf (FILE_GROUP, number), *found = locate (image, record, group, NULL);
      g_autofree char *own = found ? ink_file_identity (found) : NULL;

      if (g_strcmp0 (own, given) == 0)
        return TRUE;
    }
  return FALSE;
}

void
ink_origins_migrate (GimpImage *image)
{
  g_autoptr (GKeyFile) record = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE);
  g_auto (GStrv)       groups = record ? g_key_file_get_groups (record, NULL) : NULL;
  gboolean             moved  = FALSE;

  for (char **group = groups; group && *group; group++)
    {
      g_autofree char *uri   = g_key_file_get_string (record, *group, "uri", NULL);
      g_autofree char *place = uri ? remember_place (uri) : NULL;

      if (! place)
        continue;
      g_key_file_remove_key (record, *group, "uri", NULL);
      g_key_file_set_string (record, *group, "place", place);
      moved = TRUE;
    }
  if (! moved)
    return;
  g_key_file_set_integer (record, INK_RECORD_HEAD, "version", INK_PARASITE_VERSION);
  ink_parasite_attach_to_image (image, INK_PARASITE_SOURCE, record);
}
