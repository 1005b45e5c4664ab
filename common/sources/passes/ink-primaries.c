#include "sources/passes/ink-primaries.h"

#define D65 { 0.3127f, 0.329f }
#define ACES_WHITE { 0.32168f, 0.33767f }

/* A matrix that changes no value by more is not worth applying. */
#define NEGLIGIBLE 2e-3

static const InkPrimaries srgb = { { { 0.64f, 0.33f }, { 0.3f, 0.6f }, { 0.15f, 0.06f }, D65 } };

static const struct
{
  const char  *pattern;
  InkPrimaries primaries;
} spaces[] = {
  { "acescg|ap1", { { { 0.713f, 0.293f }, { 0.165f, 0.83f }, { 0.128f, 0.044f }, ACES_WHITE } } },
  { "aces.?2065|ap0", { { { 0.7347f, 0.2653f }, { 0, 1 }, { 0.0001f, -0.077f }, ACES_WHITE } } },
  { "(rec|bt)\\W?2020", { { { 0.708f, 0.292f }, { 0.17f, 0.797f }, { 0.131f, 0.046f }, D65 } } },
  { "p3", { { { 0.68f, 0.32f }, { 0.265f, 0.69f }, { 0.15f, 0.06f }, D65 } } },
};

/* From XYZ to the responses in which Bradford's method adapts the eye to a white. */
static const InkMatrix cones = {
  { { 0.8951, 0.2664, -0.1614 }, { -0.7502, 1.7135, 0.0367 }, { 0.0389, -0.0685, 1.0296 } }
};

InkPrimaries
ink_primaries_called (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (spaces); i++)
    if (g_regex_match_simple (spaces[i].pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0))
      return spaces[i].primaries;
  return srgb;
}

static InkVec3
xyz_of (const float xy[2])
{
  return (InkVec3) { xy[0], xy[1], 1 - xy[0] - xy[1] };
}

/* How much of each of the rows of @basis makes @sum, by Cramer's rule. */
static InkVec3
shares_of (const InkMatrix *basis, InkVec3 sum)
{
  const InkVec3  *row     = basis->row;
  const InkMatrix crosses = { { ink_vec3_cross (row[1], row[2]), ink_vec3_cross (row[2], row[0]),
                                ink_vec3_cross (row[0], row[1]) } };

  return ink_vec3_scale (ink_matrix_apply (&crosses, sum), 1 / ink_matrix_determinant (basis));
}

/* In its rows, the responses to full red, green and blue, each over the response to white. A file that holds XYZ has no
 * white of its own. */
static InkMatrix
adapted_primaries (const InkPrimaries *primaries)
{
  InkMatrix     rows   = { { xyz_of (primaries->xy[0]), xyz_of (primaries->xy[1]), xyz_of (primaries->xy[2]) } };
  const float  *seen   = primaries->xy[0][1] == 0 ? srgb.xy[3] : primaries->xy[3];
  const InkVec3 shares = shares_of (&rows, ink_vec3_scale (xyz_of (primaries->xy[3]), 1 / primaries->xy[3][1]));
  const InkVec3 white  = ink_matrix_apply (&cones, ink_vec3_scale (xyz_of (seen), 1 / seen[1]));

  for (int i = 0; i < 3; i++)
    {
      const InkVec3 own =
          ink_matrix_apply (&cones, ink_vec3_scale (rows.row[i], (double[]) { shares.x, shares.y, shares.z }[i]));

      rows.row[i] = (InkVec3) { own.x / white.x, own.y / white.y, own.z / white.z };
    }
  return rows;
}

InkPlane *
ink_primaries_convert (const InkPrimaries *primaries, const InkPlane *light, const InkJob *job)
{
  const InkMatrix from = adapted_primaries (primaries), to = adapted_primaries (&srgb);
  InkMatrix       mixes;
  double          change = 0;

  for (int i = 0; i < 3; i++)
    {
      mixes.row[i] = shares_of (&to, from.row[i]);
      change += ink_vec3_length (ink_vec3_sub (mixes.row[i], (InkVec3) { i == 0, i == 1, i == 2 }));
    }
  if (light->channels < 3 || ! isfinite (change) || change < NEGLIGIBLE)
    return NULL;

  InkPlane *converted = ink_plane_new (light->width, light->height, 4);

  INK_PARALLEL_FOR (job, y, light->height)
    for (int x = 0; x < light->width; x++)
      {
        const float *in = ink_plane_at (light, x, y);

        ink_vec3_put (ink_plane_at (converted, x, y), ink_matrix_undo (&mixes, ink_vec3_at (in)));
        ink_plane_at (converted, x, y)[3] = light->channels == 4 ? in[3] : 1;
      }
  return converted;
}
