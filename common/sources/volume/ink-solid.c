#include "sources/volume/ink-solid.h"

#include "base/ink-memory.h"
#include "base/ink-survey.h"

InkCuts
ink_cuts_of (const InkField *field)
{
  InkCuts cuts;

  for (int i = 0; i < INK_PLANES; i++)
    {
      const double sign = i % 2 ? 1 : -1;

      cuts.planes[i] = i < INK_SCAN_SIDES
                           ? (InkSection) { { sign * (i / 2 == 0), sign * (i / 2 == 1), sign * (i / 2 == 2) },
                                            i % 2 ? field->end[i / 2] + 0.45 : -0.55 }
                           : (InkSection) { { 0 }, 1 };
    }
  return cuts;
}

gboolean
ink_cuts_equal (const InkCuts *a, const InkCuts *b)
{
  for (int i = 0; i < INK_PLANES; i++)
    {
      const InkVec3 turn = ink_vec3_sub (a->planes[i].normal, b->planes[i].normal);

      if (a->planes[i].offset != b->planes[i].offset || ink_vec3_dot (turn, turn) > 0)
        return FALSE;
    }
  return TRUE;
}

/* Eight bytes of 0 or 1 become eight bits in one multiplication. */
INK_HOT static void
pack_row (guint64 *bits, const guint16 *values, int from, int to, guint16 level)
{
  for (int word = from / 64; word * 64 < to; word++)
    {
      guint8  flags[64] = { 0 };
      guint64 eights[8];

      for (int x = MAX (from - word * 64, 0); x < MIN (to - word * 64, 64); x++)
        flags[x] = values[word * 64 + x] >= level;
      memcpy (eights, flags, sizeof flags);
      for (int k = 0; k < 8; k++)
        bits[word] |= GUINT64_FROM_LE (eights[k]) * 0x0102040810204080u >> 56 << 8 * k;
    }
}

InkSolid *
ink_solid_new (const InkField *field, float level, const InkCuts *cuts, const InkJob *job)
{
  InkSolid *solid = g_new (InkSolid, 1);
  const int words = field->size[0] / 64 + 1;

  *solid = (InkSolid) { field, level, *cuts, words,
                        ink_alloc_large ((gsize) words * field->size[1] * field->size[2] + 1, sizeof (guint64)) };
  INK_PARALLEL_FOR (job, z, field->size[2])
    for (int y = 0; y < field->size[1]; y++)
      {
        double from = 0, to = field->size[0];

        for (const InkSection *plane = cuts->planes; plane < cuts->planes + INK_PLANES; plane++)
          {
            const double beyond = ink_section_beyond (plane, (InkVec3) { 0, y, z });

            if (plane->normal.x > 0)
              to = MIN (to, floor (-beyond / plane->normal.x) + 1);
            else if (plane->normal.x < 0)
              from = MAX (from, ceil (-beyond / plane->normal.x));
            else if (beyond > 0)
              to = 0;
          }
        if (from < to)
          pack_row ((guint64 *) ink_solid_row (solid, y, z), ink_field_row (field, y, z), (int) from, (int) to,
                    (guint16) ink_clamp (ceilf (level), 0, INK_FIELD_ONE));
      }
  return solid;
}

void
ink_solid_free (InkSolid *solid)
{
  g_free (solid->bits);
  g_free (solid);
}

GArray *
ink_solid_outline (const InkSolid *solid)
{
  GArray *points = ink_survey_new ();

  for (int z = 1; z < solid->field->size[2]; z += 2)
    for (int y = 1; y < solid->field->size[1]; y += 2)
      {
        const guint64 *row   = ink_solid_row (solid, y, z);
        int            first = G_MAXINT, last = -1;

        for (int word = 0; word < solid->words; word++)
          if (row[word])
            {
              first = MIN (first, 64 * word + __builtin_ctzll (row[word]));
              last  = 64 * word + 63 - __builtin_clzll (row[word]);
            }
        if (last >= 0)
          g_array_append_vals (points, ((float[]) { first - 1, y, z, last + 1, y, z }), 6);
      }
  return points;
}

/* A head stands on its shoulders and a tree on its pot: on the side of the scan that gives it the widest footing. */
int
ink_solid_guess_up (const InkSolid *solid)
{
  const InkField *field = solid->field;
  double          most  = 0;
  int             up    = INK_UP_Z;

  for (int side = INK_SCAN_SIDES - 1; side >= 0; side--)
    {
      const int axis = side / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
      int       at[3], count = 0, box[] = { G_MAXINT, G_MAXINT, 0, 0 };

      at[axis] = side % 2 ? (int) field->end[axis] : 1;
      for (at[v] = 1; at[v] <= (int) field->end[v]; at[v]++)
        for (at[u] = 1; at[u] <= (int) field->end[u]; at[u]++)
          if (ink_solid_holds (solid, at[0], at[1], at[2]))
            {
              memcpy (box,
                      (int[]) { MIN (box[0], at[u]), MIN (box[1], at[v]), MAX (box[2], at[u]), MAX (box[3], at[v]) },
                      sizeof box);
              count++;
            }

      const double footing = count > 0.02 * field->end[u] * field->end[v] ? MAX (box[2] - box[0], box[3] - box[1]) : 0;

      if (footing > 1.02 * most)
        {
          most = footing;
          up   = INK_UP_X + axis + 3 * (side % 2);
        }
    }
  return up;
}
