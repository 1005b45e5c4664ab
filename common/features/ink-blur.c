#include "features/ink-blur.h"

InkPlane *
ink_blur_unmix (const InkPlane *plane, const InkEdges *edges, const InkJob *job)
{
  InkPlane *clean = ink_plane_copy (plane);

  INK_PARALLEL_FOR (job, y, plane->height)
    for (int x = 0; x < plane->width; x++)
      {
        const InkVec out = ink_edges_way_out (edges, x, y);

        if (out.x != 0 || out.y != 0)
          memcpy (ink_plane_at (clean, x, y), ink_plane_clamped (plane, x + (int) out.x, y + (int) out.y),
                  plane->channels * sizeof (float));
      }
  return clean;
}

typedef struct
{
  float          *data;
  const InkEdges *edges;
  float           share, stiffness;
} Sweep;

#define BAND 4
#define STRIP 160

/* Draws pixel @i toward its neighbor @other, across @crack. */
static inline __attribute__ ((always_inline)) void
pull (const Sweep *sweep, int channels, gsize i, gsize other, InkCrack crack)
{
  float *restrict own        = sweep->data + channels * i;
  const float *restrict next = sweep->data + channels * other;
  const float share          = crack.kind ? 0 : sweep->share;

  if (channels == 4 && sweep->stiffness == 0)
    *(InkFour *) own = INK_FLUSHED (*(InkFour *) own + share * (*(const InkFour *) next - *(InkFour *) own));
  else if (channels == 4)
    {
      const InkFour step = *(const InkFour *) next - *(InkFour *) own, squares = step * step;

      *(InkFour *) own = INK_FLUSHED (
          *(InkFour *) own + share * ink_max (1 - sweep->stiffness * (squares[0] + squares[1] + squares[2]), 0) * step);
    }
  for (int c = 0; channels < 4 && c < channels; c++)
    own[c] = INK_FLUSHED (own[c] + share * (next[c] - own[c]));
}

/* There and back along a band of rows, or for @axis 1 a strip of columns. */
static inline __attribute__ ((always_inline)) void
sweep_part (Sweep sweep, int channels, int axis, int part)
{
  const int       width = sweep.edges->width, height = sweep.edges->height;
  const InkCrack *cracks = sweep.edges->cracks[axis];

  if (axis == 0)
    {
      const gsize first = (gsize) part * BAND * width, end = (gsize) MIN (height, (part + 1) * BAND) * width;

      for (int x = 1; x < width; x++)
        for (gsize i = first + x; i < end; i += width)
          pull (&sweep, channels, i, i - 1, cracks[i - 1]);
      for (int x = width - 2; x >= 0; x--)
        for (gsize i = first + x; i < end; i += width)
          pull (&sweep, channels, i, i + 1, cracks[i]);
      return;
    }

  const int first = part * STRIP, end = MIN (width, first + STRIP);

  for (int y = 1; y < height; y++)
    for (gsize i = (gsize) y * width + first; i < (gsize) y * width + end; i++)
      pull (&sweep, channels, i, i - width, cracks[i - width]);
  for (int y = height - 2; y >= 0; y--)
    for (gsize i = (gsize) y * width + first; i < (gsize) y * width + end; i++)
      pull (&sweep, channels, i, i + width, cracks[i]);
}

INK_HOT static void
sweep_any_part (Sweep sweep, int channels, int axis, int part)
{
  /* Each is compiled for its own case. */
  if (channels == 4 && sweep.stiffness == 0)
    sweep_part ((Sweep) { sweep.data, sweep.edges, sweep.share, 0 }, 4, axis, part);
  else if (channels == 4)
    sweep_part (sweep, 4, axis, part);
  else if (channels == 2)
    sweep_part (sweep, 2, axis, part);
  else
    sweep_part (sweep, 1, axis, part);
}

void
ink_blur_within (InkPlane *plane, const InkEdges *edges, float sigma, float contrast, const InkJob *job)
{
  /* The second, finer round evens out the streaks of the first. */
  for (int round = 0; round < 2; round++)
    {
      const Sweep sweep = { plane->data, edges, ink_smear_share (sigma * (round ? 0.45f : 0.9f)),
                            contrast > 0 ? 1 / (3 * ink_square (contrast)) : 0 };

      for (int axis = 0; axis < 2; axis++)
        INK_PARALLEL_FOR (job, part, axis ? (plane->width + STRIP - 1) / STRIP : (plane->height + BAND - 1) / BAND)
          sweep_any_part (sweep, plane->channels, axis, part);
    }
}
