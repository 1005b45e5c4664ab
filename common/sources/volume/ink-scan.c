/* Thresholds are Otsu's (1979), for two classes and for three; in CT they are known from Hounsfield's scale. */
#include "sources/volume/ink-scan.h"

#include "base/ink-random.h"
#include "base/ink-survey.h"

#define RUNS 6000
#define RUN 48

/* A power of two, so that shares of it are exact. */
#define LARGEST_LABEL 8388608
#define MOST_LABELS 1500

/* Of a label's voxels, more than the first share have it beside them too; and that holds for the second share of all.
 */
#define KEPT 0.55
#define SOLID 0.6

/* Voxels that are repeated more often than this are regions. So are those of a map with few labels, whose thinnest
 * place may be a few voxels thick. */
#define MOST_REPEATS 8
#define FEW_LABELS 12

static GArray *
survey_of (const InkVolume *volume, InkWindow range)
{
  const gsize total = ink_volume_voxels (volume) * volume->frames, run = MIN (total, RUN),
              runs = MIN (RUNS, total / run), room = total / runs;
  GArray *survey = g_array_set_size (ink_survey_new (), runs * run);

  for (gsize i = 0; i < runs; i++)
    ink_volume_shares (volume, i * room + ink_hash (i, 0) % (room - run + 1), run, range.low, range.high,
                       (float *) survey->data + i * run);
  return survey;
}

/* A hot voxel, or the -1e30 that stands for "no data", must not squeeze all others into one bin. */
static InkWindow
range_of (const InkVolume *volume, InkStatistics statistics)
{
  const InkWindow    whole  = { statistics.least, statistics.most };
  g_autoptr (GArray) survey = survey_of (volume, whole);
  const float        low = ink_survey_quantile (survey, 0.0002f, 0), high = ink_survey_quantile (survey, 0.9998f, 1);

  return high > low ? (InkWindow) { ink_window_value (whole, MAX (low - (high - low) / 4, 0)),
                                    ink_window_value (whole, MIN (high + (high - low) / 4, 1)) }
                    : whole;
}

/* Running sums over the bins: of voxels, and of their bins' middles. */
typedef struct
{
  double count[INK_BINS + 1], moment[INK_BINS + 1];
} Sums;

static double
count_in (const Sums *sums, int from, int to)
{
  return sums->count[CLAMP (to, 0, INK_BINS)] - sums->count[CLAMP (from, 0, INK_BINS)];
}

static double
mean_in (const Sums *sums, int from, int to)
{
  return count_in (sums, from, to) > 0 ? (sums->moment[to] - sums->moment[from]) / count_in (sums, from, to)
                                       : (from + to) / 2.0;
}

static double
merit_of (const Sums *sums, int from, int to)
{
  return count_in (sums, from, to) * mean_in (sums, from, to) * mean_in (sums, from, to);
}

/* Voxels for each bin, around one. */
static double
height_at (const Sums *sums, int bin, int reach)
{
  return count_in (sums, bin - reach, bin + reach) / (2 * reach);
}

/* The best cuts into three classes, or with @single into two. Each then moves to the middle of its classes' means,
 * which matters where it lies among empty bins. */
static void
cut (const Sums *sums, gboolean single, int cuts[2])
{
  double best = -1;

  for (int first = 1; first < INK_BINS; first++)
    for (int second = single ? INK_BINS : first + 1; second <= INK_BINS; second++)
      {
        const double merit =
            merit_of (sums, 0, first) + merit_of (sums, first, second) + merit_of (sums, second, INK_BINS);

        if (merit > best)
          {
            best    = merit;
            cuts[0] = (int) ((mean_in (sums, 0, first) + mean_in (sums, first, second)) / 2 + 0.5);
            cuts[1] = (int) ((mean_in (sums, first, second) + mean_in (sums, second, INK_BINS)) / 2 + 0.5);
          }
      }
}

static InkWindow
window_at (const InkScan *scan, double bin, double reach)
{
  return (InkWindow) { ink_window_value (scan->range, (bin - reach) / INK_BINS),
                       ink_window_value (scan->range, (bin + reach) / INK_BINS) };
}

static int
bin_of (const InkScan *scan, double value)
{
  return (int) ink_clamp (ink_window_share (scan->range, value) * INK_BINS, 0, INK_BINS);
}

static gboolean
is_hounsfield (const InkScan *scan, const Sums *sums)
{
  return scan->range.low <= -800 && scan->range.low > -40000 && scan->range.high > 60 && scan->range.high < 40000 &&
         count_in (sums, bin_of (scan, -1100), bin_of (scan, -750)) +
                 count_in (sums, bin_of (scan, -200), bin_of (scan, 200) + 1) >
             0.5 * count_in (sums, bin_of (scan, -1100), INK_BINS);
}

/* For each value of a label map, how often it is met in a row, and how often followed by itself: at once, and beyond
 * its repeats. */
typedef struct
{
  guint met, kept, kept_beyond;
} Run;

/* How often each voxel stands in its row, if the scan was enlarged without interpolation; otherwise 1. */
static guint
count_repeats (const float *values, guint count)
{
  guint shortest = G_MAXUINT;

  for (guint i = 1, change = 0; i < count; i++)
    if (i % RUN == 0)
      change = 0;
    else if (values[i] != values[i - 1])
      {
        shortest = change ? MIN (shortest, i - change) : shortest;
        change   = i;
      }
  return shortest <= MOST_REPEATS ? shortest : 1;
}

