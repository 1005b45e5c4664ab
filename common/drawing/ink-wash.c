#include "drawing/ink-wash.h"

#include "base/ink-noise.h"

/* The channels of the drift. */
enum
{
  COAT_X,
  COAT_Y,
  GLAZE_X,
  GLAZE_Y,
  WETNESS,
  BLOOM,
  LOAD,
  WARMTH,
  DRIFT_CHANNELS
};

/* Lengths, in units. */
#define DRIFT_CELL 5
#define RIM 2.6f

#define ASTRAY 1.7f
#define FRILL 9
#define BUMP 3.4f

/* The shade at which each glaze starts, and below which the paper is left. */
static const float glaze_starts[] = { 0.26f, 0.72f };
#define RESERVED (-0.3f)

/* The slopes of the shade between which a glaze's border goes from soft to hard. */
#define SOFT 0.002f
#define HARD 0.012f

/* How much more of the first coat a glaze adds, and how much of the shade's own color. */
#define DEEPENING 0.33f
#define SHADING 0.33f

/* How much the paint varies: with the brush's load, on small forms and on wide ones; from warm to cool; and with the
 * paper's bumps. */
#define CAREFUL_LOAD 0.4f
#define LOOSE_LOAD 0.5f
#define WARMING 0.09f
#define GRANULATION 0.1f

/* In a shot, a glaze's hard border would crawl over a surface that turns. So it is soft, and the grain, which moves
 * with the surface, shows more. */
#define MOVING_SOFTNESS 1.2f
#define MOVING_GRANULATION 0.28f

static float
drift_cell (float unit)
{
  return ink_max (DRIFT_CELL * unit, 2);
}

static InkPlane *
make_drift (const InkWash *wash, InkWashNoise noise, gconstpointer data, const InkJob *job)
{
  static const float cells[DRIFT_CHANNELS] = { 44, 44, 36, 36, 110, 85, 100, 130 };
  const float        cell                  = drift_cell (wash->unit);
  InkPlane          *drift =
      ink_plane_new ((int) (wash->pigment->width / cell) + 2, (int) (wash->pigment->height / cell) + 2, DRIFT_CHANNELS);

  INK_PARALLEL_FOR (job, y, drift->height)
    for (int c = 0; c < DRIFT_CHANNELS; c++)
      {
        const guint32 own  = ink_hash (wash->seed, c);
        const float   size = wash->unit * cells[c];

        for (int x = 0; x < drift->width; x++)
          ink_plane_at (drift, x, y)[c] =
              noise ? 0.85f * noise (data, own, (InkVec) { (x + 0.5f) * cell, (y + 0.5f) * cell }, 0.7f * size)
                    : ink_noise_clouds (own, x * cell / size, y * cell / size);
      }
  return drift;
}

/* The frill and the bumps. */
static InkPlane *
make_grain (const InkWash *wash, InkWashNoise noise, gconstpointer data, const InkJob *job)
{
  InkPlane *grain = ink_plane_new (wash->pigment->width, wash->pigment->height, 2);

  INK_PARALLEL_FOR (job, y, grain->height)
    for (int x = 0; x < grain->width; x++)
      for (int c = 0; c < 2; c++)
        ink_plane_at (grain, x, y)[c] =
            noise (data, ink_hash (wash->seed, DRIFT_CHANNELS + c), (InkVec) { x + 0.5f, y + 0.5f },
                   ink_max ((c ? BUMP : FRILL) * wash->unit, 2.5f));
  return grain;
}

InkWash *
ink_wash_new (const InkWash *plan, InkWashNoise noise, gconstpointer data, const InkJob *job)
{
  InkWash *wash = g_atomic_rc_box_new (InkWash);

  *wash = *plan;
  ink_plane_ref (wash->pigment);
  ink_plane_ref (wash->layout);
  wash->drift = make_drift (wash, noise, data, job);
  wash->grain = noise ? make_grain (wash, noise, data, job) : NULL;
  return wash;
}

