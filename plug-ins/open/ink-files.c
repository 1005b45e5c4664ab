#include "open/ink-files.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "image/ink-pixels.h"
#include "ink-process.h"
#include "sources/passes/ink-exr.h"
#include "sources/passes/ink-siblings.h"

#define BYTES_PER_PIXEL 32
#define CORRECTIONS "corrections"

/* GIMP's loaders fill in what a cut-off file lacks, and allocate whatever its header claims. */
static gboolean
check_picture (const char *path, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = ink_file_read (path, error);
  int                width, height;

  if (! bytes || (gdk_pixbuf_get_file_info (path, &width, &height) &&
                  ! ink_limits_check (name, width, height, BYTES_PER_PIXEL, error)))
    return FALSE;
  return ! ink_file_is_cut_picture (bytes) ||
         ink_fail (error, INK_ERROR_INPUT, _ ("“%s” is cut off or damaged (%s). Render or copy it again."), name,
                   _ ("its end is missing"));
}

static InkFound *
read_picture (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char  *name = g_filename_display_basename (path);

  if (! check_picture (path, name, error))
    return NULL;

  GimpImage *image = gimp_file_load (GIMP_RUN_NONINTERACTIVE, file);

  if (! image)
    {
      ink_fail (error, INK_ERROR_INPUT,
                _ ("“%s” is damaged, or is no picture that GIMP can open. Save the pass as EXR, PNG or TIFF.\n%s"),
                name, gimp_pdb_get_last_error (gimp_get_pdb ()));
      return NULL;
    }
  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    gimp_image_convert_rgb (image);

  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  InkFound              *found  = NULL;

  if (! *layers)
    ink_fail (error, INK_ERROR_INPUT, _ ("The file “%s” is empty. Render or copy it again."), name);
  else if (ink_limits_check (name, gimp_drawable_get_width (GIMP_DRAWABLE (*layers)),
                             gimp_drawable_get_height (GIMP_DRAWABLE (*layers)), BYTES_PER_PIXEL, error))
    {
      g_autoptr (InkPixels) pixels = ink_pixels_read (GIMP_DRAWABLE (*layers), FALSE);
      const InkPixelsKind   kind   = ink_pixels_kind (pixels);

      found          = ink_found_new (path, name, ink_pixels_stored (pixels));
      found->linear  = kind.linear;
      found->light   = kind.linear && kind.floating;
      found->in_srgb = kind.srgb ? NULL : ink_pixels_to_light (ink_pixels_read (GIMP_DRAWABLE (*layers), FALSE));
      ink_found_recognize (found, TRUE);
    }
  gimp_image_delete (image);
  return found;
}

typedef struct
{
  const char *path;
  GError    **error;
} Request;

static gpointer
read_requested (gpointer data)
{
  return read_picture (((Request *) data)->path, ((Request *) data)->error);
}

static guint
count_from (const InkRender *render, const char *path)
{
  guint count = 0;

  for (guint i = 0; i < render->passes->len; i++)
    count += g_str_equal (((InkFound *) render->passes->pdata[i])->path, path);
  return count;
}

gboolean
ink_files_add (InkRender *render, const char *path, GError **error)
{
  if (count_from (render, path) > 0)
    return TRUE;
  if (! ink_file_check (path, error))
    return FALSE;
  if (! ink_exr_has_magic (path))
    {
      InkFound *found = ink_process_call_main (read_requested, &(Request) { path, error });

      return found && ink_render_add (render, found, error);
    }

  const InkJob          job    = ink_pixels_job ();
  g_autoptr (GPtrArray) passes = ink_exr_read (path, &job, error);

  while (passes && passes->len)
    if (! ink_render_add (render, g_ptr_array_steal_index (passes, 0), error))
      {
        ink_render_remove (render, path);
        return FALSE;
      }
  return passes != NULL;
}

void
ink_files_add_siblings (InkRender *render, const char *path)
{
  g_auto (GStrv) siblings = count_from (render, path) == 1 ? ink_siblings_find (path) : NULL;

  for (char **sibling = siblings; sibling && *sibling; sibling++)
    ink_files_add (render, *sibling, NULL);
}

gboolean
ink_files_read (InkRender *render, const char *const *files, const InkRenderParams *params, GError **error)
{
  for (const char *const *name = files; name && *name; name++)
    {
      g_autofree char *given = ink_file_expand (*name), *path = g_canonicalize_filename (given, NULL);

      if (! ink_files_add (render, *given ? path : given, error))
        return FALSE;
    }
  if (params->siblings && render->passes->len)
    ink_files_add_siblings (render, ((InkFound *) render->passes->pdata[0])->path);
  return ink_render_correct (render, params->roles, error);
}

static char *
correction_key (const InkRender *render, const InkFound *found)
{
  g_autofree char *name = ink_render_name_of (render, found);

  return g_strdup_printf ("%u", g_str_hash (name));
}

void
ink_files_store_corrections (const InkRender *render, GKeyFile *record)
{
  for (guint i = 0; i < render->passes->len; i++)
    {
      const InkFound  *found = render->passes->pdata[i];
      const InkTag     tag   = found->tag;
      g_autofree char *key   = correction_key (render, found);
      g_autofree char *text =
          g_strjoin (":", ink_role_choices[tag.role].nick, ink_role_encodings (tag.role)[tag.encoding].nick,
                     ink_near_choices[tag.near].nick, NULL);

      if (found->corrected)
        g_key_file_set_string (record, CORRECTIONS, key, text);
    }
}

void
ink_files_recall_corrections (InkRender *render, GKeyFile *record)
{
  for (guint i = 0; i < render->passes->len; i++)
    {
      InkFound        *found = render->passes->pdata[i];
      g_autofree char *key   = correction_key (render, found),
                      *text  = g_key_file_get_string (record, CORRECTIONS, key, NULL);
      InkTag tag;

      if (text && ! found->corrected && ink_tag_parse (text, &tag, NULL))
        ink_found_correct (found, tag);
    }
}
