/* After DeCarlo et al., "Suggestive Contours for Conveying Shape" (2003), and Judd et al., "Apparent Ridges for Line
 * Drawing" (2007). Both are measured on the page, and at two scales: the fine one places a line, and the coarse one
 * tells a haunch from a tuft of fur. */
#include "features/lines/ink-forms.h"

#include "features/ink-relief.h"

/* In units: the blurs of the normals, and that of what is found in them. */
#define FINE 1.4f
#define COARSE 7
#define COHERENCE 2

/* How much a ridge counts, and the coarse scale. */
#define RIDGE 0.22f
#define BREADTH 0.85f

/* The same for a trough in how far the surface faces the eye, for each unit of the blur. */
#define SUGGESTION 2.2f

/* The same in a shot, where such a trough slides over its surface. */
#define MOVING_SUGGESTION 0.6f

/* A soft step in depth has a foot and a shoulder, so many pixels away for each of its softness. */
#define RAMP 2.5f

/* The terraces of eight bits of depth bend too, so a form must be this much stronger there. */
#define TERRACES 2

/* Neighboring normals on a flat face differ by less. */
#define FLAT 2e-4f

/* Radians for each unit. */
#define STRONG 0.0145f
#define BUSY 0.04f

/* So many times as much, where tone models the form anyway. */
#define OVER_TONE 1.45f

/* How much a valley counts, and the fine scale. */
#define VALLEY 0.85f
#define SHARPNESS 0.85f

/* A trough counts fully where the surface faces the eye by less than this. */
#define TURNED_AWAY 0.55f

/* The shares of flat pixels around a bend between which it becomes the edge of a facet. */
#define ROUNDED 0.52f
#define FACETED 0.68f

/* For ink_crests_calm(). */
#define CALM 1.05f
#define CALM_REACH 22

/* The spare channel gets how far the surface faces the eye. */
static void
add_facing (const InkRelief *relief, const InkJob *job)
{
  INK_PARALLEL_FOR (job, row, relief->grid->height)
    for (int column = 0; column < relief->grid->width; column++)
      {
        float *normal = ink_plane_at (relief->normals, column, row);

        normal[3] = ink_vec3_dot (ink_vec3_at (normal), ink_vec3_unit (ink_relief_eye (relief, column, row)));
      }
}

/* For each cell. */
static InkVec
bend_at (const InkFour *own, int width, float suggestion)
{
  const InkFour dx = (own[1] - own[-1]) / 2, dy = (own[width] - own[-width]) / 2, xx = dx * dx, xy = dx * dy,
                yy = dy * dy;
  const float e = xx[0] + xx[1] + xx[2], f = xy[0] + xy[1] + xy[2], g = yy[0] + yy[1] + yy[2];

  if (e + g < 1e-8f)
    return (InkVec) { 0 };

  const InkVec axis = ink_crest_pack (e, f, g, 1);
  const float  rate = sqrtf (ink_crest_most (e, f, g));
  /* The page's y points down, and the normals' up. */
  const float bulge = dx[0] - dy[1] + axis.x * (dx[0] + dy[1]) + axis.y * (dy[0] - dx[1]);
  const float hxx = own[1][3] - 2 * own[0][3] + own[-1][3], hyy = own[width][3] - 2 * own[0][3] + own[-width][3],
              hxy = (own[width + 1][3] - own[width - 1][3] - own[1 - width][3] + own[-1 - width][3]) / 4;

  return ink_vec_add (ink_vec_scale (axis, rate * (bulge < 0 ? VALLEY : RIDGE)),
                      ink_crest_pack (hxx, hxy, hyy,
                                      suggestion * ink_max (ink_crest_most (hxx, hxy, hyy), 0) *
                                          ink_smoothstep (1, TURNED_AWAY, own[0][3])));
}

static void
add_bends (const InkLineSearch *search, const InkPlane *normals, float sigma, float share, InkPlane *field)
{
  const InkGrid *grid = search->grid;
  const float    cell = grid->step / search->unit;

  INK_PARALLEL_FOR (search->job, row, grid->height)
    for (int column = 0; column < grid->width; column++)
      if (ink_grid_is_inner (grid, column, row))
        {
          InkVec *sum = (InkVec *) ink_plane_at (field, column, row);

          *sum = ink_vec_step (*sum,
                               bend_at ((const InkFour *) ink_plane_at (normals, column, row), grid->width,
                                        (search->scene->shot ? MOVING_SUGGESTION : SUGGESTION) * sigma / cell),
                               share / cell);
        }
}

/* Between flat facets there is a crease, or by the user's crease angle nothing. */
static void
spare_facets (const InkLineSearch *search, InkPlane *field)
{
  const InkPlane      *normals = search->scene->normals;
  g_autoptr (InkPlane) flat    = ink_grid_plane (search->grid, 1);

  INK_PARALLEL_FOR (search->job, row, flat->height)
    for (int column = 0; column < flat->width; column++)
      {
        const InkVec at = ink_grid_place (search->grid, column, row);

        *ink_plane_at (flat, column, row) =
            ink_rgb_distance (ink_rgb_at (ink_plane_under (normals, at)),
                              ink_rgb_at (ink_plane_under (normals, (InkVec) { at.x + 1, at.y + 1 }))) < FLAT;
      }
  ink_plane_blur (flat, COARSE * search->unit / search->grid->step, search->job);
  INK_PARALLEL_FOR (search->job, row, flat->height)
    for (gsize i = (gsize) row * flat->width; i < (gsize) (row + 1) * flat->width; i++)
      ((InkVec *) field->data)[i] =
          ink_vec_scale (((InkVec *) field->data)[i], ink_smoothstep (FACETED, ROUNDED, flat->data[i]));
}

InkPlane *
ink_forms_measure (const InkLineSearch *search, const InkCamera *camera)
{
  InkRelief relief = { search->grid, .unit = FINE / 2 * search->unit };
  InkPlane *field  = ink_grid_plane (search->grid, 2);

  ink_relief_take_normals (&relief, search->scene, camera, search->job);

  g_autoptr (InkPlane) normals = relief.normals;

  add_facing (&relief, search->job);
  add_bends (search, normals, FINE, SHARPNESS, field);
  ink_grid_blur (search->grid, normals, COARSE * search->unit, search->job);
  add_bends (search, normals, COARSE, BREADTH, field);
  ink_grid_blur (search->grid, field, COHERENCE * search->unit, search->job);
  spare_facets (search, field);
  ink_crests_calm (search, field, CALM, CALM_REACH, BUSY);
  return field;
}

void
ink_forms_trace (const InkLineSearch *search, const InkPlane *field)
{
  ink_crests_trace (search, field,
                    &(InkCrestRule) { INK_EDGE_FORM,
                                      STRONG * (search->toned ? OVER_TONE : 1) *
                                          (search->scene->depth.coarse && ! search->scene->has_normals ? TERRACES : 1),
                                      .worth = 42, .clearance = 5 + RAMP * search->scene->depth.softness / search->unit,
                                      .weight = 0.6f, .heaviest = 1.4f, .smoothing = 7 });
}
