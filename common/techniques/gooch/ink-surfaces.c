#include "techniques/gooch/ink-surfaces.h"

#include "techniques/gooch/ink-part-colors.h"

static void
free_analysis (gpointer data)
{
  ink_plane_unref (((InkSurfaces *) data)->parts);
  ink_plane_unref (((InkSurfaces *) data)->bends);
  g_free (data);
}

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  const InkGoochParams *params   = frame->params;
  InkSurfaces          *surfaces = g_new0 (InkSurfaces, 1);

  surfaces->relief = ink_features_relief (frame->features, frame->job);
  surfaces->bends  = ink_gooch_bends (surfaces->relief, frame->job);
  surfaces->open   = ink_features_openness (frame->features, frame->job);
  if (params->surface == INK_SURFACE_AUTO && frame->scene->albedo)
    surfaces->colors = frame->scene->albedo;
  else if (params->surface != INK_SURFACE_MATERIAL && frame->scene->color && ! params->part_colors)
    surfaces->colors = ink_features_palette (frame->features, frame->job)->colors;
  if (params->part_colors || *params->own_colors)
    surfaces->parts = ink_part_colors_find (frame, params->part_colors, params->own_colors, error);
  return surfaces;
}

static GArray *
seams_of (const InkChains *chains)
{
  GArray *seams = g_array_sized_new (FALSE, FALSE, sizeof (InkSeam), chains->links->len);

  for (guint i = 0; i < chains->chains->len; i++)
    for (guint n = 0; n < ink_chains_get (chains, i)->count; n++)
      {
        const InkLink *link = ink_chain_link (chains, ink_chains_get (chains, i), n);

        g_array_append_val (
            seams, ((InkSeam) { link->at, ink_vec_right (ink_chain_tangent (chains, ink_chains_get (chains, i), n)) }));
      }
  return seams;
}

static gpointer
place (const InkFrame *frame, gconstpointer surfaces)
{
  g_autoptr (InkPlane) colors = ink_gooch_shade (frame, surfaces, frame->params);
  g_autoptr (GArray)   seams  = seams_of (ink_features_lines (frame->features, frame->job)->outlines);

  return ink_shading_new (colors, seams);
}

static void
ink (G_GNUC_UNUSED const InkFrame *frame, gconstpointer shading, InkDrawing *drawing)
{
  ink_drawing_add_shading (drawing, N_ ("Shading"), shading);
}

const InkTechnique ink_technique_gooch = { analyze, free_analysis, place, (GDestroyNotify) ink_shading_unref, ink };