/* A label map has whole numbers from 0 up, and nearly each of them fills a region. In a scan, even in one without
 * noise, most values occur only on the way from one tissue to another. */
static gboolean
is_label_map (const InkVolume *volume, InkStatistics statistics)
{
  if (statistics.least != 0 || statistics.most > LARGEST_LABEL)
    return FALSE;

  g_autoptr (GArray)     survey = survey_of (volume, (InkWindow) { 0, LARGEST_LABEL });
  g_autoptr (GHashTable) runs   = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  const float           *values = (const float *) survey->data;
  const guint            step   = count_repeats (values, survey->len);
  guint                  solid  = 0;
  GHashTableIter         each;
  Run                   *run;

  for (guint i = 0; i + step < survey->len && g_hash_table_size (runs) <= MOST_LABELS; i++)
    {
      const float value = values[i] * LARGEST_LABEL;

      if (value != floorf (value))
        return FALSE;
      if (value == 0)
        continue;
      run = g_hash_table_lookup (runs, GUINT_TO_POINTER ((guint) value));
      if (! run)
        g_hash_table_insert (runs, GUINT_TO_POINTER ((guint) value), run = g_new0 (Run, 1));
      run->met++;
      run->kept += values[i + 1] == values[i];
      run->kept_beyond += values[i + step] == values[i];
    }
  for (g_hash_table_iter_init (&each, runs); g_hash_table_iter_next (&each, NULL, (gpointer *) &run);)
    solid += (g_hash_table_size (runs) > FEW_LABELS ? run->kept_beyond : run->kept) > KEPT * run->met;
  return g_hash_table_size (runs) > 1 && g_hash_table_size (runs) <= MOST_LABELS &&
         solid > SOLID * g_hash_table_size (runs);
}

/* A mask has a few whole numbers, of which the least is the background. */
static gboolean
has_few_levels (const InkScan *scan)
{
  return fabs (scan->volume->slope) == 1 && ink_voxel_size (scan->volume->type) <= 2 &&
         scan->range.high - scan->range.low < 64;
}

static void
choose_windows (InkScan *scan)
{
  Sums  sums   = { { 0 } };
  int   two[2] = { 0 }, three[2] = { 0 };
  float peak = 0;

  for (int bin = 0; bin < INK_BINS; bin++)
    {
      sums.count[bin + 1]  = sums.count[bin] + scan->histogram[bin];
      sums.moment[bin + 1] = sums.moment[bin] + scan->histogram[bin] * (bin + 0.5);
    }
  cut (&sums, TRUE, two);
  cut (&sums, FALSE, three);
  for (int bin = 0; bin < three[0]; bin++)
    peak = ink_max (peak, height_at (&sums, bin, 3));

  /* A third class may be no more than half of the air's noise, or the voxels on the border of one tissue. */
  const int      middle = (three[0] + three[1]) / 2, reach = MAX ((three[1] - three[0]) / 4, 1);
  const gboolean in_noise = height_at (&sums, three[0], 3) > 0.35 * peak;
  const gboolean is_border =
      height_at (&sums, middle, reach) < 0.3 * height_at (&sums, (int) mean_in (&sums, three[1], INK_BINS), reach) &&
      count_in (&sums, three[0], three[1]) < 0.4 * count_in (&sums, three[1], INK_BINS);
  const int outer = in_noise || is_border ? two[0] : three[0], dense = in_noise || is_border ? two[0] : three[1];

  scan->outer = window_at (scan, outer, 0.5 * MAX (outer - mean_in (&sums, 0, outer), 1));
  scan->dense =
      dense == outer ? scan->outer : window_at (scan, dense, 0.5 * MAX (dense - mean_in (&sums, outer, dense), 1));
  if (scan->is_labeled)
    scan->outer = (InkWindow) { 0.1, 0.9 };
  else if (has_few_levels (scan))

    scan->outer = window_at (scan, 0.5 * two[0], 0.4 * two[0]);
  else if (is_hounsfield (scan, &sums))
    {
      scan->outer = (InkWindow) { -650, -150 };
      scan->dense = scan->range.high > 500 ? (InkWindow) { 130, 370 } : scan->outer;
    }
}

InkScan *
ink_scan_new (InkVolume *volume, const char *name, const InkJob *job, GError **error)
{
  const InkStatistics statistics = ink_volume_measure (volume, job);
  g_autoptr (InkScan) scan       = g_new0 (InkScan, 1);

  scan->volume = volume;
  if (! (statistics.most > statistics.least))
    {
      ink_fail (error, INK_ERROR_EMPTY,
                _ ("Every voxel of “%s” is %g, so there is nothing to draw. Check that it is the right file."), name,
                statistics.most);
      return NULL;
    }
  scan->is_labeled = is_label_map (volume, statistics);
  scan->range      = range_of (volume, statistics);

  g_autoptr (GArray) survey = survey_of (volume, scan->range);

  for (guint i = 0; i < survey->len; i++)
    scan->histogram[MIN ((int) (g_array_index (survey, float, i) * INK_BINS), INK_BINS - 1)]++;
  choose_windows (scan);
  return g_steal_pointer (&scan);
}

void
ink_scan_free (InkScan *scan)
{
  ink_volume_free (scan->volume);
  g_free (scan);
}
