#include "sources/mesh/ink-contact.h"

/* The cells along the picture's shorter side. */
#define CELLS 240

/* How far a surface shades another; a model measures 2. It is never more than a share of the picture. */
#define REACH 0.16
#define MOST_REACH (0.12f * CELLS)

#define SAMPLES 14
#define GOLDEN_ANGLE 2.39996f

/* What rises less steeply from a surface is its own unevenness. */
#define LEAST_RISE 0.12
#define STRENGTH 2.1f

/* The samples are turned in each cell of a square this wide, which is then evened out. */
#define PATTERN 3

static InkContactCell *
cell_at (const InkContact *contact, int x, int y)
{
  return &contact->cells[CLAMP (y, 0, contact->height - 1) * contact->width + CLAMP (x, 0, contact->width - 1)];
}

static gboolean
is_seen (const InkContactCell *cell)
{
  return cell->normal[0] != 0 || cell->normal[1] != 0 || cell->normal[2] != 0;
}

static double
size_of_cell (const InkContact *contact, const InkEye *eye, InkVec3 point)
{
  return contact->step / ink_eye_scale (eye, -ink_eye_view (eye, point).z);
}

static float
measure (const InkContact *contact, const InkEye *eye, const InkVec *spiral, int x, int y)
{
  const InkContactCell *own   = cell_at (contact, x, y);
  const InkVec3         point = ink_vec3_at (own->point);
  const double          size = size_of_cell (contact, eye, point), cells = MIN (REACH / size, MOST_REACH);
  double                shade = 0;

  for (int k = 0; k < SAMPLES; k++)
    {
      const InkContactCell *other =
          cell_at (contact, x + ink_floor (0.5f + cells * spiral[k].x), y + ink_floor (0.5f + cells * spiral[k].y));
      const InkVec3 arm  = ink_vec3_sub (ink_vec3_at (other->point), point);
      const double  away = ink_vec3_length (arm) + 1e-12;

      if (is_seen (other))
        shade += MAX (ink_vec3_dot (arm, ink_vec3_at (own->normal)) / away - LEAST_RISE, 0) *
                 ink_smoothstep (2, 0.7f, away / (cells * size));
    }
  return ink_saturate (1 - STRENGTH * shade / SAMPLES);
}

/* Whether a cell lies on the same surface as a place: 0 to 1. */
static float
kinship (const InkContactCell *cell, InkVec3 point, InkVec3 normal, double size)
{
  const double off = ink_vec3_dot (ink_vec3_sub (ink_vec3_at (cell->point), point), normal) / size;

  return ink_saturate (ink_vec3_dot (ink_vec3_at (cell->normal), normal)) / (1 + off * off);
}

static float
even_out (const InkContact *contact, const InkEye *eye, const float *rough, int x, int y)
{
  const InkContactCell *own  = cell_at (contact, x, y);
  const double          size = size_of_cell (contact, eye, ink_vec3_at (own->point));
  float                 sum = 0, total = 0;

  for (int k = 0; k < PATTERN * PATTERN; k++)
    {
      const InkContactCell *other  = cell_at (contact, x + k % PATTERN - PATTERN / 2, y + k / PATTERN - PATTERN / 2);
      const float           weight = kinship (other, ink_vec3_at (own->point), ink_vec3_at (own->normal), size);

      sum += weight * rough[other - contact->cells];
      total += weight;
    }
  return sum / total;
}

InkContact
ink_contact_find (const InkSet *set, const InkJob *job)
{
  const InkEye *eye  = &set->buffer->eye;
  const int     step = MAX (1, MIN (eye->width, eye->height) / CELLS), width = eye->width / step,
            height          = eye->height / step;
  const InkContact  contact = { width, height, step, g_new0 (InkContactCell, (gsize) width * height) };
  g_autofree float *rough   = g_new0 (float, (gsize) width *height);
  InkVec            spirals[PATTERN * PATTERN][SAMPLES];

  for (int turn = 0; turn < PATTERN * PATTERN; turn++)
    for (int k = 0; k < SAMPLES; k++)
      spirals[turn][k] = ink_vec_turn ((InkVec) { (k + (turn * 4 % 9 + 1) / 9.0f) / SAMPLES, 0 },
                                       GOLDEN_ANGLE * k + 2 * G_PI * turn / 9);
  INK_PARALLEL_FOR (job, y, height)
    for (int x = 0; x < width; x++)
      {
        const InkSight sight = ink_sight_at (set, x * step + step / 2, y * step + step / 2);

        ink_vec3_put (cell_at (&contact, x, y)->point, sight.point);
        ink_vec3_put (cell_at (&contact, x, y)->normal,
                      ink_zbuffer_is_clear (set->buffer, sight.face) ? (InkVec3) { 0 } : sight.normal);
      }
  INK_PARALLEL_FOR (job, y, height)
    for (int x = 0; x < width; x++)
      if (is_seen (cell_at (&contact, x, y)))
        rough[y * width + x] = measure (&contact, eye, spirals[y % PATTERN * PATTERN + x % PATTERN], x, y);
  INK_PARALLEL_FOR (job, y, height)
    for (int x = 0; x < width; x++)
      if (is_seen (cell_at (&contact, x, y)))
        cell_at (&contact, x, y)->open = even_out (&contact, eye, rough, x, y);
  return contact;
}

float
ink_contact_openness (const InkContact *contact, const InkSet *set, const InkSight *sight, InkVec at)
{
  const InkVec from = { at.x / contact->step - 0.5f, at.y / contact->step - 0.5f };
  const int    left = ink_floor (from.x), top = ink_floor (from.y);
  const double size = contact->step / ink_eye_scale (&set->buffer->eye, sight->distance);
  float        sum = 1e-3f, total = 1e-3f;

  for (int y = top; y < top + 2; y++)
    for (int x = left; x < left + 2; x++)
      {
        const float weight = (1.01f - fabsf (from.x - x)) * (1.01f - fabsf (from.y - y)) *
                             kinship (cell_at (contact, x, y), sight->point, sight->normal, size);

        sum += weight * cell_at (contact, x, y)->open;
        total += weight;
      }
  return sum / total;
}
