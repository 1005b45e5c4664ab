#include "sources/volume/ink-crowding.h"

#define COARSE 4

/* Twice by 1, 2, 1. Outside there is nothing. */
static void
blur_line (guint16 *values, gsize stride, int count)
{
  for (int pass = 0; pass < 2; pass++)
    for (int i = 0, before = 0; i < count; i++)
      {
        const int own = values[i * stride];

        values[i * stride] = (before + 2 * own + (i + 1 < count ? values[(i + 1) * stride] : 0)) / 4;
        before             = own;
      }
}

InkField *
ink_crowding_new (const InkSolid *solid, const InkJob *job)
{
  const int *fine     = solid->field->size;
  InkField  *crowding = g_new0 (InkField, 1);
  int       *size     = crowding->size;

  /* With two empty cells all around. */
  for (int axis = 0; axis < 3; axis++)
    size[axis] = fine[axis] / COARSE + 5;
  crowding->values = g_new0 (guint16, (gsize) size[0] * size[1] * size[2]);
  INK_PARALLEL_FOR (job, slab, size[2] - 4)
    {
      for (int z = COARSE * slab; z < MIN (COARSE * (slab + 1), fine[2]); z++)
        for (int y = 0; y < fine[1]; y++)
          {
            const guint64 *bits  = ink_solid_row (solid, y, z);
            guint16       *cells = (guint16 *) ink_field_row (crowding, y / COARSE + 2, slab + 2) + 2;

            for (int word = 0; word < solid->words; word++)
              for (guint64 rest = bits[word], cell = 16 * word; rest; rest >>= 4, cell++)
                cells[cell] += 1023 * "\0\1\1\2\1\2\2\3\1\2\2\3\2\3\3\4"[rest & 15];
          }
      for (int y = 0; y < size[1]; y++)
        blur_line ((guint16 *) ink_field_row (crowding, y, slab + 2), 1, size[0]);
      for (int x = 0; x < size[0]; x++)
        blur_line ((guint16 *) ink_field_row (crowding, 0, slab + 2) + x, size[0], size[1]);
    }
  INK_PARALLEL_FOR (job, i, size[0] * size[1])
    blur_line (crowding->values + i, (gsize) size[0] * size[1], size[2]);
  return crowding;
}

/* Before a flat wall, its own blur fills a known share. What is there beyond that hides the sky. */
float
ink_crowding_openness (const InkField *crowding, InkVec3 at, InkVec3 normal)
{
  static const float steps[][3] = {
    { 0.8f, 0.22f, 1.5f }, { 2.2f, 0.02f, 0.7f }, { 4.5f, 0, 0.5f }, { 8.5f, 0, 0.4f }
  };
  const double  shift = 2 - (COARSE - 1) / (2.0 * COARSE);
  const InkVec3 start = ink_vec3_step ((InkVec3) { shift, shift, shift }, at, 1.0 / COARSE);
  float         open  = 1;

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    open *= 1 - ink_saturate (steps[i][2] *
                              (ink_field_value (crowding, ink_vec3_step (start, normal, steps[i][0])) / INK_FIELD_ONE -
                               steps[i][1]));
  return open;
}
