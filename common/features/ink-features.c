#include "features/ink-features.h"

#include "features/ink-focus.h"
#include "features/ink-occlusion.h"
#include "features/ink-regions.h"
#include "sources/passes/ink-camera-fit.h"

typedef enum
{
  OBJECTS,
  CAMERA,
  FOCUS,
  LINES,
  RELIEF,
  ZONES,
  PALETTE,
  OPENNESS,
  N_KINDS
} Kind;

struct _InkFeatures
{
  const InkScene *scene;
  InkLineParams   lines; /* Its texts are not kept. */
  InkObjectList  *omit, *merge, *focus;
  float           unit;
  InkFeatures    *whole; /* Which owns the lists; or NULL. */
  InkFeatures    *base;  /* Which has the objects and the camera; or NULL. */
  gpointer        items[N_KINDS];
  gboolean        unfinished[N_KINDS];
};

static const GDestroyNotify frees[N_KINDS] = {
  [OBJECTS]  = (GDestroyNotify) ink_plane_unref,
  [CAMERA]   = g_free,
  [LINES]    = (GDestroyNotify) ink_line_graph_free,
  [RELIEF]   = (GDestroyNotify) ink_relief_free,
  [ZONES]    = g_free,
  [PALETTE]  = (GDestroyNotify) ink_palette_free,
  [OPENNESS] = (GDestroyNotify) ink_plane_unref,
  [FOCUS]    = (GDestroyNotify) ink_plane_unref,
};

InkFeatures *
ink_features_new (const InkScene *scene, const InkLineParams *lines, float unit, GError **error)
{
  g_autoptr (InkFeatures) features = g_memdup2 (&(InkFeatures) { scene, *lines, .unit = unit }, sizeof (InkFeatures));

  features->omit = ink_object_list_parse ("omit-ids", lines->omit ? lines->omit : "", scene->objects, error);
  if (features->omit)
    features->merge = ink_object_list_parse ("merge-ids", lines->merge ? lines->merge : "", scene->objects, error);
  if (features->merge)
    features->focus = ink_object_list_parse ("focus", lines->focus ? lines->focus : "", scene->objects, error);
  return features->focus ? g_steal_pointer (&features) : NULL;
}

InkFeatures *
ink_features_of_part (InkFeatures *whole, const InkScene *part)
{
  return g_memdup2 (&(InkFeatures) { part, whole->lines, whole->omit, whole->merge, whole->focus, whole->unit, whole },
                    sizeof *whole);
}

void
ink_features_build_on (InkFeatures *features, InkFeatures *base)
{
  features->base = base;
}

char *
ink_features_key (const InkLineParams *lines, float unit)
{
  const char *const lists[] = { lines->omit, lines->merge, lines->focus };
  GString          *key     = g_string_new (NULL);

  for (int kind = INK_EDGE_CREASE; kind < INK_N_EDGE_KINDS; kind++)
    g_string_append_c (key, lines->kinds[kind] ? '1' : '0');
  g_string_append_printf (key, " %d %a %a %a %d %a", lines->darks, lines->threshold, lines->crease_angle,
                          lines->simplify, lines->hidden, unit);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_string_append_printf (key, "\n%s", lists[i] ? lists[i] : "");
  return g_string_free (key, FALSE);
}

void
ink_features_free (InkFeatures *features)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    g_clear_pointer (&features->items[kind], frees[kind]);
  ink_object_list_free (features->whole ? NULL : features->omit);
  ink_object_list_free (features->whole ? NULL : features->merge);
  ink_object_list_free (features->whole ? NULL : features->focus);
  g_free (features);
}

const InkScene *
ink_features_scene (const InkFeatures *features)
{
  return features->scene;
}

static gpointer
make (InkFeatures *features, Kind kind, const InkJob *job)
{
  const InkScene *scene  = features->scene;
  const gboolean  picks  = ! ink_object_list_is_empty (features->omit) || ! ink_object_list_is_empty (features->merge);
  const InkEdges *edges  = kind > LINES ? ink_features_lines (features, job)->edges : NULL;
  InkCamera       camera = { FALSE,
                             scene->lens.projection == INK_PROJECTION_ORTHOGRAPHIC,
                             scene->depth.focal,
                             INK_NORMAL_CAMERA,
                             { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } } };

  switch (kind)
    {
    case OBJECTS:
      return scene->has_ids ? ink_plane_ref (scene->ids) : ink_regions_derive (scene, job);
    case CAMERA:
      if (scene->has_normals)
        camera = ink_camera_fit (scene->has_depth ? &scene->depth : NULL, scene->normals, scene->lens,
                                 scene->normal_encoding);
      return g_memdup2 (&camera, sizeof camera);
    case FOCUS:
      return scene->volume
                 ? NULL
                 : ink_focus_find (
                       scene, ink_object_list_is_empty (features->focus) ? NULL : ink_features_objects (features, job),
                       features->focus, features->lines.simplify, features->unit, job);
    case LINES:
      return ink_line_graph_new (
          scene, features->lines.kinds[INK_EDGE_FORM] ? ink_features_camera (features, job) : NULL,
          ink_features_focus (features, job), &features->lines,
          (InkLineChoice) { picks ? ink_features_objects (features, job) : NULL, features->omit, features->merge },
          features->unit, job);
    case RELIEF:
      return ink_relief_new (scene, ink_features_camera (features, job), edges, features->unit, job);
    case ZONES:
      return ink_zones_find (scene, edges, job);
    case PALETTE:
      return scene->color ? ink_palette_new (&(InkPaletteSources) { scene, ink_features_relief (features, job)->grid,
                                                                    ink_features_zones (features, job),
                                                                    ink_features_lines (features, job),
                                                                    features->lines.simplify, features->unit },
                                             job)
                          : NULL;
    default:
      return ink_occlusion_find (ink_features_relief (features, job), scene, job);
    }
}

static gconstpointer
get (InkFeatures *features, Kind kind, const InkJob *job)
{
  if (features->whole && kind <= FOCUS)
    return get (features->whole, kind, job);
  if (features->base && kind <= CAMERA)
    return get (features->base, kind, job);
  if (features->unfinished[kind] && ! ink_job_canceled (job))
    g_clear_pointer (&features->items[kind], frees[kind]);
  if (! features->items[kind])
    {
      features->items[kind]      = make (features, kind, job);
      features->unfinished[kind] = ink_job_canceled (job);
    }
  return features->items[kind];
}

const InkPlane *
ink_features_objects (InkFeatures *features, const InkJob *job)
{
  return get (features, OBJECTS, job);
}

const InkCamera *
ink_features_camera (InkFeatures *features, const InkJob *job)
{
  return get (features, CAMERA, job);
}

const InkPlane *
ink_features_focus (InkFeatures *features, const InkJob *job)
{
  return get (features, FOCUS, job);
}

const InkLineGraph *
ink_features_lines (InkFeatures *features, const InkJob *job)
{
  return get (features, LINES, job);
}

const InkRelief *
ink_features_relief (InkFeatures *features, const InkJob *job)
{
  return get (features, RELIEF, job);
}

const guint8 *
ink_features_zones (InkFeatures *features, const InkJob *job)
{
  return get (features, ZONES, job);
}

const InkPalette *
ink_features_palette (InkFeatures *features, const InkJob *job)
{
  return get (features, PALETTE, job);
}

const InkPlane *
ink_features_openness (InkFeatures *features, const InkJob *job)
{
  return get (features, OPENNESS, job);
}
