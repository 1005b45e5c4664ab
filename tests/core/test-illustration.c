/* The lines that an illustrator adds, and those that are left out. Each subject is a wall that faces the camera, with
 * something carved into it, painted on it or held before it. */
#include "base/ink-random.h"
#include "support/ink-studio.h"

#define SIDE 360
#define MIDDLE 180.0f
#define WALL 10.0f
#define FOCAL 500.0f
#define EXACT "scale=1 paper=none wobble=0 variation=0 width-by-light=0 width-by-distance=0 "

/* How far a place stands before the wall, in pixels' widths; or its gray; or its number. */
typedef float (*Map) (float x, float y);

static float
nothing (G_GNUC_UNUSED float x, G_GNUC_UNUSED float y)
{
  return 0;
}

static float
noise_at (float x, float y, int cell)
{
  return ink_random (ink_hash_cell (7, (int) x / cell, (int) y / cell), 0);
}

static float
grain (float x, float y)
{
  return 0.7f + 0.12f * noise_at (x, y, 1);
}

static void
add_pass (InkSource *source, InkRole role, Map map)
{
  g_autoptr (InkPlane) plane = ink_plane_new (SIDE, SIDE, ink_role_is_picture (role) ? 4 : 1);

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      for (int c = 0; c < plane->channels; c++)
        {
          const float value = map (x + 0.5f, y + 0.5f);

          /* The wall leans a little, or its depth would be refused as empty. */
          ink_plane_at (plane, x, y)[c] = c == 3                   ? 1
                                          : role == INK_ROLE_DEPTH ? WALL * (1 - (value + 0.01f * y) / FOCAL)
                                                                   : value;
        }
  ink_source_set (source,
                  role == INK_ROLE_DEPTH
                      ? (InkTag) { role, INK_DEPTH_PLANAR, INK_NEAR_BLACK, { INK_PROJECTION_PERSPECTIVE, 50 } }
                      : (InkTag) { role },
                  ink_role_choices[role].nick, plane, 0, 0);
}

static InkSource *
wall (Map relief, Map paint)
{
  InkSource *source = ink_source_new (SIDE, SIDE);

  add_pass (source, INK_ROLE_COLOR, paint);
  add_pass (source, INK_ROLE_ALBEDO, paint);
  add_pass (source, INK_ROLE_DEPTH, relief);
  return source;
}

typedef struct
{
  float length, ink, farthest; /* The last is the most that a Map gives at any point. */
  guint strokes;
} Tally;

/* Of the layer called @label, or of all. */
static Tally
tally (const char *style, const InkSource *source, const char *text, const char *label, Map distance)
{
  g_autofree char       *settings = g_strconcat (EXACT, text, NULL);
  g_autoptr (InkDrawing) drawing  = test_draw (style, source, NULL, settings);
  Tally                  sum      = { 0 };

  for (const InkLayer *layer = (InkLayer *) drawing->layers->data;
       layer < (InkLayer *) drawing->layers->data + drawing->layers->len; layer++)
    for (guint i = 0; layer->marks && (! label || g_str_equal (layer->label, label)) && i < layer->marks->strokes->len;
         i++, sum.strokes++)
      {
        const InkStroke *stroke = ink_marks_stroke (layer->marks, i);
        const InkPoint  *points = ink_marks_points (layer->marks, stroke);

        for (guint n = 0; n < stroke->count; n++)
          {
            const float step = n ? ink_vec_distance (points[n - 1].at, points[n].at) : 0;

            sum.length += step;
            sum.ink += step * points[n].width;
            sum.farthest = ink_max (sum.farthest, distance (points[n].at.x, points[n].at.y));
          }
      }
  return sum;
}

static float
from_middle_row (G_GNUC_UNUSED float x, float y)
{
  return fabsf (y - MIDDLE);
}

static float
from_ring (float x, float y)
{
  return fabsf (hypotf (x - MIDDLE, y - MIDDLE) - 90);
}

static float
groove (float x, float y)
{
  return -3 * expf (-ink_square (from_ring (x, y) / 7));
}

static float
disc (float x, float y)
{
  return grain (x, y) - 0.3f * ink_saturate (90.5f - hypotf (x - MIDDLE, y - MIDDLE));
}

TEST ("a-soft-groove-is-one-form-along-its-bottom")
{
  g_autoptr (InkSource) source = wall (groove, grain);
  const Tally           forms  = tally ("outline", source, "", "Forms", from_ring);

  g_assert_cmpfloat_with_epsilon (forms.length, 2 * INK_PI * 90, 25);
  g_assert_cmpfloat (forms.farthest, <, 2);
  g_assert_cmpuint (forms.strokes, <=, 2);
  g_assert_cmpuint (tally ("outline", source, "forms=false", NULL, nothing).strokes, ==, 0);
}

