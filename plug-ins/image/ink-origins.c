#include "image/ink-origins.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "image/ink-parasites.h"

#define PLACE_VERSION 1
#define FILE_GROUP "file %u"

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
  g_autoptr (GChecksum) sum   = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GPtrArray) files = ink_file_list (path);

  g_ptr_array_add (files, g_strdup (path));
  for (guint i = 0; i < files->len; i++)
    {
      g_autoptr (GBytes) bytes = ink_file_read (files->pdata[i], NULL);

      if (bytes)
        g_checksum_update (sum, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
    }
  return g_strdup (g_checksum_get_string (sum));
}

void
ink_origins_note (GKeyFile *record, guint number, const char *path)
{
  g_autoptr (GFile) file  = g_file_new_for_path (path);
  g_autofree char  *group = g_strdup_printf (FILE_GROUP, number), *uri = g_file_get_uri (file);
  g_autofree char  *place = remember_place (uri), *hash = hash_content (path);

  g_key_file_set_string (record, group, "place", place);
  g_key_file_set_string (record, group, "sha256", hash);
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

char *
ink_origins_find (GimpImage *image, GError **error)
{
  g_autoptr (GKeyFile) record = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE);
  g_autofree char     *group  = g_strdup_printf (FILE_GROUP, 1);
  g_autofree char     *place  = record ? g_key_file_get_string (record, group, "place", NULL) : NULL;
  g_autofree char *uri  = place ? look_up (place) : record ? g_key_file_get_string (record, group, "uri", NULL) : NULL;
  g_autofree char *path = uri ? g_filename_from_uri (uri, NULL, NULL) : NULL;

  if (! path)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("This profile of GIMP does not know which scan the drawing was made from. Use File > Open Volume."));
      return NULL;
    }

  g_autofree char *stored = g_key_file_get_string (record, group, "sha256", NULL), *hash = hash_content (path);
  g_autofree char *name = g_filename_display_name (path);

  if (! stored || g_str_equal (stored, hash))
    return g_steal_pointer (&path);
  ink_fail (
      error, INK_ERROR_INPUT,
      _ ("“%s” is gone, or has changed since the drawing was made from it. Put it back, or use File > Open Volume."),
      name);
  return NULL;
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
