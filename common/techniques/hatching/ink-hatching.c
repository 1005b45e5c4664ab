#include "techniques/hatching/ink-hatching.h"

#include "techniques/hatching/ink-dots.h"

/* A calmed backdrop fades within this share of the picture; its shadows, which begin between these coverages, do so
 * later. */
#define MARGIN 0.07f
#define SHADOW_FROM 0.14f
#define SHADOW_TO 0.26f

/* How much darker colored ink is in full shade. */
#define DARKENING 0.45f

typedef struct
{
  InkPlane    *coverage;
  InkHatching *hatching; /* NULL for dots. */
} Placement;

static void
calm_backdrop (const InkFrame *frame, const InkGrid *grid, InkPlane *coverage)
{
  const InkShadingParams *params = frame->params;
  const guint8           *zones  = ink_features_zones (frame->features, frame->job);

  INK_PARALLEL_FOR (frame->job, row, coverage->height)
    for (int column = 0; column < coverage->width; column++)
      {
        const InkVec at       = ink_grid_place (grid, column, row);
        float       *own      = ink_plane_at (coverage, column, row);
        const float  presence = *own > 0 ? ink_zones_presence (frame->scene, at, MARGIN, frame->seed) : 0;

        if (*own > 0 && ink_zone_at (zones, frame->scene, at) != INK_ZONE_SUBJECT)
          *own *= ink_mix (
              params->backdrop * presence, 1,
              params->tone.negative ? 0 : ink_smoothstep (SHADOW_FROM, SHADOW_TO, *own) * ink_min (3 * presence, 1));
      }
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkShadingParams *params    = frame->params;
  const InkRelief        *relief    = ink_features_relief (frame->features, frame->job);
  g_autoptr (InkPlane)    tone      = ink_shade_tone (frame, relief, &params->tone);
  Placement              *placement = g_new0 (Placement, 1);

  placement->coverage = ink_shade_coverage (frame, relief, &params->tone, tone);
  if (params->backdrop < 1)
    calm_backdrop (frame, relief->grid, placement->coverage);
  if (! params->dots)
    placement->hatching = ink_hatching_place (frame, relief, &params->lines, tone, placement->coverage);
  return placement;
}

static void
free_placement (gpointer data)
{
  ink_plane_unref (((Placement *) data)->coverage);
  ink_hatching_free (((Placement *) data)->hatching);
  g_free (data);
}

/* Takes over @marks. */
static void
add_layer (const InkFrame *frame, InkDrawing *drawing, const char *label, InkMarks *marks)
{
  const InkPalette *palette =
      ((const InkShadingParams *) frame->params)->colored ? ink_features_palette (frame->features, frame->job) : NULL;

  ink_frame_add_inked (frame, drawing, label, ink_marks_ref (marks));
  for (guint i = 0; palette && i < marks->strokes->len; i++)
    {
      InkStroke    *stroke = &g_array_index (marks->strokes, InkStroke, i);
      const InkFour paint =
          ink_palette_at (palette, palette->colors, ink_marks_points (marks, stroke)[stroke->count / 2].at);

      stroke->color =
          ink_rgb_scale (ink_palette_deepen (ink_paint_color (paint)), 1 - DARKENING * ink_saturate (paint[3]));
    }
  ink_marks_unref (marks);
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const InkHatchingParams *lines     = &((const InkShadingParams *) frame->params)->lines;
  const Placement         *placement = data;
  g_autoptr (InkMargins)   margins   = ink_hatching_margins (frame, lines);

  for (int family = 0; placement->hatching && family < INK_MOST_FAMILIES; family++)
    add_layer (frame, drawing, ink_hatching_labels[family],
               ink_hatching_draw (placement->hatching, family, frame, lines, margins));
  if (! placement->hatching)
    add_layer (frame, drawing, N_ ("Dots"),
               ink_dots_draw (frame, ink_features_relief (frame->features, frame->job)->grid, placement->coverage,
                              lines->width * (float) (frame->common->pen.width * frame->unit), lines->swell, margins));
}

/* Lines in other directions than those of the UVs must be traced. */
static gboolean
is_stateless (gconstpointer data, const InkSource *source)
{
  const InkShadingParams *params = data;

  return ink_source_has_charts (source) && (params->dots || params->lines.direction <= INK_DIRECTION_V);
}

const InkTechnique ink_technique_hatching = {
  .place = place, .free_placement = free_placement, .ink = ink, .is_stateless = is_stateless
};
