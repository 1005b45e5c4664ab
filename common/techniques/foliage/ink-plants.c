#include "techniques/foliage/ink-plants.h"

#include "techniques/foliage/ink-arcs.h"
#include "techniques/foliage/ink-clumps.h"
#include "techniques/foliage/ink-scatter.h"
#include "techniques/foliage/ink-wood.h"

/* Marks behind the leaves stop short of them by a unit and so many pixels. */
#define CLEARANCE 1.2f

typedef struct
{
  InkCrowns   *crowns;
  InkScene    *rest; /* With background in place of the crowns. */
  InkFeatures *behind;
  InkPlane    *wood;
} Analysis;

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  InkCrowns *crowns = ink_crowns_find (frame, error);

  if (! crowns)
    return NULL;

  InkScene    *rest   = ink_scene_without (ink_features_scene (frame->features), crowns->room, frame->job);
  InkFeatures *behind = ink_features_of_part (frame->features, rest);

  if (((const InkFoliageParams *) frame->params)->by_mask)
    g_clear_pointer (&rest->mask, ink_plane_unref);

  const Analysis analysis = { crowns, rest, behind,
                              ink_wood_find (rest, ink_features_relief (behind, frame->job), crowns) };

  return g_memdup2 (&analysis, sizeof analysis);
}

static void
free_analysis (gpointer data)
{
  Analysis *analysis = data;

  ink_plane_unref (analysis->wood);
  ink_features_free (analysis->behind);
  ink_scene_free (analysis->rest);
  ink_crowns_free (analysis->crowns);
  g_free (analysis);
}

static InkFeatures *
behind (gconstpointer analysis)
{
  return ((const Analysis *) analysis)->behind;
}

/* Buildings and trunks cast shadows too. */
static void
add_solids (InkSun *sun, const Analysis *analysis, const InkJob *job)
{
  const InkRelief *relief = ink_features_relief (analysis->behind, job);
  const guint8    *zones  = ink_features_zones (analysis->behind, job);

  for (guint i = 0; i < relief->patches->starts[relief->patches->count]; i++)
    {
      const InkVec at = ink_grid_place_of (relief->grid, relief->patches->cells[i]);

      if (ink_zone_at (zones, analysis->rest, at) == INK_ZONE_SUBJECT &&
          ! ink_relief_is_ground (relief, relief->patches->cells[i]))
        ink_sun_add (sun, at,
                     ink_crowns_height (analysis->crowns, *ink_plane_under (analysis->rest->depth.nearness, at)),
                     1.5f * relief->grid->step);
    }
}

static gpointer
place (const InkFrame *frame, gconstpointer data)
{
  const InkFoliageParams *params    = frame->params;
  const Analysis         *analysis  = data;
  const gboolean          own_light = ! params->fast && (params->shade.from == INK_TONE_LIGHT || ! frame->scene->color);
  InkSun                 *sun       = own_light ? ink_sun_new (frame, analysis->crowns) : NULL;
  GArray                 *primitives = ink_scatter (frame, analysis->crowns);

  if (sun)
    add_solids (sun, analysis, frame->job);
  ink_clumps_shade (primitives, frame, sun);
  ink_scatter_fit (primitives, frame, analysis->crowns);
  return g_memdup2 (&(InkPlants) { ink_canopy_new (frame, analysis->crowns, primitives), sun, analysis->wood },
                    sizeof (InkPlants));
}

static void
free_placement (gpointer data)
{
  ink_canopy_free (((InkPlants *) data)->canopy);
  g_clear_pointer (&((InkPlants *) data)->sun, ink_sun_free);
  g_free (data);
}

static InkMarks *
clip (const InkFrame *frame, gconstpointer plants, const InkMarks *marks)
{
  return ink_canopy_clip (((const InkPlants *) plants)->canopy, marks, CLEARANCE + frame->unit, frame->job);
}

static void
claim (gconstpointer plants, InkPlane *cover)
{
  const InkCanopy *canopy = ((const InkPlants *) plants)->canopy;

  for (int y = 0; y < cover->height; y++)
    for (int x = 0; x < cover->width; x++)
      if (*ink_plane_at (canopy->crowns->room, x, y) > 0 ||
          ink_canopy_at (canopy, (InkVec) { x + 0.5f, y + 0.5f }).index)
        *ink_plane_at (cover, x, y) = 1;
}

static void
ink (const InkFrame *frame, gconstpointer plants, InkDrawing *drawing)
{
  const InkCanopy       *canopy = ((const InkPlants *) plants)->canopy;
  g_autoptr (InkShading) pixels =
      ((const InkFoliageParams *) frame->params)->fast ? ink_arcs_as_pixels (canopy, frame) : NULL;

  if (pixels)
    ink_drawing_add_shading (drawing, N_ ("Leaves"), pixels);
  else
    {
      ink_frame_add_inked (frame, drawing, N_ ("Shade of leaves"), ink_arcs_hatch (canopy, frame));
      ink_frame_add_inked (frame, drawing, N_ ("Leaves"), ink_arcs_draw (canopy, frame));
    }
}

/* All leaves have the same UVs. */
static gboolean
is_stateless (G_GNUC_UNUSED gconstpointer params, const InkSource *source)
{
  return source->passes[INK_ROLE_POSITION].plane != NULL;
}

const InkTechnique ink_technique_leaves = { analyze,      free_analysis, place, free_placement, ink,
                                            is_stateless, behind,        clip,  claim };
