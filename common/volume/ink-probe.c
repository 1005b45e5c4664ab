#include "volume/ink-probe.h"

#define LOG_SIGMA 1.4f
#define FIELD_SIGMA 0.8f

InkProbe
ink_probe_of (const InkField *field, const InkScan *scan, InkWindow window)
{
  const float low = ink_clamp (ink_window_share (scan->range, window.low), -100, 100) * INK_FIELD_ONE;

  return (InkProbe) {
    field, low, ink_max (ink_clamp (ink_window_share (scan->range, window.high), -100, 100) * INK_FIELD_ONE, low + 2)
  };
}

float
ink_field_value (const InkField *field, InkVec3 at)
{
  const float x = ink_clamp (at.x, 0, field->size[0] - 1.001f), y = ink_clamp (at.y, 0, field->size[1] - 1.001f),
              z = ink_clamp (at.z, 0, field->size[2] - 1.001f);
  float rows[4];

  for (int k = 0; k < 4; k++)
    {
      const guint16 *pair = ink_field_row (field, (int) y + k % 2, (int) z + k / 2) + (int) x;

      rows[k] = ink_mix (pair[0], pair[1], x - (int) x);
    }
  return ink_mix (ink_mix (rows[0], rows[1], y - (int) y), ink_mix (rows[2], rows[3], y - (int) y), z - (int) z);
}

/* That of the quadratic B-spline through the 27 voxels around. */
InkVec3
ink_field_gradient (const InkField *field, InkVec3 at)
{
  const float place[] = { at.x, at.y, at.z };
  float       weights[3][3], slopes[3][3], x = 0, y = 0, z = 0;
  int         first[3];

  for (int axis = 0; axis < 3; axis++)
    {
      const float along = ink_clamp (place[axis] - 0.5f, 0, field->size[axis] - 2.001f), t = along - (int) along;

      first[axis]      = (int) along;
      weights[axis][0] = 0.5f * ink_square (1 - t);
      weights[axis][1] = 0.5f + t * (1 - t);
      weights[axis][2] = 0.5f * t * t;
      slopes[axis][0]  = t - 1;
      slopes[axis][1]  = 1 - 2 * t;
      slopes[axis][2]  = t;
    }
  for (int k = 0; k < 3; k++)
    for (int j = 0; j < 3; j++)
      {
        const guint16 *row   = ink_field_row (field, first[1] + j, first[2] + k) + first[0];
        const float    value = row[0] * weights[0][0] + row[1] * weights[0][1] + row[2] * weights[0][2];

        x += (row[0] * slopes[0][0] + row[1] * slopes[0][1] + row[2] * slopes[0][2]) * weights[1][j] * weights[2][k];
        y += value * slopes[1][j] * weights[2][k];
        z += value * weights[1][j] * slopes[2][k];
      }
  return (InkVec3) { x, y, z };
}

/* Rows are padded to 8. A cut-off kernel does not add up to 0, and would make solid interiors read as edges; so the
 * mean of r^2 under this very kernel is taken off, and not 3 sigma^2. */
typedef float Kernel[7 * 7][8];

static gpointer
make_kernel (G_GNUC_UNUSED gpointer data)
{
  static Kernel kernel;
  const float   variance = LOG_SIGMA * LOG_SIGMA - FIELD_SIGMA * FIELD_SIGMA;
  float         sum = 0, moment = 0;

  for (int pass = 0; pass < 2; pass++)
    for (int i = 0; i < 7 * 7 * 7; i++)
      {
        const int   x = i % 7 - 3, y = i / 7 % 7 - 3, z = i / 49 - 3;
        const float square = x * x + y * y + z * z, gauss = expf (-square / (2 * variance));

        if (pass)
          kernel[i / 7][i % 7] = gauss / sum * (square - moment / sum) / (variance * variance);
        sum += pass ? 0 : gauss;
        moment += pass ? 0 : gauss * square;
      }
  return kernel;
}

INK_HOT static float
convolve (const InkProbe *probe, const Kernel *kernel, int left, int y, int z)
{
  const float scale = 1 / (probe->high - probe->low), low = probe->low;
  guint16     values[7 * 7][8];
  float       products[7 * 7 * 8], lanes[8] = { 0 };

  for (int k = 0; k < 7; k++)
    for (int j = 0; j < 7; j++)
      memcpy (values[7 * k + j],
              left + ink_field_row (probe->field, CLAMP (y + j - 3, 0, probe->field->size[1] - 1),
                                    CLAMP (z + k - 3, 0, probe->field->size[2] - 1)),
              sizeof values[0]);
  for (int i = 0; i < 7 * 7 * 8; i++)
    products[i] = ((const float *) kernel)[i] * ink_saturate ((((const guint16 *) values)[i] - low) * scale);
  for (int i = 0; i < 7 * 7; i++)
    for (int x = 0; x < 8; x++)
      lanes[x] += products[8 * i + x];
  return lanes[0] + lanes[1] + lanes[2] + lanes[3] + lanes[4] + lanes[5] + lanes[6];
}

float
ink_probe_edge (const InkProbe *probe, InkVec3 at)
{
  static GOnce once = G_ONCE_INIT;

  return ink_probe_windowed (probe, ink_field_value (probe->field, at)) *
         convolve (probe, g_once (&once, make_kernel, NULL),
                   CLAMP ((int) (at.x + 0.5) - 3, 0, probe->field->size[0] - 8), (int) (at.y + 0.5),
                   (int) (at.z + 0.5));
}
