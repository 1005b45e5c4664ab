#include "sources/volume/ink-raw-guess.h"

#include "base/ink-random.h"

#define PROBES 3000
#define LONGEST 4200
#define MOST_GUESSES 6

/* Of the rows that are followed up, and of the slices for each. */
#define RIVALS 3

/* A file, read in one way. */
typedef struct
{
  const guint8 *bytes;
  gsize         count;
  InkVoxelType  type;
  int           size;
  gboolean      swap;

  /* Places where something happens, and how much the values there differ from those at other such places. */
  gsize  probes[PROBES];
  double values[PROBES], spread;
  int    n_probes;
} Reading;

static double
value_at (const Reading *reading, gsize index)
{
  guint8 own[8];

  for (int i = 0; i < reading->size; i++)
    own[i] = reading->bytes[index * reading->size + (reading->swap ? reading->size - 1 - i : i)];

  const double value = ink_voxel_value (reading->type, own);

  return isfinite (value) ? value : 0;
}

static gsize
random_index (guint32 key, gsize count)
{
  return ((guint64) ink_hash (key, 1) << 32 | ink_hash (key, 2)) % count;
}

/* Voxels end where the file does, unless the header's length is known. */
static Reading *
reading_new (GBytes *bytes, const InkLayout *layout)
{
  const int   size   = ink_voxel_size (layout->type);
  const gsize length = g_bytes_get_size (bytes),
              start  = layout->offset ? MIN ((gsize) layout->offset, length) : length % size;
  Reading *reading   = g_new (Reading, 1);

  *reading = (Reading) { (const guint8 *) g_bytes_get_data (bytes, NULL) + start, (length - start) / size, layout->type,
                         size, (layout->order == INK_ORDER_BIG) != (G_BYTE_ORDER == G_BIG_ENDIAN) };

  const int most = MIN (PROBES, length);

  /* Which places count is told from bytes, so that it favors no type. */
  for (guint32 key = 0; reading->count * size > 64 && key < 200u * most && reading->n_probes < most; key++)
    {
      const gsize index = random_index (key, reading->count * size - 48) / size;

      if (memcmp (reading->bytes + index * size, reading->bytes + index * size + 8, 32) != 0)
        {
          reading->probes[reading->n_probes]   = index + 20 / size;
          reading->values[reading->n_probes++] = value_at (reading, index + 20 / size);
        }
    }
  for (int i = 0; i < 4 * reading->n_probes; i++)
    reading->spread += fabs (reading->values[i / 4] - reading->values[(i / 4 + 1 + i % 4) % reading->n_probes]) /
                       (4 * reading->n_probes);
  return reading;
}

/* How much values differ from those @lag further on, as a share of the spread. */
static float
difference_at (const Reading *reading, gsize lag, int probes)
{
  double sum   = 0;
  int    count = 0;

  for (int i = 0; i < MIN (probes, reading->n_probes); i++)
    if (reading->probes[i] + lag < reading->count || reading->probes[i] >= lag)
      {
        const gsize other =
            reading->probes[i] + lag < reading->count ? reading->probes[i] + lag : reading->probes[i] - lag;

        sum += fabs (reading->values[i] - value_at (reading, other));
        count++;
      }
  return count && reading->spread > 0 && isfinite (reading->spread) ? ink_min (sum / count / reading->spread, 9) : 1;
}

/* Other data, read as floats, has sizes that no scanner measures. */
static float
share_of_sane_floats (const Reading *reading)
{
  int sane = 0, huge = 0;

  for (int i = 0; i < reading->n_probes; i++)
    {
      sane += reading->values[i] == 0 || fabs (reading->values[i]) > 1e-25;
      huge += fabs (reading->values[i]) > 1e12;
    }
  return huge ? 0 : (float) sane / MAX (reading->n_probes, 1);
}

/* Halves of numbers, read as whole ones, take turns in being smooth and rough. */
static float
limp_of (const Reading *reading)
{
  double steps[2] = { 1e-30, 1e-30 };

  for (int i = 0; i < reading->n_probes; i++)
    for (gsize k = reading->probes[i]; k < reading->probes[i] + 2; k++)
      steps[k % 2] += fabs (value_at (reading, k) - value_at (reading, k - 1));
  return fabs (steps[0] - steps[1]) / (steps[0] + steps[1]);
}

/* The high half of a float, or a whole one read as an integer, is as smooth as the float: so floats get a start. */
static float
roughness_of (GBytes *bytes, const InkLayout *layout)
{
  g_autofree Reading *reading   = reading_new (bytes, layout);
  const gboolean      is_float  = layout->type == INK_VOXEL_FLOAT32 || layout->type == INK_VOXEL_FLOAT64;
  const float         roughness = difference_at (reading, 1, PROBES) + (limp_of (reading) > 0.6f);

  return ! is_float ? roughness : share_of_sane_floats (reading) > 0.9f ? 0.75f * roughness : 9;
}

static gboolean
fits_length (const InkLayout *layout, gsize length)
{
  const double slice = (double) layout->size[0] * layout->size[1] * ink_voxel_size (layout->type);
  const double spare = (double) length - layout->offset - slice * layout->size[2];

  return spare >= 0 && spare < slice;
}

/* Small negative numbers, read without a sign, lie at the very top, with nothing below them. */
static InkLayout
with_sign (GBytes *bytes, InkLayout layout)
{
  g_autofree Reading *reading     = reading_new (bytes, &layout);
  gsize               quarters[4] = { 0 };

  if (layout.type != INK_VOXEL_UINT16 && layout.type != INK_VOXEL_UINT32)
    return layout;
  for (gsize i = 0; i < reading->count; i += (reading->count / 500000) | 1)
    {
      const double share = ldexp (value_at (reading, i) + 1, -8 * reading->size);

      /* The very highest is also what a mask is filled with. */
      quarters[share < 1 ? (int) (4 * share) : 0]++;
    }
  layout.type += quarters[3] > 50 * quarters[2];
  return layout;
}

