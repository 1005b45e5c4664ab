#include "open/ink-files.h"

#include "base/ink-limits.h"
#include "image/ink-pixels.h"
#include "ink-process.h"
#include "sources/passes/ink-loose.h"

#define BYTES_PER_PIXEL 32
#define CORRECTIONS "corrections"

static InkFound *
read_picture (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char  *name = g_filename_display_basename (path);
  int               width, height;

  /* GIMP's loaders allocate whatever a header claims. */
  if (gdk_pixbuf_get_file_info (path, &width, &height) &&
      ! ink_limits_check (name, width, height, BYTES_PER_PIXEL, error))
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

      found          = ink_loose_take (path, ink_pixels_stored (pixels));
      found->linear  = kind.linear;
      found->light   = kind.linear && kind.floating;
      found->in_srgb = kind.srgb ? NULL : ink_pixels_to_light (ink_pixels_read (GIMP_DRAWABLE (*layers), FALSE));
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

gboolean
ink_files_load (InkRender *render, const char *path, GError **error)
{
  InkFound *found = ink_process_call_main (read_requested, &(Request) { path, error });

  return found && ink_render_add (render, found, error);
}

gboolean
ink_files_add (InkRender *render, const char *path, gboolean siblings, GError **error)
{
  const InkJob          job    = ink_pixels_job ();
  const InkRenderReader reader = { INK_ALL_ROLES, ink_files_load, &job };

  if (! ink_render_add_file (render, path, &reader, error))
    return FALSE;
  if (siblings)
    ink_render_add_siblings (render, path, &reader);
  return TRUE;
}

gboolean
ink_files_read (InkRender *render, const char *const *files, const InkRenderParams *params, GError **error)
{
  const InkJob job = ink_pixels_job ();

  return ink_render_read (render, files, params, (InkRenderReader) { INK_ALL_ROLES, ink_files_load, &job }, error);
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
