#include "techniques/foliage/ink-primitive.h"

#include "base/ink-random.h"

enum
{
  HALF = INK_PRIMITIVE_POINTS / 2
};

/* An outline of a leaf: its length, the widths of its two halves, how its rib bends, and where it is widest. */
enum
{
  LENGTH,
  LEFT,
  RIGHT,
  BEND,
  BELLY,
  TRAITS
};

/* By the normal: from leaning toward the tip to away from it, and from left to right. The middle one is face-on. */
/* clang-format off */
static const float nine[3][3][TRAITS] = {
  { { 1.3f, 0.2f, 0.75f, 0.5f, 1.05f }, { 1.15f, 0.8f, 0.8f, 0.05f, 1.1f }, { 1.3f, 0.75f, 0.2f, -0.5f, 1.05f } },
  { { 1.6f, 0.15f, 0.7f, 0.4f, 0.8f }, { 1.6f, 0.78f, 0.78f, 0, 0.78f }, { 1.6f, 0.7f, 0.15f, -0.4f, 0.8f } },
  { { 1.35f, 0.3f, 0.75f, -0.3f, 0.65f }, { 1.2f, 0.85f, 0.85f, -0.05f, 0.6f }, { 1.35f, 0.75f, 0.3f, 0.3f, 0.65f } },
};
/* clang-format on */

int
ink_primitive_compare_ids (gconstpointer a, gconstpointer b)
{
  return (((const InkPrimitive *) a)->id > ((const InkPrimitive *) b)->id) -
         (((const InkPrimitive *) a)->id < ((const InkPrimitive *) b)->id);
}

float
ink_primitive_radius (InkPrimitiveKind kind)
{
  return (const float[]) { 1, 0.78f, 0.8f, 1.15f, 1.5f, 0.9f }[kind];
}

float
ink_primitive_spacing (InkPrimitiveKind kind)
{
  return (const float[]) { 1.2f, 1.25f, 1.45f, 1.05f, 1.2f, 1.25f }[kind] * ink_primitive_radius (kind);
}

static void
blend_leaf (const InkPrimitive *primitive, float fold, float traits[TRAITS])
{
  const float u      = 1 + ink_clamp (1.3f * fold * ink_vec_cross (primitive->way, primitive->lean), -1, 0.999f);
  const float v      = 1 - ink_clamp (1.3f * fold * ink_vec_dot (primitive->way, primitive->lean), -0.999f, 1);
  const int   column = (int) u, row = (int) v;

  for (int k = 0; k < TRAITS; k++)
    traits[k] = ink_mix (ink_mix (nine[row][column][k], nine[row][column + 1][k], u - column),
                         ink_mix (nine[row + 1][column][k], nine[row + 1][column + 1][k], u - column), v - row);
}

static InkVec
on_rib (const float traits[TRAITS], float t)
{
  return (InkVec) { traits[LENGTH] * (2 * t - 1), traits[BEND] * (4 * t * (1 - t) - 0.6f) };
}

static InkVec
on_leaf (const float traits[TRAITS], int point)
{
  const float t     = point <= HALF ? (float) point / HALF : (INK_PRIMITIVE_POINTS - point) / (HALF + 1.0f),
              swell = ink_max (sinf (INK_PI * powf (t, traits[BELLY])), 0);

  return ink_vec_add (on_rib (traits, t),
                      (InkVec) { 0, (point < HALF ? -traits[LEFT] : traits[RIGHT]) * swell * (1 - 0.25f * t * t) });
}

/* A fan of needles from one point. */
static InkVec
on_spray (guint32 id, int point)
{
  const int   needle = (point - 1) / 3, needles = (INK_PRIMITIVE_POINTS - 1) / 3;
  const float side = (needle + (point - 1) % 3 * 0.5f) / needles * 2 - 1, full = 2.9f - 1.1f * side * side;

  if (point == 0)
    return (InkVec) { -1.3f, 0 };
  return ink_vec_add (
      (InkVec) { -1.3f, 0 },
      ink_vec_turn (
          (InkVec) { full * ((point - 1) % 3 == 1 ? ink_random_range (id, 40 + needle, 0.8f, 1.15f) : 0.5f), 0 },
          0.8f * side));
}

/* A hand's circle is a little out of true. */
static InkVec
on_round (guint32 id, int point, float stretch)
{
  const float angle = 2 * INK_PI * point / INK_PRIMITIVE_POINTS;
  const float radius =
      1 + 0.07f * cosf (2 * angle + 7 * ink_random (id, 30)) + 0.05f * cosf (3 * angle + 7 * ink_random (id, 31));

  return (InkVec) { radius * stretch * cosf (angle), radius / stretch * sinf (angle) };
}

/* Five petals. */
static InkVec
on_blossom (int point)
{
  const float angle = 2 * INK_PI * point / INK_PRIMITIVE_POINTS;

  return ink_vec_turn ((InkVec) { 0.66f + 0.5f * sqrtf (fabsf (sinf (2.5f * angle))), 0 }, angle);
}

static InkVec
on_outline (const InkPrimitive *primitive, const float traits[TRAITS], int point)
{
  switch (primitive->backing ? INK_PRIMITIVE_DISC : primitive->kind)
    {
    case INK_PRIMITIVE_ELLIPSE:
      return on_round (primitive->id, point, G_SQRT2);
    case INK_PRIMITIVE_LEAF:
    case INK_PRIMITIVE_FROND:
      return on_leaf (traits, point);
    case INK_PRIMITIVE_NEEDLES:
      return on_spray (primitive->id, point);
    case INK_PRIMITIVE_BLOSSOM:
      return on_blossom (point);
    default:
      return on_round (primitive->id, point, 1);
    }
}

static InkVec
onto_page (const InkPrimitive *primitive, InkVec local)
{
  return ink_vec_step (ink_vec_step (primitive->at, primitive->way, primitive->radius * local.x),
                       ink_vec_right (primitive->way), primitive->radius * local.y);
}

InkShape
ink_primitive_shape (const InkPrimitive *primitive, const InkFoliageParams *params)
{
  InkShape shape;
  float    traits[TRAITS];

  blend_leaf (primitive, params->fold, traits);
  if (primitive->kind == INK_PRIMITIVE_FROND)
    memcpy (traits, (float[]) { 2, 0.6f, 0.6f, copysignf (0.5f, -primitive->way.x), 0.7f }, sizeof traits);
  for (int i = 0; i < INK_PRIMITIVE_POINTS; i++)
    shape.outline[i] = onto_page (primitive, on_outline (primitive, traits, i));
  for (int i = 0; i < 3; i++)
    shape.rib[i] = onto_page (primitive, on_rib (traits, 0.03f + 0.38f * i));
  return shape;
}
