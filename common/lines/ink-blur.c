#include "lines/ink-blur.h"

InkPlane *
ink_blur_unmix (const InkPlane *plane, const InkEdges *edges, const InkJob *job)
{
  InkPlane *clean = ink_plane_copy (plane);

  INK_PARALLEL_FOR (job, y, plane->height)
    for (int x = 0; x < plane->width; x++)
      {
        const gsize i  = (gsize) y * plane->width + x;
        const int   dx = (x > 0 && edges->cracks[0][i - 1].kind) - (edges->cracks[0][i].kind != 0);
        const int   dy = (y > 0 && edges->cracks[1][i - plane->width].kind) - (edges->cracks[1][i].kind != 0);

        if (dx || dy)
          memcpy (ink_plane_at (clean, x, y), ink_plane_clamped (plane, x + dx, y + dy),
                  plane->channels * sizeof (float));
      }
  return clean;
}

/* Draws @own toward @other, its neighbor across @crack. */
static inline void
pull (float *restrict own, const float *restrict other, InkCrack crack, float share, float stiffness)
{
  const float step2  = ink_square (other[0] - own[0]) + ink_square (other[1] - own[1]) + ink_square (other[2] - own[2]);
  const float amount = crack.kind ? 0 : share * ink_max (1 - stiffness * step2, 0);

  for (int c = 0; c < 4; c++)
    own[c] += amount * (other[c] - own[c]);
}

void
ink_blur_within (InkPlane *plane, const InkEdges *edges, float sigma, float contrast, const InkJob *job)
{
  enum
  {
    BAND  = 4,
    STRIP = 64
  };
  const int   width = plane->width, height = plane->height;
  const float stiffness = contrast > 0 ? 1 / (3 * ink_square (contrast)) : 0;
  float      *data      = plane->data;

  /* The second, finer round evens out the streaks of the first. */
  for (int round = 0; round < 2; round++)
    {
      const float share = ink_smear_share (sigma * (round ? 0.45f : 0.9f));

      INK_PARALLEL_FOR (job, band, (height + BAND - 1) / BAND)
        {
          const gsize first = (gsize) band * BAND * width, end = (gsize) MIN (height, (band + 1) * BAND) * width;

          for (int x = 1; x < width; x++)
            for (gsize i = first + x; i < end; i += width)
              pull (data + 4 * i, data + 4 * (i - 1), edges->cracks[0][i - 1], share, stiffness);
          for (int x = width - 2; x >= 0; x--)
            for (gsize i = first + x; i < end; i += width)
              pull (data + 4 * i, data + 4 * (i + 1), edges->cracks[0][i], share, stiffness);
        }
      INK_PARALLEL_FOR (job, strip, (width + STRIP - 1) / STRIP)
        {
          const int first = strip * STRIP, end = MIN (width, first + STRIP);

          for (int y = 1; y < height; y++)
            for (gsize i = (gsize) y * width + first; i < (gsize) y * width + end; i++)
              pull (data + 4 * i, data + 4 * (i - width), edges->cracks[1][i - width], share, stiffness);
          for (int y = height - 2; y >= 0; y--)
            for (gsize i = (gsize) y * width + first; i < (gsize) y * width + end; i++)
              pull (data + 4 * i, data + 4 * (i + width), edges->cracks[1][i], share, stiffness);
        }
    }
}
