#include "output/ink-plot-tones.h"

#include "base/ink-linear.h"
#include "drawing/ink-raster.h"

/* In millimeters: a cell of the tones; their blur, which evens out grain and screens; and the shortest line. */
#define CELL 0.3f
#define BLUR 0.35f
#define SHORTEST 0.9f
#define MOST_CELLS 2000

#define SAMPLE_STEP 12

/* Lines lie a pen's width apart in a black. Each lighter tone has every other line of the one before it, so all are
 * evenly spaced: these are the shares of the paper from which every line, every second, fourth and eighth is drawn. */
static const float thresholds[] = { 0.8f, 0.42f, 0.2f, 0.085f };

/* In degrees: that of the first pen, and the turn to each next one. */
#define ANGLE 45
#define TURN 67.5f

/* Sets @found if anything is left but paper, which is white. */
static InkDrawing *
without_marks (const InkDrawing *drawing, gboolean *found)
{
  InkDrawing *tones = ink_drawing_new_like (drawing, drawing->selection);

  tones->bilevel    = FALSE;
  tones->paper.kind = INK_PAPER_WHITE;
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      InkLayer               layer = *ink_drawing_layer (drawing, i);
      g_autoptr (InkDrawing) group = layer.group ? without_marks (layer.group, found) : NULL;

      layer.group = group;
      *found |= layer.wash || layer.shading || layer.flats || layer.picture;
      if (! layer.marks && ! layer.words)
        ink_drawing_add_layer (tones, &layer);
    }
  return tones;
}

InkTones
ink_tones_find (const InkDrawing *drawing, InkVec size, const InkJob *job)
{
  gboolean               found = FALSE;
  g_autoptr (InkDrawing) tones = without_marks (drawing, &found);

  if (! found)
    return (InkTones) { NULL };

  const InkView view =
      ink_view_whole (tones, ink_min (ink_max (size.x, size.y) / CELL, MOST_CELLS) / MAX (tones->width, tones->height));
  g_autofree guint8 *pixels = ink_raster_all (tones, view, job);
  InkPlane          *taken  = ink_plane_new (view.rect.width, view.rect.height, 3);

  for (gsize i = 0; i < ink_plane_pixels (taken); i++)
    for (int c = 0; c < 3; c++)
      taken->data[3 * i + c] = (1 - pixels[4 * i + c] / 255.0f) * pixels[4 * i + 3] / 255;
  ink_plane_blur (taken, BLUR * taken->width / size.x, job);
  return (InkTones) { taken, size };
}

void
ink_tones_add_samples (const InkTones *tones, InkMarks *marks)
{
  for (int y = 0; y < tones->taken->height; y += SAMPLE_STEP)
    for (int x = 0; x < tones->taken->width; x += SAMPLE_STEP)
      {
        const InkRgb taken = ink_rgb_at (ink_plane_at (tones->taken, x, y));
        const float  most  = ink_rgb_max (taken);

        if (most > thresholds[2])
          ink_marks_add (marks, (InkStroke) { .color = { 1 - taken.r / most, 1 - taken.g / most, 1 - taken.b / most } },
                         &(InkPoint) { 0 }, 1);
      }
}

/* The share of the paper that @pen is to cover. A tone is made by the pen that comes nearest to it, or by the two that
 * come clearly nearer together. */
static float
share_of (const InkVec3 *inks, int count, int pen, InkVec3 taken)
{
  float best = 0, share = 0;

  for (int a = 0; a < count; a++)
    for (int b = a; b < count; b++)
      {
        const float aa = ink_vec3_dot (inks[a], inks[a]), bb = ink_vec3_dot (inks[b], inks[b]),
                    ab = ink_vec3_dot (inks[a], inks[b]);
        const float ta = ink_vec3_dot (taken, inks[a]), tb = ink_vec3_dot (taken, inks[b]), det = aa * bb - ab * ab;

        if (a == b ? aa < 0.01f : det < 0.02f * aa * bb + 1e-6f)
          continue;

        const float first  = a == b ? ta / aa : (ta * bb - tb * ab) / det,
                    second = a == b ? 0 : (tb * aa - ta * ab) / det;
        const float gain   = first * ta + second * tb;

        if (gain > best * 1.001f && (a == b || ink_min (first, second) > thresholds[3]))
          {
            best  = gain;
            share = pen == a ? first : pen == b ? second : 0;
          }
      }
  return share;
}

