/* Small value types and the arithmetic on them. */
#pragma once

#include <glib.h>
#include <math.h>

/* For a hot loop's function: a second copy uses wider vector instructions where the processor has them. The tests
 * compare its results to those of a build with INK_PLAIN. */
#if defined(__x86_64__) && defined(__GLIBC__) && ! defined(INK_PLAIN)
#define INK_HOT __attribute__ ((target_clones ("avx2", "default")))
#else
#define INK_HOT
#endif

/* Four floats, such as a pixel's channels, as one value. It may lie wherever a float may. */
typedef float InkFour __attribute__ ((vector_size (16), aligned (4), may_alias));

/* Rounds what is all but zero to zero. A blur's tail would otherwise fade into subnormal numbers, which are slow. */
#define INK_FLUSHED(value) ((value) + 1e-9f - 1e-9f)

#define INK_PI 3.14159265f
#define INK_DEGREE (INK_PI / 180)

typedef struct
{
  float x, y;
} InkVec;

typedef struct
{
  int x, y, width, height;
} InkRect;

/* An sRGB color, 0..1, not linear. */
typedef struct
{
  float r, g, b;
} InkRgb;

/* Unlike fminf() and fmaxf(), these compile to one instruction. With a NaN for @a they give @b. */
static inline float
ink_min (float a, float b)
{
  return a < b ? a : b;
}

static inline float
ink_max (float a, float b)
{
  return a > b ? a : b;
}

/* NaN becomes @low. */
static inline float
ink_clamp (float x, float low, float high)
{
  return ink_min (ink_max (x, low), high);
}

static inline float
ink_saturate (float x)
{
  return ink_clamp (x, 0, 1);
}

static inline float
ink_mix (float a, float b, float t)
{
  return a + (b - a) * t;
}

static inline float
ink_square (float x)
{
  return x * x;
}

/* The logarithm of a positive, normal number, to six digits, in a form that needs no call. */
static inline float
ink_log (float x)
{
  union
  {
    float  value;
    gint32 bits;
  } part             = { x };
  const int exponent = (part.bits - 0x3f3504f3) >> 23;

  part.bits -= exponent * (1 << 23);

  const float s = (part.value - 1) / (part.value + 1), s2 = s * s;

  return exponent * 0.69314718f + s * (2 + s2 * (2 / 3.0f + s2 * (2 / 5.0f + s2 * (2 / 7.0f))));
}

/* Rises smoothly from 0 at @from to 1 at @to, which may be the smaller of the two. */
static inline float
ink_smoothstep (float from, float to, float x)
{
  const float t = ink_saturate ((x - from) / (to - from));

  return t * t * (3 - 2 * t);
}

static inline int
ink_floor (float x)
{
  const int whole = (int) x;

  return whole - (x < (float) whole);
}

static inline guint8
ink_to_byte (float x)
{
  return (guint8) (int) (ink_saturate (x) * 255 + 0.5f);
}

static inline InkVec
ink_vec_add (InkVec a, InkVec b)
{
  return (InkVec) { a.x + b.x, a.y + b.y };
}

static inline InkVec
ink_vec_sub (InkVec a, InkVec b)
{
  return (InkVec) { a.x - b.x, a.y - b.y };
}

static inline InkVec
ink_vec_scale (InkVec a, float factor)
{
  return (InkVec) { a.x * factor, a.y * factor };
}

/* The point @distance along @direction from @from. */
static inline InkVec
ink_vec_step (InkVec from, InkVec direction, float distance)
{
  return (InkVec) { from.x + direction.x * distance, from.y + direction.y * distance };
}

static inline InkVec
ink_vec_mix (InkVec a, InkVec b, float t)
{
  return (InkVec) { ink_mix (a.x, b.x, t), ink_mix (a.y, b.y, t) };
}

static inline float
ink_vec_dot (InkVec a, InkVec b)
{
  return a.x * b.x + a.y * b.y;
}

