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
  InkPlane *copy = ink_plane_new (plane->width, plane->height, plane->channels);

  memcpy (copy->data, plane->data, ink_plane_pixels (plane) * plane->channels * sizeof (float));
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
static void
smear (float *data, int count, gsize stride, int lanes, float share)
{
  for (int i = 1; i < count; i++)
    for (int k = 0; k < lanes; k++)
      data[i * stride + k] += share * (data[(i - 1) * stride + k] - data[i * stride + k]);
  for (int i = count - 2; i >= 0; i--)
    for (int k = 0; k < lanes; k++)
      data[i * stride + k] += share * (data[(i + 1) * stride + k] - data[i * stride + k]);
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

/* One sweep of a chamfer transform, down the plane (@step 1) or up it (-1). */
static void
sweep_distance (InkPlane *plane, int step)
{
  const float straight = 0.96f, diagonal = 1.36f;
  const int   width = plane->width;

  for (int n = 0, y = step > 0 ? 0 : plane->height - 1; n < plane->height; n++, y += step)
    {
      float *row = ink_plane_at (plane, 0, y);

      if (n > 0)
        {
          const float *last = ink_plane_at (plane, 0, y - step);

          for (int x = 0; x < width; x++)
            row[x] = ink_min (row[x], last[x] + straight);
          for (int x = 1; x < width; x++)
            row[x] = ink_min (row[x], last[x - 1] + diagonal);
          for (int x = 0; x + 1 < width; x++)
            row[x] = ink_min (row[x], last[x + 1] + diagonal);
        }
      for (int k = 1, x = step > 0 ? 1 : width - 2; k < width; k++, x += step)
        row[x] = ink_min (row[x], row[x - step] + straight);
    }
}

void
ink_plane_distance (InkPlane *plane)
{
  for (gsize i = 0; i < ink_plane_pixels (plane); i++)
    plane->data[i] = plane->data[i] > 0.5f ? 0 : 1e6f;
  sweep_distance (plane, 1);
  sweep_distance (plane, -1);
}