static void
clear (gpointer data)
{
  InkWash *wash = data;

  ink_plane_unref (wash->pigment);
  ink_plane_unref (wash->layout);
  ink_plane_unref (wash->drift);
  ink_plane_unref (wash->grain);
}

void
ink_wash_unref (InkWash *wash)
{
  if (wash)
    g_atomic_rc_box_release_full (wash, clear);
}

/* What one row of a tile needs, gathered so that the arithmetic can run over whole rows. */
typedef struct
{
  float drift[DRIFT_CHANNELS][INK_TILE], pigment[4][INK_TILE], layout[INK_WASH_CHANNELS][INK_TILE];
  float ragged[INK_TILE], frill[INK_TILE];
  float softness; /* The least of any border. */
} Row;

/* Enlarged, a border between two colors would be a soft ramp. This steepens it again, along its own curve. */
static void
sharpen (const InkPlane *pigment, InkVec at, float steepness, float *values)
{
  InkRgb pale = { 0 }, deep = pale;
  for (int k = 0; k < 4; k++)
    {
      const InkRgb other = ink_rgb_at (
          ink_plane_under (pigment, (InkVec) { at.x + (k & 1 ? 1.2f : -1.2f), at.y + (k & 2 ? 1.2f : -1.2f) }));

      if (k == 0 || ink_rgb_luma (other) < ink_rgb_luma (pale))
        pale = other;
      if (k == 0 || ink_rgb_luma (other) > ink_rgb_luma (deep))
        deep = other;
    }

  const float along = ink_rgb_along (pale, deep, ink_rgb_at (values));
  const float push =
      (ink_saturate (0.5f + (along - 0.5f) * steepness) - along) * ink_smoothstep (0.3f, 0.5f, values[3]);

  values[0] += push * (deep.r - pale.r);
  values[1] += push * (deep.g - pale.g);
  values[2] += push * (deep.b - pale.b);
}

/* Where a row of places lies among a plane's pixels. */
typedef struct
{
  float x[INK_TILE], y[INK_TILE], u[INK_TILE], v[INK_TILE];
  int   first[INK_TILE], right[INK_TILE], down[INK_TILE]; /* A pixel, and the steps to those beside it. */
} Places;

/* What ink_plane_cell() does, for a whole row at once. */
static inline __attribute__ ((always_inline)) void
locate (Places *restrict places, int width, int height)
{
  for (int i = 0; i < INK_TILE; i++)
    {
      const float x = ink_clamp (places->x[i] - 0.5f, 0, width - 1), y = ink_clamp (places->y[i] - 0.5f, 0, height - 1);
      const int   column = (int) x, line = (int) y;

      places->u[i]     = x - column;
      places->v[i]     = y - line;
      places->first[i] = line * width + column;
      places->right[i] = column + 1 < width;
      places->down[i]  = line + 1 < height ? width : 0;
    }
}

/* Interpolates four channels, of pixels that lie @stride such fours apart. */
static inline __attribute__ ((always_inline)) void
sample (const Places *places, const float *data, gsize stride, float (*restrict values)[4])
{
  for (int i = 0; i < INK_TILE; i++)
    {
      const InkFour *above = (const InkFour *) data + stride * places->first[i],
                    *below = above + stride * places->down[i];
      const gsize   right  = stride * places->right[i];
      const InkFour top    = above[0] + (above[right] - above[0]) * places->u[i],
                    bottom = below[0] + (below[right] - below[0]) * places->u[i];

      *(InkFour *) values[i] = top + (bottom - top) * places->v[i];
    }
}

static inline __attribute__ ((always_inline)) void
transpose (float (*restrict values)[4], float (*restrict channels)[INK_TILE])
{
  for (int i = 0; i < INK_TILE; i++)
    for (int c = 0; c < 4; c++)
      channels[c][i] = values[i][c];
}