InkLayout
ink_raw_guess_type (GBytes *bytes, const InkLayout *known)
{
  InkLayout best = *known, layout = *known;
  float     least = G_MAXFLOAT;

  for (int type = INK_VOXEL_UINT8; type < INK_N_VOXEL_TYPES; type++)
    for (int order = INK_ORDER_LITTLE; order <= INK_ORDER_BIG; order++)
      if ((known->type ? type == known->type : type <= INK_VOXEL_FLOAT64 && type != INK_VOXEL_INT8) &&
          (! known->order || order == known->order))
        {
          layout.type  = type;
          layout.order = order;

          const float roughness =
              roughness_of (bytes, &layout) +
              100 * (ink_layout_has_size (known) && ! fits_length (&layout, g_bytes_get_size (bytes)));

          /* Of readings that are about as good, the most common one is taken. */
          if (roughness < least - 0.06f * fmodf (least, 100))
            {
              least = roughness;
              best  = layout;
            }
        }
  if (known->type)
    return best;
  return least < 100 ? with_sign (bytes, best)
                     : ink_raw_guess_type (bytes, &(InkLayout) { .offset = known->offset, .order = known->order });
}

/* The counts of @stride, up to @most, at which the differences dip lowest. Zeros follow if there are too few. */
static void
find_dips (const Reading *reading, gsize stride, int most, int known, int dips[RIVALS], const InkJob *job)
{
  g_autofree float *differences = g_new0 (float, most + 2);
  float             costs[RIVALS];

  memset (dips, 0, RIVALS * sizeof (int));
  dips[0] = known;
  INK_PARALLEL_FOR (job, count, known ? 0 : most + 2)
    differences[count] = difference_at (reading, count * stride, PROBES / 3);

  /* Where a shape leans, the dip is one off; the count that divides the file is then the right one. */
  for (int count = 3; count <= most; count++)
    differences[count] *= reading->count % (count * stride) ? 1 : 0.85f;
  for (int count = 3; ! known && count <= most; count++)
    if (differences[count] < differences[count - 1] && differences[count] <= differences[count + 1])
      {
        int rank = RIVALS;

        for (; rank > 0 && (! dips[rank - 1] || differences[count] < costs[rank - 1]); rank--)
          if (rank < RIVALS && dips[rank - 1])
            {
              dips[rank]  = dips[rank - 1];
              costs[rank] = costs[rank - 1];
            }
        if (rank < RIVALS)
          {
            dips[rank]  = count;
            costs[rank] = differences[count];
          }
      }
}

static gsize
spare_bytes (const InkLayout *layout, GBytes *bytes)
{
  return g_bytes_get_size (bytes) -
         (gsize) layout->size[0] * layout->size[1] * layout->size[2] * ink_voxel_size (layout->type);
}

static int
cheaper_first (gconstpointer a, gconstpointer b)
{
  return (((const InkGuess *) a)->cost > ((const InkGuess *) b)->cost) -
         (((const InkGuess *) a)->cost < ((const InkGuess *) b)->cost);
}

GArray *
ink_raw_guess (GBytes *bytes, const InkLayout *known, const InkJob *job)
{
  GArray             *guesses = g_array_new (FALSE, FALSE, sizeof (InkGuess));
  InkLayout           layout  = ink_raw_guess_type (bytes, known);
  g_autofree Reading *reading = reading_new (bytes, &layout);
  int                 rows[RIVALS], slices[RIVALS];

  find_dips (reading, 1, MIN (LONGEST, reading->count / 6), known->size[0], rows, job);
  for (int i = 0; i < RIVALS && rows[i]; i++)
    {
      find_dips (reading, rows[i], MIN (LONGEST, reading->count / rows[i] / 2), known->size[1], slices, job);
      for (int k = 0; k < RIVALS && slices[k]; k++)
        {
          const gsize slice = (gsize) rows[i] * slices[k],
                      count = known->size[2] ? (gsize) known->size[2] : reading->count / slice;

          if (count < 2 || count > INK_MAX_VOLUME_SIDE || count * slice > reading->count)
            continue;
          memcpy (layout.size, (int[]) { rows[i], slices[k], count }, sizeof layout.size);
          layout.offset = known->offset ? known->offset : (int) MIN (spare_bytes (&layout, bytes), G_MAXINT);

          const float cost = (difference_at (reading, rows[i], PROBES) + difference_at (reading, slice, PROBES)) / 2;

          g_array_append_val (guesses, ((InkGuess) { layout, cost * (layout.offset != known->offset ? 1.3f : 1) }));
        }
    }
  g_array_sort (guesses, cheaper_first);
  return g_array_set_size (guesses, MIN (guesses->len, MOST_GUESSES));
}

/* Bytes that are left over may be a header, or all that is left of the last slice. */
gboolean
ink_raw_guess_is_clear (const GArray *guesses, GBytes *bytes, const InkLayout *known)
{
  const InkGuess *best = (const InkGuess *) guesses->data;

  return guesses->len > 0 && best->cost < 0.75f && (guesses->len == 1 || best->cost < 0.92f * best[1].cost) &&
         (known->offset ? fits_length (&best->layout, g_bytes_get_size (bytes))
                        : spare_bytes (&best->layout, bytes) == 0);
}
