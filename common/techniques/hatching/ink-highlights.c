#include "techniques/hatching/ink-highlights.h"

#include "features/ink-lamp.h"

/* The shade at which the white begins, that at which it is whole, and how much of the paper it then covers. */
#define FROM 0.2f
#define TO (-0.04f)
#define COVER 0.6f

/* Paint that is this dark gets none. */
#define DARK 0.6f

static InkHatchingParams
lines_of (const InkFrame *frame)
{
  InkHatchingParams lines = ((const InkShadingParams *) frame->params)->lines;

  lines.families = 1;
  lines.purpose  = INK_FOR_HIGHLIGHTS;
  return lines;
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkShadeParams *tone    = &((const InkShadingParams *) frame->params)->tone;
  const InkRelief      *relief  = ink_features_relief (frame->features, frame->job);
  const guint8         *zones   = ink_features_zones (frame->features, frame->job);
  const InkPalette     *palette = tone->from == INK_TONE_LIGHT || ink_lamp_is_needed (frame->scene)
                                      ? NULL
                                      : ink_features_palette (frame->features, frame->job);
  g_autoptr (InkPlane)  shade =
                           palette
                                ? ink_plane_channel (palette->colors, 3)
                                : ink_lamp_shade (relief, frame->scene, zones,
                                                  ink_light_direction (frame->common->light_angle, tone->light_height),
                                                  frame->job),
                       coverage = ink_grid_plane (relief->grid, 1);
  const InkHatchingParams lines = lines_of (frame);

  for (guint i = 0; i < ink_plane_pixels (coverage); i++)
    {
      const InkVec at   = ink_grid_place_of (relief->grid, i);
      const float  dark = palette ? ink_palette_darkness (palette, ink_rgb_at (palette->colors->data + 4 * i)) : 0;

      if (ink_zone_at (zones, frame->scene, at) == INK_ZONE_SUBJECT)
        coverage->data[i] = COVER * ink_smoothstep (FROM, TO, shade->data[i]) * ink_smoothstep (DARK, 0, dark) *
                            ink_min (ink_scene_mask (frame->scene, at), 1);
    }
  return ink_hatching_place (frame, relief, &lines, shade, coverage);
}

static void
ink (const InkFrame *frame, gconstpointer hatching, InkDrawing *drawing)
{
  const InkHatchingParams lines   = lines_of (frame);
  g_autoptr (InkMargins)  margins = ink_hatching_margins (frame, &lines);

  ink_frame_add_white (frame, drawing, N_ ("Highlights"), ink_hatching_draw (hatching, 0, frame, &lines, margins));
}

static gboolean
is_stateless (gconstpointer params, const InkSource *source)
{
  return ink_source_has_charts (source) && ((const InkShadingParams *) params)->lines.direction <= INK_DIRECTION_V;
}

const InkTechnique ink_technique_highlights = {
  .place = place, .free_placement = (GDestroyNotify) ink_hatching_free, .ink = ink, .is_stateless = is_stateless
};
