#include "features/ink-blur.h"

typedef struct
{
  float shares[2]; /* Of its neighbor that a cell takes: without an edge between them, and with one. */
  float stiffness;
} Pull;

/* Rows that are swept side by side, and columns. */
#define BAND 6
#define STRIP 240

#define ALWAYS_INLINE static inline __attribute__ ((always_inline))

ALWAYS_INLINE InkFour
pulled (const Pull *pull, InkFour cell, InkFour neighbor, InkCrack crack)
{
  const InkFour step = neighbor - cell, squares = step * step;
  const float   share = pull->shares[crack.kind != 0],
              slack   = ink_max (1 - pull->stiffness * (squares[0] + squares[1] + squares[2]), 0);

  return INK_FLUSHED (cell + (pull->stiffness == 0 ? share : share * slack) * step);
}

/* Draws @count cells toward their neighbors in the @next row, across @cracks. */
ALWAYS_INLINE void
pull_row (const Pull *pull, int channels, int count, float *restrict own, const float *restrict next,
          const InkCrack *restrict cracks)
{
  const float open = pull->shares[0];

  for (int i = 0; channels < 4 && i < count; i++)
    for (int c = i * channels; c < (i + 1) * channels; c++)
      own[c] = INK_FLUSHED (own[c] + (cracks[i].kind ? 0 : open) * (next[c] - own[c]));
  for (int i = 0; channels == 4 && i < count; i++)
    ((InkFour *) own)[i] = pulled (pull, ((InkFour *) own)[i], ((const InkFour *) next)[i], cracks[i]);
}

/* Down a strip of columns, and up again. */
ALWAYS_INLINE void
sweep_strip (const Pull *pull, int channels, const InkPlane *plane, const InkEdges *edges, int left)
{
  const int       count  = MIN (STRIP, plane->width - left);
  const gsize     stride = plane->width, step = stride * channels;
  const InkCrack *cracks = edges->cracks[1] + left;
  float          *cells  = ink_plane_at (plane, left, 0);

  for (int y = 1; y < plane->height; y++)
    pull_row (pull, channels, count, cells + y * step, cells + (y - 1) * step, cracks + (y - 1) * stride);
  for (int y = plane->height - 2; y >= 0; y--)
    pull_row (pull, channels, count, cells + y * step, cells + (y + 1) * step, cracks + y * stride);
}

ALWAYS_INLINE InkFour
load_cell (const float *cell, int channels)
{
  return channels == 4 ? *(const InkFour *) cell : (InkFour) { cell[0], channels == 2 ? cell[1] : 0 };
}

/* Along so many @rows, there and back. Each cell must wait for the last, so several rows take turns. */
ALWAYS_INLINE void
sweep_rows (const Pull *pull, int channels, const InkPlane *plane, const InkEdges *edges, int top, int rows)
{
  const gssize    width  = plane->width;
  float          *cells  = ink_plane_at (plane, 0, top);
  const InkCrack *cracks = edges->cracks[0] + top * width;
  InkFour         last[BAND];

  for (int y = 0; y < rows; y++)
    last[y] = load_cell (cells + y * width * channels, channels);
  for (int way = 1; way >= -1; way -= 2)
    for (gssize x = way > 0 ? 1 : width - 2; x >= 0 && x < width; x += way)
#pragma GCC unroll 8
      for (int y = 0; y < rows; y++)
        {
          float *cell = cells + (y * width + x) * channels;

          last[y] = pulled (pull, load_cell (cell, channels), last[y], cracks[y * width + x - (way > 0)]);
          for (int c = 0; c < channels; c++)
            cell[c] = last[y][c];
        }
}

ALWAYS_INLINE void
sweep_part (Pull pull, int channels, const InkPlane *plane, const InkEdges *edges, int axis, int part)
{
  if (axis == 1)
    sweep_strip (&pull, channels, plane, edges, part * STRIP);
  else if ((part + 1) * BAND <= plane->height)
    sweep_rows (&pull, channels, plane, edges, part * BAND, BAND);
  else
    for (int y = part * BAND; y < plane->height; y++)
      sweep_rows (&pull, channels, plane, edges, y, 1);
}

INK_HOT static void
sweep_any_part (Pull pull, const InkPlane *plane, const InkEdges *edges, int axis, int part)
{
  const Pull limp = { { pull.shares[0] } };

  /* Each is compiled for its own case. */
  if (plane->channels == 4 && pull.stiffness != 0)
    sweep_part (pull, 4, plane, edges, axis, part);
  else if (plane->channels == 4)
    sweep_part (limp, 4, plane, edges, axis, part);
  else if (plane->channels == 2)
    sweep_part (limp, 2, plane, edges, axis, part);
  else
    sweep_part (limp, 1, plane, edges, axis, part);
}

void
ink_blur_within (InkPlane *plane, const InkEdges *edges, float sigma, float contrast, const InkJob *job)
{
  /* The second, finer round evens out the streaks of the first. */
  for (int round = 0; round < 2; round++)
    {
      const Pull pull = { { ink_smear_share (sigma * (round ? 0.45f : 0.9f)) },
                          contrast > 0 ? 1 / (3 * ink_square (contrast)) : 0 };

      for (int axis = 0; axis < 2; axis++)
        INK_PARALLEL_FOR (job, part, axis ? (plane->width + STRIP - 1) / STRIP : (plane->height + BAND - 1) / BAND)
          sweep_any_part (pull, plane, edges, axis, part);
    }
}
