#include "base/ink-plane.h"

#include "base/ink-memory.h"

InkPlane *
ink_plane_new (int width, int height, int channels)
{
  InkPlane *plane = g_atomic_rc_box_new (InkPlane);

  *plane = (InkPlane) { width, height, channels, ink_alloc_large ((gsize) width * height * channels, sizeof (float)) };
  return plane;
}

InkPlane *
ink_plane_copy (const InkPlane *plane)
{
  InkPlane *copy = g_atomic_rc_box_new (InkPlane);

  *copy      = *plane;
  copy->data = ink_copy_large (plane->data, ink_plane_pixels (plane) * plane->channels * sizeof (float));
  return copy;
}

InkPlane *
ink_plane_channel (const InkPlane *plane, int channel)
{
  if (plane->channels == 1)
    return ink_plane_ref (plane);

  InkPlane *values = ink_plane_new (plane->width, plane->height, 1);

  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    values->data[i] = plane->data[i * plane->channels + channel];
  return values;
}

InkPlane *
ink_plane_ref (const InkPlane *plane)
{
  return plane ? g_atomic_rc_box_acquire ((InkPlane *) plane) : NULL;
}

static void
clear (gpointer plane)
{
  g_free (((InkPlane *) plane)->data);
}

void
ink_plane_unref (InkPlane *plane)
{
  if (plane)
    g_atomic_rc_box_release_full (plane, clear);
}

InkPlane *
ink_plane_fit (const InkPlane *plane, InkRect place, int width, int height, const InkJob *job)
{
  if (place.x == 0 && place.y == 0 && place.width == width && place.height == height && plane->width == width &&
      plane->height == height)
    return ink_plane_ref (plane);

  InkPlane    *fitted = ink_plane_new (width, height, plane->channels);
  const double step_x = (double) plane->width / place.width, step_y = (double) plane->height / place.height;

  INK_PARALLEL_FOR (job, y, height)
    for (int x = 0; x < width; x++)
      {
        const float *from =
            ink_plane_clamped (plane, (int) ((x - place.x + 0.5) * step_x), (int) ((y - place.y + 0.5) * step_y));

        for (int c = 0; c < plane->channels; c++)
          ink_plane_at (fitted, x, y)[c] = from[c];
      }
  return fitted;
}

/* Lets each of @count rows of @lanes values take a share of the row before it, and then of the row after it. */
INK_HOT static void
smear (float *data, int count, gsize stride, int lanes, float share)
{
  for (int way = 1; way >= -1; way -= 2)
    for (int n = 1; n < count; n++)
      {
        float       *own  = data + (way > 0 ? n : count - 1 - n) * stride;
        const float *last = own - way * (gssize) stride;

        for (int k = 0; k < lanes; k++)
          own[k] = INK_FLUSHED (own[k] + share * (last[k] - own[k]));
      }
}

void
ink_smear (float *values, int count, float sigma)
{
  smear (values, count, 1, 1, ink_smear_share (sigma));
}

void
ink_plane_blur (InkPlane *plane, float sigma, const InkJob *job)
{
  enum
  {
    ROUNDS = 2,
    STRIP  = 128,
    BAND   = 16
  };
  const float share  = ink_smear_share (sigma / sqrtf (ROUNDS));
  const int   stride = plane->width * plane->channels;

  /* Rows are turned into columns, a band at a time, so that they too are smeared side by side. */
  INK_PARALLEL_FOR (job, band, (plane->height + BAND - 1) / BAND)
    {
      const int         rows   = MIN (BAND, plane->height - band * BAND);
      float            *first  = ink_plane_at (plane, 0, band * BAND);
      g_autofree float *turned = g_new0 (float, (gsize) stride *BAND);

      for (int i = 0; i < stride; i++)
        for (int row = 0; row < rows; row++)
          turned[i * BAND + row] = first[row * stride + i];
      for (int round = 0; round < ROUNDS; round++)
        smear (turned, plane->width, BAND * plane->channels, BAND * plane->channels, share);
      for (int row = 0; row < rows; row++)
        for (int i = 0; i < stride; i++)
          first[row * stride + i] = turned[i * BAND + row];
    }
  INK_PARALLEL_FOR (job, strip, (stride + STRIP - 1) / STRIP)
    for (int round = 0; round < ROUNDS; round++)
      smear (plane->data + strip * STRIP, plane->height, stride, MIN (STRIP, stride - strip * STRIP), share);
}

/* The steps of a chamfer transform. A shortest way may take its level steps last. */
#define STRAIGHT 0.96f
#define DIAGONAL 1.36f

INK_HOT static void
step_from_row (float *restrict row, const float *restrict last, int width)
{
  for (int x = 1; x + 1 < width; x++)
    row[x] = ink_min (row[x], ink_min (last[x] + STRAIGHT, ink_min (last[x - 1], last[x + 1]) + DIAGONAL));
  for (int x = 0; x < width; x += MAX (width - 1, 1))
    row[x] = ink_min (row[x], ink_min (last[x] + STRAIGHT, last[x ? x - 1 : width > 1] + DIAGONAL));
}

/* Several rows at once, since each step has to wait for the one before it. */
static void
step_along_rows (float *first, int width, int rows)
{
  for (int x = 1; x < width; x++)
    for (float *own = first + x; own < first + (gsize) rows * width; own += width)
      *own = ink_min (*own, own[-1] + STRAIGHT);
  for (int x = width - 2; x >= 0; x--)
    for (float *own = first + x; own < first + (gsize) rows * width; own += width)
      *own = ink_min (*own, own[1] + STRAIGHT);
}

void
ink_plane_distance (InkPlane *plane, const InkJob *job)
{
  enum
  {
    BAND = 4
  };

  for (int y = 0; y < plane->height; y++)
    {
      float *row = ink_plane_at (plane, 0, y);

      for (int x = 0; x < plane->width; x++)
        row[x] = row[x] > 0.5f ? 0 : 1e6f;
      if (y > 0)
        step_from_row (row, row - plane->width, plane->width);
    }
  for (int y = plane->height - 2; y >= 0; y--)
    step_from_row (ink_plane_at (plane, 0, y), ink_plane_at (plane, 0, y + 1), plane->width);
  INK_PARALLEL_FOR (job, band, (plane->height + BAND - 1) / BAND)
    step_along_rows (ink_plane_at (plane, 0, band * BAND), plane->width, MIN (BAND, plane->height - band * BAND));
}
