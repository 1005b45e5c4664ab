#include "output/ink-path-data.h"

#include "output/ink-curves.h"

void
ink_path_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.10g", round (number * 1000) / 1000 + 0.0));
}

static void
add_point (GString *text, const char *command, InkVec at)
{
  g_string_append (text, command);
  ink_path_number (text, round (at.x * 100.0) / 100);
  g_string_append_c (text, ',');
  ink_path_number (text, round (at.y * 100.0) / 100);
}

void
ink_path_polyline (GString *text, const InkPoint *points, guint count, float tolerance)
{
  g_autoptr (GArray) kept = ink_points_new ();

  ink_curves_simplify (kept, points, count, tolerance);
  for (guint i = 0; i < kept->len; i++)
    add_point (text, i ? "L" : "M", g_array_index (kept, InkPoint, i).at);
  if (ink_points_length (points, count) < 0.02f)
    add_point (text, "L", (InkVec) { points->at.x + 0.02f, points->at.y });
}

void
ink_path_curves (GString *text, const InkPoint *points, guint count, gboolean closed, float tolerance)
{
  if (count < 3)
    {
      ink_path_polyline (text, points, count, tolerance);
      return;
    }

  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (InkVec));

  ink_curves_fit (curves, points, count, tolerance);
  for (guint i = 0; i < curves->len; i++)
    add_point (text, i == 0 ? "M" : i % 3 == 1 ? "C" : " ", g_array_index (curves, InkVec, i));
  if (closed)
    g_string_append_c (text, 'Z');
}

static InkVec
beside (InkPoint point, InkVec heading)
{
  return ink_vec_step (point.at, ink_vec_right (heading), point.width / 2);
}

/* Goes around @point from its right side on the way @in to that on the way @out, by at most a quarter turn. */
static void
add_arc (GString *text, InkPoint point, InkVec in, InkVec out)
{
  const float cosine = ink_vec_dot (in, out);
  const float handle = point.width / 2 * 4 / 3 * tanf (acosf (ink_clamp (cosine, -1, 1)) / 4);

  add_point (text, "C", ink_vec_step (beside (point, in), in, handle));
  add_point (text, " ", ink_vec_step (beside (point, out), out, -handle));
  add_point (text, " ", beside (point, out));
}

/* The right side of a bend. An inner one passes through the center, where it cannot cut a hole into the stroke. */
static void
add_bend (GString *text, const char *command, InkPoint point, InkVec in, InkVec out, gboolean end)
{
  if (! end && ink_vec_dot (in, out) > 0.97f)
    {
      add_point (text, command, beside (point, ink_vec_unit (ink_vec_add (in, out))));
      return;
    }
  add_point (text, command, beside (point, in));
  if (! end && ink_vec_cross (in, out) > 0)
    {
      add_point (text, "L", point.at);
      add_point (text, "L", beside (point, out));
      return;
    }

  const InkVec halfway = ink_vec_unit (ink_vec_right (ink_vec_sub (out, in)));

  add_arc (text, point, in, halfway);
  add_arc (text, point, halfway, out);
}

void
ink_path_border (GString *text, const InkPoint *points, guint count, float tolerance)
{
  g_autoptr (GArray) kept = ink_points_new ();

  ink_curves_simplify (kept, points, count, tolerance);
  if (ink_points_length ((InkPoint *) kept->data, kept->len) < 0.01f)
    {
      g_array_set_size (kept, 2);
      g_array_index (kept, InkPoint, 1) = (InkPoint) { { points->at.x + 0.01f, points->at.y }, points->width };
    }

  const InkPoint *line = (InkPoint *) kept->data;
  const int       last = kept->len - 1;

  /* There and back again. */
  for (int n = 0; n < 2 * last; n++)
    {
      const InkPoint here = line[last - abs (last - n)];
      const InkVec   from = line[abs (last - abs (last - n + 1))].at, to = line[last - abs (last - n - 1)].at;

      add_bend (text, n ? "L" : "M", here, ink_vec_unit (ink_vec_sub (here.at, from)),
                ink_vec_unit (ink_vec_sub (to, here.at)), n % last == 0);
    }
  g_string_append_c (text, 'Z');
}
