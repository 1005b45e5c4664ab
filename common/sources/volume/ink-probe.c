#include "sources/volume/ink-probe.h"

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
