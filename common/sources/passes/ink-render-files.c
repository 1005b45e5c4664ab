#include "sources/passes/ink-render-files.h"

#include "base/ink-file.h"
#include "sources/passes/ink-exr.h"
#include "sources/passes/ink-loose.h"
#include "sources/passes/ink-siblings.h"

gboolean
ink_render_file_is_foreign (const char *path)
{
  return ink_file_check (path, NULL) && ! ink_exr_has_magic (path) && ! ink_loose_is_known (path);
}

static guint
count_from (const InkRender *render, const char *path)
{
  guint count = 0;

  for (guint i = 0; i < render->passes->len; i++)
    count += ink_file_same_name (((InkFound *) render->passes->pdata[i])->path, path);
  return count;
}

static gboolean
add_exr (InkRender *render, const char *path, const InkRenderReader *reader, GError **error)
{
  g_autoptr (GPtrArray) passes = ink_exr_read (path, reader->roles, reader->job, error);

  while (passes && passes->len)
    if (! ink_render_add (render, g_ptr_array_steal_index (passes, 0), error))
      {
        ink_render_remove (render, path);
        return FALSE;
      }
  return passes != NULL;
}

gboolean
ink_render_add_file (InkRender *render, const char *path, const InkRenderReader *reader, GError **error)
{
  g_autofree char *name = g_filename_display_basename (path);

  if (count_from (render, path) > 0)
    return TRUE;
  if (ink_exr_has_magic (path))
    return add_exr (render, path, reader, error);
  if (ink_render_file_is_foreign (path))
    return reader->load ? reader->load (render, path, error)
                        : ink_fail (error, INK_ERROR_INPUT,
                                    _ ("“%s” is damaged, or is no picture that can be read without GIMP. Save the pass "
                                       "as EXR, PNG or TIFF."),
                                    name);

  InkFound *found = ink_loose_read (path, error);

  return found && ink_render_add (render, found, error);
}

void
ink_render_add_siblings (InkRender *render, const char *path, const InkRenderReader *reader)
{
  g_auto (GStrv) siblings = count_from (render, path) == 1 ? ink_siblings_find (path) : NULL;

  for (char **sibling = siblings; sibling && *sibling; sibling++)
    ink_render_add_file (render, *sibling, reader, NULL);
}

gboolean
ink_render_read (InkRender *render, const char *const *files, const InkRenderParams *params, InkRenderReader reader,
                 GError **error)
{
  /* A correction can give any pass any role. */
  if (params->roles && *params->roles)
    reader.roles = INK_ALL_ROLES;
  for (const char *const *name = files; name && *name; name++)
    {
      g_autofree char *given = ink_file_expand (*name), *path = g_canonicalize_filename (given, NULL);

      if (! ink_render_add_file (render, *given ? path : given, &reader, error))
        return FALSE;
    }
  if (params->siblings && render->passes->len)
    ink_render_add_siblings (render, ((InkFound *) render->passes->pdata[0])->path, &reader);
  return ink_render_correct (render, params->roles, error);
}
