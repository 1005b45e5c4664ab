#include "techniques/gooch/ink-surfaces.h"

#include "features/ink-details.h"
#include "features/ink-finishes.h"
#include "features/ink-swatches.h"
#include "features/lines/ink-thickets.h"
#include "techniques/gooch/ink-part-colors.h"

/* The middle tones, beside which both black lines and white highlights show. */
#define DARKEST 0.15f
#define LIGHTEST 0.93f

/* A color that lies this near to a swatch becomes that. */
#define FLAT 0.1f

/* The render's shadows darken what lies level, and its deepest ones anything, by this much. */
#define GROUNDING 0.24f

/* Glass is drawn mostly in this color, and bare metal in the next. The render's reflections keep the rest. */
#define GLASS ((InkRgb) { 0.66f, 0.79f, 0.86f })
#define OF_GLASS 0.33f
#define METAL 0.8f
#define OF_METAL 0.45f

/* The masses of a thicket are modeled by the render's shade, between these shares of their color. */
#define LIT_MASS 1.1f
#define DARK_MASS 0.75f

/* In units: the blur of the floor's shadow. */
#define SOFTNESS 5

/* How much of the floor's shadow is the render's. The rest gathers where things stand on it. */
#define CAST 0.6f

static void
free_analysis (gpointer data)
{
  ink_plane_unref (((InkSurfaces *) data)->parts);
  ink_plane_unref (((InkSurfaces *) data)->bends);
  ink_plane_unref (((InkSurfaces *) data)->colors);
  ink_plane_unref (((InkSurfaces *) data)->panes);
  ink_plane_unref (((InkSurfaces *) data)->floor);
  g_free (data);
}

static InkRgb
in_middle_tones (InkRgb color, InkObjectKind finish)
{
  const InkRgb lifted = ink_palette_lift (color, DARKEST);
  const float  top    = ink_rgb_max (lifted);

  if (finish == INK_OBJECT_GLASS)
    return ink_rgb_mix (lifted, GLASS, OF_GLASS);
  return ink_rgb_scale (lifted, finish == INK_OBJECT_METAL
                                    ? ink_mix (1, METAL / top, OF_METAL)
                                    : 1 - (1 - LIGHTEST) * ink_smoothstep (0.4f, 1, ink_rgb_luma (lifted)));
}

/* Those of the render keep the hue of its light. */
static InkPlane *
find_colors (const InkFrame *frame, const InkPalette *palette)
{
  g_autoptr (InkPlane) colors   = ink_plane_copy (palette->colors);
  const InkRelief     *relief   = ink_features_relief (frame->features, frame->job);
  const InkSwatches    swatches = ink_swatches_find (palette, frame->scene->shot);
  const InkPlane      *thickets = ink_features_lines (frame->features, frame->job)->thickets;

  INK_PARALLEL_FOR (frame->job, row, colors->height)
    for (gsize i = (gsize) row * colors->width; i < (gsize) (row + 1) * colors->width; i++)
      {
        InkRgb      *color  = (InkRgb *) (colors->data + 4 * i);
        const InkRgb swatch = swatches.colors[ink_swatches_nearest (&swatches, *color)];

        *color = ink_rgb_mix (*color, swatch, ink_smoothstep (2 * FLAT, FLAT / 2, ink_rgb_distance (*color, swatch)));
        if (((const InkGoochParams *) frame->params)->surface == INK_SURFACE_COLOR)
          for (int c = 0; c < 3; c++)
            colors->data[4 * i + c] = ink_saturate (colors->data[4 * i + c] + palette->casts->data[4 * i + c]);
        *color = in_middle_tones (*color, palette->finishes[i]);
        *color = ink_rgb_scale (*color, 1 - GROUNDING * ink_smoothstep (ink_relief_is_ground (relief, i) ? 0.2f : 0.9f,
                                                                        ink_relief_is_ground (relief, i) ? 0.8f : 1.3f,
                                                                        colors->data[4 * i + 3]));
        if (thickets)
          *color = ink_rgb_scale (
              *color,
              ink_mix (1, ink_mix (LIT_MASS, DARK_MASS, colors->data[4 * i + 3]),
                       ink_saturate (ink_thickets_at (thickets, frame->unit, ink_grid_place_of (palette->grid, i)))));
      }
  return ink_details_add (palette, colors, frame->scene, 1, frame->unit, frame->job);
}

static InkPlane *
lift_albedo (const InkFrame *frame)
{
  InkPlane *colors = ink_plane_copy (frame->scene->albedo);

  for (gsize i = 0; i < ink_plane_pixels (colors); i++)
    *(InkRgb *) (colors->data + 4 * i) = in_middle_tones (ink_rgb_at (colors->data + 4 * i), INK_OBJECT_SOLID);
  return colors;
}

/* One that the user has given a color keeps that. */
static InkPlane *
find_floor (const InkFrame *frame, const InkSurfaces *surfaces, const InkPalette *palette)
{
  const InkGrid       *grid  = surfaces->relief->grid;
  const guint8        *zones = ink_features_zones (frame->features, frame->job);
  g_autoptr (InkPlane) floor = ink_grid_plane (grid, 2);
  gboolean             any   = FALSE;

  for (guint i = 0; i < ink_plane_pixels (floor); i++)
    {
      const InkVec at = ink_grid_place_of (grid, i);

      if (ink_zone_at (zones, frame->scene, at) != INK_ZONE_BACKDROP ||
          (surfaces->parts && surfaces->parts->data[4 * i + 3] > 0) || ! ink_relief_is_ground (surfaces->relief, i))
        continue;
      any = TRUE;
      ((InkVec *) floor->data)[i] =
          (InkVec) { 1, (palette ? CAST * ink_max (palette->colors->data[4 * i + 3], 0) : 0) +
                            (surfaces->open ? (1 - CAST) * ink_smoothstep (0.95f, 0.4f, surfaces->open->data[i]) : 0) };
    }
  ink_grid_blur (grid, floor, SOFTNESS * frame->unit, frame->job);
  return any ? g_steal_pointer (&floor) : NULL;
}

static gpointer
analyze (const InkFrame *frame, GError **error)
{
  const InkGoochParams *params   = frame->params;
  InkSurfaces          *surfaces = g_new0 (InkSurfaces, 1);

  surfaces->relief = ink_features_relief (frame->features, frame->job);
  surfaces->bends  = ink_gooch_bends (surfaces->relief, frame->job);
  surfaces->open   = ink_features_openness (frame->features, frame->job);

  /* Last, since it waits for the lines. */
  const InkPalette *palette = ink_features_palette (frame->features, frame->job);

  if (params->surface != INK_SURFACE_MATERIAL && ! params->part_colors)
    {
      surfaces->colors   = palette ? find_colors (frame, palette) : frame->scene->albedo ? lift_albedo (frame) : NULL;
      surfaces->finishes = palette ? palette->finishes : NULL;
      surfaces->panes    = palette ? ink_finishes_panes (surfaces->relief, palette->finishes, frame->job) : NULL;
    }
  if (params->part_colors || *params->own_colors)
    surfaces->parts = ink_part_colors_find (frame, params->part_colors, params->own_colors, error);
  surfaces->floor = find_floor (frame, surfaces, palette);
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