/* Each coat is displaced by a noise of its own, so that they do not quite register. */
INK_HOT static void
gather (Row *restrict row, const InkWash *wash, const InkTile *tile, int y, float *restrict bumps)
{
  const float unit = wash->unit, to_drift = 1 / drift_cell (unit);
  float       values[INK_TILE][4], glazes[INK_TILE][4];
  Places      places;

  for (int x = 0; x < INK_TILE; x++)
    {
      const InkVec at = ink_tile_position (tile, x, y), in_units = ink_vec_scale (at, 1 / unit);

      row->frill[x] = ink_noise (wash->seed, in_units.x / FRILL, in_units.y / FRILL);
      places.x[x]   = at.x * to_drift;
      places.y[x]   = at.y * to_drift;
    }
  for (int x = 0; wash->grain && x < INK_TILE; x++)
    {
      const InkCell cell = ink_plane_cell (wash->grain, ink_tile_position (tile, x, y));

      row->frill[x] = ink_cell_value (&cell, 0);
      bumps[x]      = ink_cell_value (&cell, 1);
    }
  for (int x = 0; x < INK_TILE; x++)
    row->ragged[x] = 0.55f * bumps[x] + row->frill[x];
  locate (&places, wash->drift->width, wash->drift->height);
  for (int c = 0; c < DRIFT_CHANNELS; c += 4)
    {
      sample (&places, wash->drift->data + c, DRIFT_CHANNELS / 4, values);
      transpose (values, row->drift + c);
    }
  for (int x = 0; x < INK_TILE; x++)
    {
      const InkVec at = ink_tile_position (tile, x, y);

      places.x[x] = at.x + (row->drift[COAT_X][x] + 0.2f * bumps[x]) * (ASTRAY * unit);
      places.y[x] = at.y + (row->drift[COAT_Y][x] + 0.25f * row->frill[x]) * (ASTRAY * unit);
    }
  locate (&places, wash->pigment->width, wash->pigment->height);
  sample (&places, wash->pigment->data, 1, values);
  for (int x = 0; tile->zoom > 1 && x < tile->rect.width; x++)
    if (values[x][3] >= 0.3f)
      sharpen (wash->pigment, (InkVec) { places.x[x], places.y[x] }, ink_min (tile->zoom, 4), values[x]);
  transpose (values, row->pigment);
  sample (&places, wash->layout->data, 1, values);
  for (int x = 0; x < INK_TILE; x++)
    {
      places.x[x] += row->drift[GLAZE_X][x] * (2.2f * unit);
      places.y[x] += row->drift[GLAZE_Y][x] * (2.2f * unit);
    }
  locate (&places, wash->layout->width, wash->layout->height);
  sample (&places, wash->layout->data, 1, glazes);
  transpose (glazes, row->layout);
  for (int x = 0; x < INK_TILE; x++)
    row->layout[INK_WASH_REACH][x] = values[x][INK_WASH_REACH];
}

/* 1 at a border and falling away inside it: pigment creeps outward as a wash dries. */
static inline float
rim (float inside)
{
  return 1 / ink_square (1 + ink_max (inside, 0) / (1.5f * RIM));
}

/* How much of a layer that starts at this @shade lies on a point. Its border is hard where the shade changes fast, as
 * at a cast shadow, and soft where a form turns slowly; in between, the paper's wetness decides. */
static inline float
layer_at (const Row *row, int x, float shade, float wetness, float pixel)
{
  const float slope  = row->layout[INK_WASH_SLOPE][x] + 2e-4f;
  const float soft   = ink_max (ink_smoothstep (HARD, SOFT, slope * ink_max (1 - 2 * wetness, 0.15f)), row->softness);
  const float inside = (row->layout[INK_WASH_SHADE][x] - shade) / slope + 1.3f * row->ragged[x];
  const float blur   = pixel + soft * soft * 0.16f / slope;

  return ink_smoothstep (-blur, blur, inside) * (1 + 0.45f * ink_max (1 - soft, 0) * rim (inside));
}

static inline float
count_glazes (const Row *row, int x, float pixel)
{
  return 0.6f * ink_square (ink_max (row->layout[INK_WASH_SHADE][x], 0)) +
         0.9f * layer_at (row, x, glaze_starts[0], row->drift[WETNESS][x], pixel) +
         0.75f * layer_at (row, x, glaze_starts[1], -row->drift[WETNESS][x], pixel);
}