TEST ("a-painted-shape-has-a-border-and-its-grain-has-none")
{
  g_autoptr (InkSource) source = wall (nothing, disc);
  const Tally           all    = tally ("outline", source, "", NULL, from_ring);

  g_assert_cmpfloat_with_epsilon (all.length, 2 * INK_PI * 90, 25);
  g_assert_cmpfloat (all.farthest, <, 2);
  g_assert_cmpuint (tally ("outline", source, "markings=false", NULL, nothing).strokes, ==, 0);
}

TEST ("each-ink-style-has-layers-for-forms-and-markings")
{
  static const char *const styles[] = { "sketch", "hatch", "technical" };
  g_autoptr (InkSource)    carved = wall (groove, grain), painted = wall (nothing, disc);

  for (gsize i = 0; i < G_N_ELEMENTS (styles); i++)
    {
      g_assert_cmpfloat (tally (styles[i], carved, "", "Forms", nothing).length, >, 400);
      g_assert_cmpfloat (tally (styles[i], painted, "", "Markings", nothing).length, >, 400);
    }
}

TEST ("a-shadow-in-the-color-is-no-marking")
{
  g_autoptr (InkSource) source = ink_source_new (SIDE, SIDE);

  add_pass (source, INK_ROLE_COLOR, disc);
  add_pass (source, INK_ROLE_DEPTH, nothing);
  /* Warm sunlight, and a bluish shadow. */
  for (float *pixel = source->passes[INK_ROLE_COLOR].plane->data;
       pixel < ink_plane_at (source->passes[INK_ROLE_COLOR].plane, 0, SIDE); pixel += 4)
    pixel[2] = 0.3f + 0.45f * pixel[2];
  g_assert_cmpuint (tally ("outline", source, "", NULL, nothing).strokes, ==, 0);
}

TEST ("a-photograph-is-drawn-from-its-color")
{
  g_autoptr (InkSource) source = ink_source_new (SIDE, SIDE);

  add_pass (source, INK_ROLE_COLOR, disc);

  const Tally all = tally ("outline", source, "depth-encoding=none", NULL, from_ring);

  g_assert_cmpfloat_with_epsilon (all.length, 2 * INK_PI * 90, 25);
  g_assert_cmpfloat (all.farthest, <, 2);
}

/* Its strokes are four pixels wide and forty long. */
static float
from_letter_t (float x, float y)
{
  return ink_min (hypotf (ink_max (fabsf (x - MIDDLE) - 20, 0), y - 160),
                  hypotf (x - MIDDLE, ink_max (fabsf (y - MIDDLE) - 20, 0)));
}

static float
letter_t (float x, float y)
{
  return 0.1f + 0.8f * ink_saturate (from_letter_t (x, y) - 1.5f);
}

static float
brow (float x, float y)
{
  return grain (x, y) -
         0.45f * expf (-ink_square (from_middle_row (x, y) / 9)) * ink_smoothstep (90, 60, fabsf (x - MIDDLE));
}

TEST ("a-letter-and-a-brow-are-strokes-and-not-outlines")
{
  g_autoptr (InkSource) sign = wall (nothing, letter_t), face = wall (nothing, brow);
  const Tally           letter = tally ("outline", sign, "", NULL, from_letter_t),
              band             = tally ("outline", face, "", NULL, from_middle_row);

  g_assert_cmpfloat_with_epsilon (letter.length, 80, 8);
  g_assert_cmpfloat (letter.farthest, <, 1.5);
  g_assert_cmpfloat_with_epsilon (letter.ink / letter.length, 3.5, 1.2);
  g_assert_cmpuint (band.strokes, ==, 1);
  g_assert_cmpfloat (band.farthest, <, 3);
  g_assert_cmpfloat_with_epsilon (band.length, 150, 30);
}

static float
from_wire (float x, float y)
{
  return fabsf (y - 100 - 0.3f * x) / hypotf (1, 0.3f);
}

/* A renderer has missed a piece of it. */
static float
wire (float x, float y)
{
  return from_wire (x, y) < 2 && fabsf (x - MIDDLE) > 3 ? 100 : 0;
}

TEST ("a-wire-is-one-unbroken-stroke")
{
  g_autoptr (InkSource) source = wall (wire, grain);
  const Tally           all    = tally ("outline", source, "", NULL, from_wire);

  g_assert_cmpfloat_with_epsilon (all.length, SIDE * hypotf (1, 0.3f), 20);
  g_assert_cmpuint (all.strokes, <=, 2);
  g_assert_cmpfloat (all.farthest, <, 2);
  g_assert_cmpfloat (tally ("outline", source, "simplify=0", NULL, nothing).length, >, 1.9 * SIDE);
}