static inline float
ink_vec_cross (InkVec a, InkVec b)
{
  return a.x * b.y - a.y * b.x;
}

static inline float
ink_vec_length (InkVec a)
{
  return sqrtf (ink_vec_dot (a, a));
}

static inline float
ink_vec_distance (InkVec a, InkVec b)
{
  return ink_vec_length (ink_vec_sub (a, b));
}

/* A vector without length gives (1, 0). */
static inline InkVec
ink_vec_unit (InkVec a)
{
  const float length = ink_vec_length (a);

  return length > 1e-12f ? ink_vec_scale (a, 1 / length) : (InkVec) { 1, 0 };
}

/* A quarter turn clockwise on the screen, where y points down: the right hand of someone walking along @a. */
static inline InkVec
ink_vec_right (InkVec a)
{
  return (InkVec) { -a.y, a.x };
}

/* A step right, left, down or up, for @way from 0 to 3. */
static inline InkVec
ink_vec_way (int way)
{
  return (InkVec) { (way == 0) - (way == 1), (way == 2) - (way == 3) };
}

static inline InkVec
ink_vec_turn (InkVec a, float radians)
{
  return ink_vec_step (ink_vec_scale (a, cosf (radians)), ink_vec_right (a), sinf (radians));
}

static inline InkRect
ink_rect_intersect (InkRect a, InkRect b)
{
  const int x = MAX (a.x, b.x), y = MAX (a.y, b.y);

  return (InkRect) { x, y, MAX (0, MIN (a.x + a.width, b.x + b.width) - x),
                     MAX (0, MIN (a.y + a.height, b.y + b.height) - y) };
}

static inline gboolean
ink_rect_holds (InkRect rect, int x, int y)
{
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline InkRgb
ink_rgb_at (const float *pixel)
{
  return (InkRgb) { pixel[0], pixel[1], pixel[2] };
}

/* 0xRRGGBB */
static inline guint32
ink_rgb_pack (InkRgb a)
{
  return ink_to_byte (a.r) << 16 | ink_to_byte (a.g) << 8 | ink_to_byte (a.b);
}

static inline InkRgb
ink_rgb_mix (InkRgb a, InkRgb b, float t)
{
  return (InkRgb) { ink_mix (a.r, b.r, t), ink_mix (a.g, b.g, t), ink_mix (a.b, b.b, t) };
}

static inline InkRgb
ink_rgb_scale (InkRgb a, float factor)
{
  return (InkRgb) { a.r * factor, a.g * factor, a.b * factor };
}

static inline float
ink_rgb_max (InkRgb a)
{
  return ink_max (a.r, ink_max (a.g, a.b));
}

static inline float
ink_rgb_min (InkRgb a)
{
  return ink_min (a.r, ink_min (a.g, a.b));
}

static inline float
ink_rgb_luma (InkRgb a)
{
  return 0.299f * a.r + 0.587f * a.g + 0.114f * a.b;
}

static inline float
ink_rgb_distance (InkRgb a, InkRgb b)
{
  return sqrtf (ink_square (a.r - b.r) + ink_square (a.g - b.g) + ink_square (a.b - b.b));
}

/* Where @color lies on the way from @from to @to, 0..1. */
static inline float
ink_rgb_along (InkRgb from, InkRgb to, InkRgb color)
{
  const InkRgb way = { to.r - from.r, to.g - from.g, to.b - from.b };

  return ink_saturate (((color.r - from.r) * way.r + (color.g - from.g) * way.g + (color.b - from.b) * way.b) /
                       (way.r * way.r + way.g * way.g + way.b * way.b));
}

/* The color without its brightness, so the same in light and in shade. Near black, where hue is noise, it is gray. */
static inline InkRgb
ink_rgb_tint (InkRgb a)
{
  const float share = 1 / (a.r + a.g + a.b + 0.15f);

  return (InkRgb) { (a.r + 0.05f) * share, (a.g + 0.05f) * share, (a.b + 0.05f) * share };
}
