#include "techniques/comic/ink-tones.h"

#include "techniques/comic/ink-spotting.h"
#include "techniques/ink-outlines.h"

/* In units: the pitch of a screen that suits the picture; and in pixels, the finest that is even without grays. */
#define PITCH 4.6f
#define FINEST_BILEVEL 5.5f

/* The shares of the paper that the light tone, the dark one, a shadow and one on the ground cover; and a colored
 * shadow's opacity. */
#define LIGHT_COVER 0.11f
#define DARK_COVER 0.36f
#define SHADOW_COVER 0.17f
#define GROUND_COVER 0.33f
#define GLAZE 0.3f

/* The least lightness of a flat color, on which the lines must show. */
#define DARKEST_FLAT 0.16f

/* In units: how far borders are smoothed. */
#define SMOOTHING 3

/* In units: how far the black reaches to both sides of a white line, the shortest of those and the widest gap in one.
 */
#define BLACK_BESIDE 2.6f
#define LEAST_WHITE 12
#define WHITE_GAP 4

/* A white line is this much as wide as a black one. */
#define WHITE_WIDTH 0.68

typedef struct
{
  InkFlats  *flats[INK_N_SPOTS];
  InkChains *whites;
  gboolean   colored;
} Placement;

static InkScreen
screen_of (const InkFrame *frame, InkSpotsKind kind, float fineness)
{
  const InkComicParams *params = frame->params;
  const float           pitch  = params->frequency > 0 ? frame->resolution / params->frequency
                                                       : ink_max (PITCH * fineness * frame->unit * frame->scene->zoom,
                                                                  frame->common->bilevel * FINEST_BILEVEL);

  if (kind == INK_SPOTS_BLACKS || (params->kind > INK_TONES_LINES && ! frame->common->bilevel))
    return (InkScreen) { INK_SCREEN_NONE };
  return ink_screen_new (params->kind == INK_TONES_LINES ? INK_SCREEN_LINES : INK_SCREEN_DOTS, pitch,
                         params->angle * INK_DEGREE, kind == INK_SPOTS_SHADOWS ? 0.5f : 0);
}

static void
mix_paints (const InkFrame *frame, const InkSwatches *swatches, InkSpotsKind kind, InkFlats *flats)
{
  const InkComicParams *params                 = frame->params;
  const float           covers[INK_N_SPOTS][2] = { { LIGHT_COVER * params->own, DARK_COVER * params->own },
                                                   { SHADOW_COVER * params->shadows, GROUND_COVER * params->shadows },
                                                   { 1 } };

  for (int k = 0; k < 2; k++)
    flats->paints[k + 1] = (InkPaint) { frame->common->ink, covers[kind][k] };
  if (kind == INK_SPOTS_SHADOWS && params->kind == INK_TONES_COLOR && ! frame->common->bilevel)
    flats->paints[1] = flats->paints[2] = (InkPaint) { params->shade, GLAZE * params->shadows };
  flats->hard = kind == INK_SPOTS_OWN && flats->screen.kind == INK_SCREEN_NONE;
  for (int k = 0; kind == INK_SPOTS_OWN && k < swatches->count; k++)
    flats->paints[k + 1] =
        (InkPaint) { ink_rgb_mix ((InkRgb) { 1, 1, 1 }, ink_palette_lift (swatches->colors[k], DARKEST_FLAT),
                                  ink_min (params->own, 1)),
                     1 };
}

static gboolean
is_black (const InkLabels *blacks, InkVec at)
{
  return blacks->labels[(gsize) ink_clamp (at.y, 0, blacks->height - 1) * blacks->width +
                        (int) ink_clamp (at.x, 0, blacks->width - 1)];
}

static InkChains *
find_whites (const InkFrame *frame, const InkLabels *blacks)
{
  const InkChains   *chains = ink_features_lines (frame->features, frame->job)->chains;
  const float        beside = ink_max (BLACK_BESIDE * frame->unit, 1.5f);
  g_autofree guint8 *kept   = g_new0 (guint8, chains->links->len + 1);
  InkChains         *whites = ink_chains_new ();

  for (guint i = 0; i < chains->chains->len; i++)
    {
      const InkChain *chain = ink_chains_get (chains, i);

      for (guint n = 0; n < chain->count && ! chain->filled; n++)
        kept[chain->first + n] = is_black (blacks, ink_chain_inside (chains, chain, n, beside)) &&
                                 is_black (blacks, ink_chain_inside (chains, chain, n, -beside));
      ink_chain_tidy_runs (chain, kept + chain->first, (int) (WHITE_GAP * frame->unit),
                           (int) (LEAST_WHITE * frame->unit) + 2);
      ink_chains_add_runs (whites, chains, chain, kept + chain->first, FALSE);
    }
  return whites;
}

static gpointer
place (const InkFrame *frame, G_GNUC_UNUSED gconstpointer analysis)
{
  const InkComicParams *params    = frame->params;
  g_autoptr (InkSpots)  spots     = ink_spots_find (frame);
  Placement            *placement = g_new0 (Placement, 1);
  const float           fineness  = ink_features_lines (frame->features, frame->job)->fineness;

  placement->colored = spots->swatches.count > 0;
  INK_PARALLEL_FOR (frame->job, kind, INK_N_SPOTS)
    if (kind == INK_SPOTS_BLACKS ||
        (params->kind != INK_TONES_NONE && (kind == INK_SPOTS_OWN ? params->own : params->shadows) > 0))
      {
        InkFlats flats = { ink_shapes_trace (&spots->maps[kind], (int) (SMOOTHING * ink_max (frame->unit, 1)),
                                             frame->job),
                           .screen = screen_of (frame, kind, fineness) };

        mix_paints (frame, &spots->swatches, kind, &flats);
        placement->flats[kind] = ink_flats_new (&flats);
      }
  placement->whites = find_whites (frame, &spots->maps[INK_SPOTS_BLACKS]);
  return placement;
}

static void
free_placement (gpointer data)
{
  Placement *placement = data;

  for (int kind = 0; kind < INK_N_SPOTS; kind++)
    ink_flats_unref (placement->flats[kind]);
  ink_chains_free (placement->whites);
  g_free (placement);
}

static void
ink (const InkFrame *frame, gconstpointer data, InkDrawing *drawing)
{
  const Placement  *placement = data;
  const char *const labels[]  = { placement->colored ? N_ ("Flats") : N_ ("Tones"), N_ ("Shadows"), N_ ("Blacks") };
  InkPen            fine      = ink_frame_pen (frame);

  for (int kind = 0; kind < INK_N_SPOTS; kind++)
    if (placement->flats[kind] && placement->flats[kind]->borders->strokes->len)
      ink_drawing_add_flats (drawing, labels[kind], placement->flats[kind]);
  ink_technique_outlines.ink (frame, NULL, drawing);
  fine.params.width *= WHITE_WIDTH;
  ink_frame_add_white (frame, drawing, N_ ("White lines"),
                       ink_outlines_draw (frame, placement->whites, &frame->common->outlines, fine));
}

const InkTechnique ink_technique_comic = {
  .place = place, .free_placement = free_placement, .ink = ink, .draws_lines = TRUE
};