static float
from_crown (float x, float y)
{
  return hypotf (x - MIDDLE, y - MIDDLE) - 150;
}

/* Crooked leaves, each at its own depth and slant. */
static float
crown (float x, float y)
{
  const float across = x;

  x += 9 + 4 * sinf (y / 3.1f);
  y += 9 + 4 * sinf (across / 3.7f);

  const float u = fmodf (x, 7), v = fmodf (y, 7);

  return from_crown (x - u - 5.5f, y - v - 5.5f) > 0
             ? 0
             : 150 + 30 * noise_at (x, y, 7) + u * (3 * noise_at (x + 700, y, 7) - 1.5f) +
                   v * (3 * noise_at (x, y + 700, 7) - 1.5f);
}

TEST ("a-thicket-keeps-its-outline-and-loses-most-of-its-leaves")
{
  g_autoptr (InkSource) source = wall (crown, grain);
  const Tally           open   = tally ("outline", source, "", NULL, from_crown);

  g_assert_cmpfloat (open.length, <, tally ("outline", source, "simplify=0", NULL, nothing).length / 4);
  g_assert_cmpfloat (open.length, >, 2 * INK_PI * 150);
  g_assert_cmpfloat_with_epsilon (open.farthest, 5, 6);
}

static float
two_plates (float x, float y)
{
  return from_middle_row (x, y) > 60 || fabsf (fabsf (x - MIDDLE) - 80) > 60 ? 0 : x < MIDDLE ? 1 : 2;
}

static float
two_plates_raised (float x, float y)
{
  return 40.0f * (two_plates (x, y) > 0);
}

TEST ("what-is-not-in-focus-is-lighter")
{
  g_autoptr (InkSource) source = wall (two_plates_raised, grain);

  add_pass (source, INK_ROLE_ID, two_plates);

  const float usual = tally ("outline", source, "omit-ids=2", NULL, nothing).ink;

  g_assert_cmpfloat_with_epsilon (tally ("outline", source, "omit-ids=2 focus=1", NULL, nothing).ink / usual, 1, 0.05);
  g_assert_cmpfloat_with_epsilon (tally ("outline", source, "omit-ids=2 focus=2", NULL, nothing).ink / usual, 0.5,
                                  0.15);
}

static float
off_pane (float x, float y)
{
  return ink_max (fabsf (x - 100), from_middle_row (x, y)) - 60;
}

static float
pane (float x, float y)
{
  return off_pane (x, y) < 0 ? 5 : 3;
}

TEST ("a-material-has-a-border-and-glass-has-a-glint")
{
  g_autoptr (InkSource) source = wall (nothing, grain);

  add_pass (source, INK_ROLE_MATERIAL, pane);

  const Tally border = tally ("outline", source, "", "Markings", off_pane);

  g_assert_cmpfloat_with_epsilon (border.length, 4 * 120, 10);
  source->materials = ink_object_table_new ();
  ink_object_table_add (source->materials, (InkObject) { 5, FALSE, "Tinted Glass" });

  const Tally glazed = tally ("outline", source, "", "Markings", off_pane);

  g_assert_cmpfloat (glazed.length, >, border.length + 80);
  g_assert_cmpfloat (glazed.farthest, <, 1);
}

static float
gauze (float x, float y)
{
  return off_pane (x, y) < 0 && noise_at (x, y, 1) < 0.4f ? 60 : 0;
}

TEST ("a-dither-in-the-depth-is-one-surface")
{
  g_autoptr (InkSource) source = wall (gauze, grain);

  g_assert_cmpfloat_with_epsilon (
      tally ("outline", source, "simplify=0 forms=false creases=false", NULL, nothing).length, 4 * 120, 140);
}

/* Its edge lies three pixels outside the painted one. */
static float
blurred_plate (float x, float y)
{
  return 60 * ink_smoothstep (99, 87, hypotf (x - MIDDLE, y - MIDDLE));
}

TEST ("the-edges-of-soft-depth-are-snapped-to-the-color")
{
  g_autoptr (InkSource) source = wall (blurred_plate, disc);
  const Tally           steps  = tally ("outline", source, "markings=false forms=false", NULL, from_ring);

  g_assert_cmpfloat_with_epsilon (steps.length, 2 * INK_PI * 90, 40);
  g_assert_cmpfloat (steps.farthest, <, 1.2);
}

static float
cliff (float x, G_GNUC_UNUSED float y)
{
  return 10 * ink_clamp (x - MIDDLE, 0, 25);
}

TEST ("a-steep-slope-is-no-dither")
{
  g_autoptr (InkSource) source = wall (cliff, grain);
  g_autoptr (InkScene)  scene  = test_scene (source);

  g_assert_null (scene->dither);
}