/* Water that runs back into a drying wash pushes the pigment before it: a pale patch with a dark, frilled border. */
static inline float
bloom (const Row *row, int x, float pixel)
{
  const float inside = (row->drift[BLOOM][x] - 0.5f) * 90 + 2.6f * row->ragged[x];
  const float shows =
      ink_smoothstep (-0.25f, 0.3f, row->drift[WETNESS][x]) * ink_mix (0.35f, 1, row->layout[INK_WASH_OPEN][x]);
  const float within = ink_smoothstep (-pixel, pixel, inside);

  return 1 + shows * ink_mix (0.2f * rim (-0.7f * inside), -0.3f * rim (0.12f * inside), within);
}

/* exp (-density), near enough, in a form that vectorizes. */
static inline float
transmit (float density)
{
  const float d = ink_max (density, 0);

  return 1 / (1 + d * (1 + d * (0.5f + d * (1 / 6.0f + d / 16))));
}

INK_HOT static void
paint (const InkWash *wash, const InkPaper *paper, InkTile *tile)
{
  const float    pixel = 0.7f / (wash->unit * tile->zoom), gray = ink_rgb_luma (wash->shade);
  InkTileChannel bumps;
  Row            row         = { .softness = wash->grain ? MOVING_SOFTNESS : 0 };
  const float    granulation = wash->grain ? MOVING_GRANULATION : GRANULATION;

  ink_paper_bumps (paper, tile, bumps);
  for (int y = 0; y < tile->rect.height; y++)
    {
      gather (&row, wash, tile, y, bumps[y]);
#pragma omp simd
      for (int x = 0; x < INK_TILE; x++)
        {
          const float open    = row.layout[INK_WASH_OPEN][x];
          const float inside  = row.layout[INK_WASH_REACH][x] + ink_mix (0.7f, 2.6f, open) * row.ragged[x];
          const float glazes  = wash->shading * count_glazes (&row, x, pixel);
          const float settled = 1 - granulation * (1 + row.drift[WETNESS][x]) * bumps[y][x];
          const float load    = ink_smoothstep (-pixel, pixel, inside) * settled * bloom (&row, x, pixel) *
                             (1 + ink_mix (CAREFUL_LOAD, LOOSE_LOAD, open) * row.drift[LOAD][x]);
          const float coat = (1 + 0.6f * ink_max (rim (inside), row.pigment[3][x]) + DEEPENING * glazes) *
                             (0.68f + 0.32f * ink_smoothstep (-0.1f, 0.22f, row.layout[INK_WASH_SHADE][x])) *
                             ink_mix (0.22f, 1, layer_at (&row, x, RESERVED, -0.3f, pixel));
          const float warmth = WARMING * row.drift[WARMTH][x];

          /* A strong hue is shaded mostly with itself, or it would look bruised. */
          const float hue = ink_max (ink_max (row.pigment[0][x], row.pigment[1][x]), row.pigment[2][x]) -
                            ink_min (ink_min (row.pigment[0][x], row.pigment[1][x]), row.pigment[2][x]);
          const float cast = 1 / (1 + 14 * hue), shade = SHADING * glazes * (0.25f + 0.65f * cast);

          tile->r[y][x] =
              transmit (load * (row.pigment[0][x] * coat * (1 - warmth) + shade * ink_mix (gray, wash->shade.r, cast)));
          tile->g[y][x] = transmit (load * (row.pigment[1][x] * coat + shade * ink_mix (gray, wash->shade.g, cast)));
          tile->b[y][x] =
              transmit (load * (row.pigment[2][x] * coat * (1 + warmth) + shade * ink_mix (gray, wash->shade.b, cast)));
        }
    }
}

void
ink_wash_render (const InkWash *wash, const InkPaper *paper, InkTile *tile)
{
  paint (wash, paper, tile);
}
