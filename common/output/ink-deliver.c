#include "output/ink-deliver.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "base/ink-error.h"

gboolean
ink_deliver_fail (const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return ink_fail (error, INK_ERROR_OUTPUT,
                   _ ("“%s” cannot be written: %s. Check the folder and the space on its disk."), name, cause);
}

gboolean
ink_deliver_check (const char *path, InkFileState state, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  if (ink_stamp_is_replaceable (state))
    return TRUE;
  if (state == INK_FILE_NEWER)
    return ink_fail (error, INK_ERROR_KEPT, _ ("“%s” is kept, since a newer version of Inkpass wrote it."), name);
  if (state == INK_FILE_FOREIGN)
    return ink_fail (error, INK_ERROR_KEPT, _ ("“%s” is kept, since Inkpass has no record of writing it."), name);
  return ink_fail (error, INK_ERROR_KEPT, _ ("“%s” is kept, since it was changed after Inkpass wrote it."), name);
}

/* Its path is added to @drafts. */
static gboolean
write_draft (const InkDelivery *file, GPtrArray *drafts, GError **error)
{
  g_autofree char   *folder = file->fingerprint ? ink_stamp_folder (file->path) : g_path_get_dirname (file->path);
  g_autofree char   *name   = g_strdup_printf (".inkpass-%08x.part", g_random_int ());
  char              *draft  = g_build_filename (folder, name, NULL);
  g_autoptr (GError) cause  = NULL;

  g_ptr_array_add (drafts, draft);
  if (g_file_test (file->path, G_FILE_TEST_EXISTS) && ! g_file_test (file->path, G_FILE_TEST_IS_REGULAR))
    return ink_deliver_fail (file->path, _ ("something that is not a file has that name"), error);
  if (g_mkdir_with_parents (folder, 0777) != 0)
    return ink_deliver_fail (file->path, g_strerror (errno), error);
  return g_file_set_contents_full (draft, g_bytes_get_data (file->content, NULL), g_bytes_get_size (file->content),
                                   G_FILE_SET_CONTENTS_NONE, 0666, &cause) ||
         ink_deliver_fail (file->path, cause->message, error);
}

static gboolean
fail_to_replace (const char *path, int cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  return cause == EACCES
             ? ink_fail (
                   error, INK_ERROR_OUTPUT,
                   _ ("“%s” cannot be replaced. Close it in the program that has it open, or choose another name."),
                   name)
             : ink_deliver_fail (path, g_strerror (cause), error);
}

static gboolean
put_in_place (const InkDelivery *file, const char *draft, GError **error)
{
  g_autoptr (GError) cause = NULL;

  if (file->fingerprint && ! ink_stamp_announce (file->path, file->fingerprint, file->content, &cause))
    return ink_deliver_fail (file->path, cause->message, error);
  if (g_rename (draft, file->path) != 0)
    return fail_to_replace (file->path, errno, error);
  /* The announcement vouches for the file even if this fails. */
  if (file->fingerprint)
    ink_stamp_confirm (file->path);
  return TRUE;
}

gboolean
ink_deliver (const InkDelivery *files, guint count, GError **error)
{
  g_autoptr (GPtrArray) drafts = g_ptr_array_new_with_free_func (g_free);
  gboolean              sound  = TRUE;

  for (guint i = 0; sound && i < count; i++)
    sound = write_draft (&files[i], drafts, error);
  for (guint i = 0; sound && i < count; i++)
    sound = put_in_place (&files[i], drafts->pdata[i], error);
  for (guint i = 0; ! sound && i < drafts->len; i++)
    g_unlink (drafts->pdata[i]);
  return sound;
}
