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
  EDGES,
  LINES,
  RELIEF,
  ZONES,
  PALETTE,
  OPENNESS,
  N_KINDS
} Kind;

/* The lines are found on an errand as soon as there are edges, which are all that most other features need. */
typedef struct
{
  InkLineSources sources;
  InkJob         job; /* It holds its cancellable. */
  InkErrand     *errand;
  gboolean       unfinished;
} Tracing;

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
  Tracing         tracing;
};

static const GDestroyNotify frees[N_KINDS] = {
  [OBJECTS] = (GDestroyNotify) ink_plane_unref,  [CAMERA] = g_free,
  [EDGES] = (GDestroyNotify) ink_edge_sets_free, [LINES] = (GDestroyNotify) ink_line_graph_free,
  [RELIEF] = (GDestroyNotify) ink_relief_free,   [ZONES] = g_free,
  [PALETTE] = (GDestroyNotify) ink_palette_free, [OPENNESS] = (GDestroyNotify) ink_plane_unref,
  [FOCUS] = (GDestroyNotify) ink_plane_unref,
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

static void
finish_tracing (InkFeatures *features)
{
  Tracing *tracing = &features->tracing;

  if (! tracing->errand)
    return;
  features->items[LINES]      = ink_errand_finish (g_steal_pointer (&tracing->errand));
  features->unfinished[LINES] = tracing->unfinished;
  g_clear_object (&tracing->job.cancellable);
}

void
ink_features_free (InkFeatures *features)
{
  finish_tracing (features);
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

static gconstpointer get (InkFeatures *features, Kind kind, const InkJob *job);

static gpointer
fit_camera (gpointer data)
{
  const InkScene *scene  = data;
  InkCamera       camera = { FALSE,
                             scene->lens.projection == INK_PROJECTION_ORTHOGRAPHIC,
                             scene->depth.focal,
                             INK_NORMAL_CAMERA,
                             { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } } };

  if (scene->has_normals)
    camera =
        ink_camera_fit (scene->has_depth ? &scene->depth : NULL, scene->normals, scene->lens, scene->normal_encoding);
  return g_memdup2 (&camera, sizeof camera);
}

/* Those features that keep @kind for @features. */
static InkFeatures *
keeper_of (InkFeatures *features, Kind kind)
{
  if (features->whole && kind <= FOCUS)
    return keeper_of (features->whole, kind);
  return features->base && kind <= CAMERA ? keeper_of (features->base, kind) : features;
}

/* The camera is fitted meanwhile, if the lines will need it. */
static InkEdgeSets *
find_edges (InkFeatures *features, const InkJob *job)
{
  const InkLineParams *lines  = &features->lines;
  InkFeatures         *keeper = keeper_of (features, CAMERA);
  InkErrand           *camera = lines->kinds[INK_EDGE_FORM] && ! keeper->items[CAMERA]
                                    ? ink_errand_start (job->threads, fit_camera, (gpointer) keeper->scene)
                                    : NULL;
  InkEdgeSets         *sets =
      ink_edge_sets_find (features->scene,
                          (InkEdgeRules) { lines->threshold, ink_line_params_crease (lines), lines->simplify,
                                           features->unit, get (features, FOCUS, job) },
                          job);

  if (camera)
    keeper->items[CAMERA] = ink_errand_finish (camera);
  return sets;
}

static InkLineSources
sources_of_lines (InkFeatures *features, const InkEdgeSets *edges, const InkJob *job)
{
  const gboolean picks = ! ink_object_list_is_empty (features->omit) || ! ink_object_list_is_empty (features->merge);

  return (InkLineSources) { features->scene,
                            edges,
                            features->lines.kinds[INK_EDGE_FORM] ? get (features, CAMERA, job) : NULL,
                            get (features, FOCUS, job),
                            &features->lines,
                            { picks ? get (features, OBJECTS, job) : NULL, features->omit, features->merge },
                            features->unit };
}

static gpointer
trace_lines (gpointer data)
{
  Tracing      *tracing = data;
  InkLineGraph *graph   = ink_line_graph_new (&tracing->sources, &tracing->job);

  tracing->unfinished = ink_job_canceled (&tracing->job);
  return graph;
}

static const InkEdges *
edges_of (InkFeatures *features, const InkJob *job)
{
  const InkEdgeSets *edges   = get (features, EDGES, job);
  Tracing           *tracing = &features->tracing;

  if (job->threads < 2 || tracing->errand || features->items[LINES])
    return edges ? edges->parting : NULL;
  tracing->sources = sources_of_lines (features, edges, job);
  /* What is unfinished will be freed when it is next asked for, so no errand may rest on it. */
  if (! ink_job_canceled (job))
    {
      tracing->job    = (InkJob) { job->threads, job->cancellable ? g_object_ref (job->cancellable) : NULL };
      tracing->errand = ink_errand_start (job->threads, trace_lines, tracing);
    }
  return edges ? edges->parting : NULL;
}

static InkPalette *
make_palette (InkFeatures *features, const InkJob *job)
{
  const InkPaletteSources sources = { features->scene, ink_features_relief (features, job)->grid,
                                      ink_features_zones (features, job), features->lines.simplify, features->unit };
  InkPalette             *palette = ink_palette_new (&sources, job);

  ink_palette_finish (palette, &sources, ink_features_lines (features, job), job);
  return palette;
}

static gpointer
make (InkFeatures *features, Kind kind, const InkJob *job)
{
  const InkScene *scene = features->scene;
  const InkEdges *edges = kind > LINES ? edges_of (features, job) : NULL;
  InkLineSources  sources;

  switch (kind)
    {
    case OBJECTS:
      return scene->has_ids ? ink_plane_ref (scene->ids) : ink_regions_derive (scene, job);
    case CAMERA:
      return fit_camera ((gpointer) scene);
    case FOCUS:
      return scene->volume
                 ? NULL
                 : ink_focus_find (
                       scene, ink_object_list_is_empty (features->focus) ? NULL : ink_features_objects (features, job),
                       features->focus, features->lines.simplify, features->unit, job);
    case EDGES:
      return scene->volume ? NULL : find_edges (features, job);
    case LINES:
      sources = sources_of_lines (features, get (features, EDGES, job), job);
      return ink_line_graph_new (&sources, job);
    case RELIEF:
      return ink_relief_new (scene, ink_features_camera (features, job), edges, features->unit, job);
    case ZONES:
      return ink_zones_find (scene, edges, job);
    case PALETTE:
      return scene->color ? make_palette (features, job) : NULL;
    default:
      return ink_occlusion_find (ink_features_relief (features, job), scene, job);
    }
}

static gconstpointer
get (InkFeatures *features, Kind kind, const InkJob *job)
{
  features = keeper_of (features, kind);
  if (kind == LINES)
    finish_tracing (features);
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