static InkPlane *
find_shares (const InkTones *tones, const InkPens *pens, int pen, const InkJob *job)
{
  InkPlane *shares              = ink_plane_new (tones->taken->width, tones->taken->height, 1);
  InkVec3   inks[INK_MOST_PENS] = { { 0 } };

  for (int i = 0; i < pens->count; i++)
    inks[i] = ink_pens_look ((InkRgb) { 1 - pens->colors[i].r, 1 - pens->colors[i].g, 1 - pens->colors[i].b });
  INK_PARALLEL_FOR (job, y, shares->height)
    for (int x = 0; x < shares->width; x++)
      if (ink_rgb_max (ink_rgb_at (ink_plane_at (tones->taken, x, y))) > thresholds[3] / 2)
        *ink_plane_at (shares, x, y) =
            share_of (inks, pens->count, pen, ink_pens_look (ink_rgb_at (ink_plane_at (tones->taken, x, y))));
  ink_plane_blur (shares, 0.7f, job);
  return shares;
}

typedef struct
{
  const InkPlane *shares;
  InkVec          size, way;
  float           pitch, threshold;
} Hatching;

static gboolean
is_dark_enough (gconstpointer data, InkVec at)
{
  const Hatching *hatching = data;
  const InkVec    share    = { at.x / hatching->size.x, at.y / hatching->size.y };

  return ink_min (share.x, share.y) >= 0 && ink_max (share.x, share.y) <= 1 &&
         ink_plane_sample (hatching->shares,
                           (InkVec) { share.x * hatching->shares->width, share.y * hatching->shares->height },
                           0) > hatching->threshold;
}

static void
add_line (InkMarks *marks, guint index, gconstpointer data)
{
  Hatching     hatching = *(const Hatching *) data;
  const float  reach    = ink_vec_length (hatching.size) / 2;
  const InkVec middle =
      ink_vec_step (ink_vec_scale (hatching.size, 0.5f), ink_vec_right (hatching.way), index * hatching.pitch - reach);
  g_autoptr (InkMarks) line = ink_marks_new ();

  hatching.threshold = thresholds[g_bit_nth_lsf (index | 1u << (G_N_ELEMENTS (thresholds) - 1), -1)];
  ink_marks_add (
      line, (InkStroke) { 0 },
      (InkPoint[]) { { ink_vec_step (middle, hatching.way, -reach) }, { ink_vec_step (middle, hatching.way, reach) } },
      2);

  g_autoptr (InkMarks) pieces = ink_marks_cut (line, is_dark_enough, &hatching, CELL);

  for (guint i = 0; i < pieces->strokes->len; i++)
    {
      const InkStroke *piece = ink_marks_stroke (pieces, i);

      if (ink_points_length (ink_marks_points (pieces, piece), piece->count) >= SHORTEST)
        ink_marks_add (marks, *piece, ink_marks_points (pieces, piece), piece->count);
    }
}

InkMarks *
ink_tones_hatch (const InkTones *tones, const InkPens *pens, int pen, const InkJob *job)
{
  g_autoptr (InkPlane) shares = find_shares (tones, pens, pen, job);
  const Hatching hatching = { shares, tones->size, ink_vec_turn ((InkVec) { 1, 0 }, -(ANGLE + TURN * pen) * INK_DEGREE),
                              ink_max (pens->widths[pen], CELL / 3) };

  return ink_marks_build ((guint) (ink_vec_length (tones->size) / hatching.pitch) + 1, add_line, &hatching, job);
}
