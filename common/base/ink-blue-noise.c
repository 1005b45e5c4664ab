/* Mitchell's best candidate (1991), with a map of the distance to the nearest point. */
#include "base/ink-blue-noise.h"

#include "base/ink-random.h"

#define SIDE (CELL * INK_BLUE_CELLS)
#define CELL 8
#define CANDIDATES 40

INK_HOT static void
mark (int *squares, int x, int y, int reach)
{
  for (int down = -reach; down <= reach; down++)
    for (int shift = -SIDE; shift <= SIDE; shift += SIDE)
      {
        int *row = squares + ((y + down) & (SIDE - 1)) * SIDE;

        for (int column = MAX (x + shift - reach, 0); column < MIN (x + shift + reach + 1, SIDE); column++)
          row[column] = MIN (row[column], (column - x - shift) * (column - x - shift) + down * down);
      }
}

static gpointer
make (G_GNUC_UNUSED gpointer data)
{
  static InkBlueNoise noise;
  g_autofree int     *squares = g_new (int, SIDE *SIDE);
  g_autofree int     *places  = g_new (int, INK_BLUE_POINTS);
  int                *starts = &noise.starts[0][0], end = 0;

  memset (squares, 0x7f, SIDE * SIDE * sizeof (int));
  for (int i = 0; i < INK_BLUE_POINTS; i++)
    {
      int best = ink_hash (i, 0) % (SIDE * SIDE);

      for (int k = 1; k < CANDIDATES; k++)
        {
          const int place = ink_hash (i, k) % (SIDE * SIDE);

          best = squares[place] > squares[best] ? place : best;
        }
      places[i] = best;
      mark (squares, best % SIDE, best / SIDE, (int) ink_min (1.1f * SIDE / sqrtf (i + 1), SIDE / 2.0f));
      starts[best / SIDE / CELL * INK_BLUE_CELLS + best % SIDE / CELL]++;
    }

  /* Each cell is filled from its end. */
  for (int cell = 0; cell < INK_BLUE_CELLS * INK_BLUE_CELLS; cell++)
    {
      starts[cell]                    = end + starts[cell];
      noise.points[starts[cell]].rank = INFINITY;
      end                             = starts[cell] + 1;
    }
  for (int i = INK_BLUE_POINTS - 1; i >= 0; i--)
    {
      const int x = places[i] % SIDE, y = places[i] / SIDE;

      noise.points[--noise.starts[y / CELL][x / CELL]] =
          (InkBluePoint) { { (x % CELL + ink_random_range (i, CANDIDATES, 0.1f, 0.9f)) / CELL,
                             (y % CELL + ink_random_range (i, CANDIDATES + 1, 0.1f, 0.9f)) / CELL },
                           (i + 0.5f) / INK_BLUE_POINTS };
    }
  return &noise;
}

const InkBlueNoise *
ink_blue_noise (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, make, NULL);
}
