#include "styles/ink-cover.h"

#include "features/ink-regions.h"
#include "features/ink-shapes.h"
#include "features/ink-territory.h"
#include "techniques/foliage/ink-leafy.h"

/* In the scene's pixels: how far a cover's border is smoothed, as a plane and as a line. */
#define BLUR 0.7f
#define SMOOTHING 2

/* For ink_territory_find(). Paint reaches under half of a thin line, and a line may stray a little farther. */
#define PAINT_REACH 1.45f
#define LINE_REACH 2

const char *const ink_cover_kinds[] = { "kind:backdrop", "kind:foliage", NULL };

/* Its edges depend on no setting, so that all drawings agree. */
static InkPlane *
find_backdrop (const InkFrame *frame)
{
  g_autoptr (InkEdges) edges    = ink_regions_edges (frame->scene, frame->job);
  g_autofree guint8   *zones    = ink_zones_find (frame->scene, edges, frame->job);
  InkPlane            *backdrop = ink_plane_new (frame->scene->width, frame->scene->height, 1);

  for (gsize i = 0; i < ink_plane_pixels (backdrop); i++)
    backdrop->data[i] = zones[i] != INK_ZONE_SUBJECT;
  return backdrop;
}

static InkPlane *(*const finders[]) (const InkFrame *frame) = { find_backdrop, ink_leafy_guess };

static InkPlane *
select_listed (const InkFrame *frame, const InkObjectMap *map, const char *setting, const char *text, GError **error)
{
  g_autofree char *rest                           = g_strdup (text);
  gboolean         wanted[G_N_ELEMENTS (finders)] = { FALSE };

  for (gsize kind = 0; kind < G_N_ELEMENTS (finders); kind++)
    while (ink_object_list_has (rest, ink_cover_kinds[kind]))
      {
        g_autofree char *before = rest;

        rest         = ink_object_list_toggle (before, ink_cover_kinds[kind]);
        wanted[kind] = TRUE;
      }

  g_autoptr (InkObjectList) list     = ink_object_list_parse (setting, rest, map->table, error);
  InkPlane                 *selected = list ? ink_object_map_select (map, list, frame->job) : NULL;

  for (gsize kind = 0; selected && kind < G_N_ELEMENTS (finders); kind++)
    {
      g_autoptr (InkPlane) found = wanted[kind] ? finders[kind](frame) : NULL;

      for (gsize i = 0; found && i < ink_plane_pixels (found); i++)
        selected->data[i] = ink_max (selected->data[i], found->data[i] > 0);
    }
  return selected;
}

static gboolean
is_blank (const char *text)
{
  return ! text || ! text[strspn (text, ",; \t\r\n")];
}

gboolean
ink_cover_find (InkCover *cover, const InkFrame *frame, GError **error)
{
  const InkCommonParams *params = frame->common;

  if (is_blank (params->objects) && is_blank (params->except))
    return TRUE;

  g_autoptr (InkObjectMap) map = ink_object_map_new (frame->scene, ink_features_objects (frame->features, frame->job));
  g_autoptr (InkPlane)     chosen = select_listed (frame, map, "objects", params->objects, error);
  g_autoptr (InkPlane)     spared = chosen ? select_listed (frame, map, "except", params->except, error) : NULL;
  const gboolean           all    = is_blank (params->objects);

  if (! spared)
    return FALSE;
  for (gsize i = 0; i < ink_plane_pixels (chosen); i++)
    chosen->data[i] = (all || chosen->data[i] > 0) && spared->data[i] == 0;
  *cover = (InkCover) { ink_plane_ref (chosen), ink_territory_find (map, chosen, LINE_REACH, params->ring, frame->job),
                        ink_territory_find (map, chosen, PAINT_REACH, params->ring, frame->job) };
  return TRUE;
}

void
ink_cover_clear (InkCover *cover)
{
  g_clear_pointer (&cover->chosen, ink_plane_unref);
  g_clear_pointer (&cover->owned, ink_plane_unref);
  g_clear_pointer (&cover->painted, ink_plane_unref);
}

void
ink_cover_limit (InkDrawing *drawing, InkPlane *area, const InkJob *job)
{
  g_autofree guint8 *labels = g_new0 (guint8, ink_plane_pixels (area));

  for (gsize i = 0; i < ink_plane_pixels (area); i++)
    labels[i] = area->data[i] > 0;
  ink_plane_blur (area, BLUR, job);
  drawing->cover   = area;
  drawing->borders = ink_shapes_trace (&(InkLabels) { area->width, area->height, labels }, SMOOTHING, job);
}

static gboolean
is_covered (gconstpointer cover, InkVec at)
{
  return ink_plane_sample (cover, at, 0) >= 0.5f;
}

InkMarks *
ink_cover_cut (const InkDrawing *drawing, const InkMarks *marks)
{
  return ink_marks_cut (marks, is_covered, drawing->cover, 2);
}

InkObjectMap *
ink_cover_map_source (const InkSource *source, const InkSceneParams *params, const InkJob *job, GError **error)
{
  g_autoptr (InkScene)    scene    = ink_scene_decode (source, params, job, error);
  g_autoptr (InkFeatures) features = scene ? ink_features_new (scene, &(InkLineParams) { 0 }, 1, error) : NULL;

  return features ? ink_object_map_new (scene, ink_features_objects (features, job)) : NULL;
}
