#include "output/ink-path-data.h"

#include "output/ink-curves.h"

void
ink_path_number (GString *text, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.10g", round (number * 1000) / 1000 + 0.0));
}

GArray *
ink_path_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (InkPathStep));
}

void
ink_path_write (GString *text, const GArray *path)
{
  for (guint i = 0; i < path->len; i++)
    {
      const InkPathStep step = g_array_index (path, InkPathStep, i);

      g_string_append_c (text, step.command);
      if (step.command == 'Z')
        continue;
      ink_path_number (text, round (step.at.x * 100.0) / 100);
      g_string_append_c (text, ',');
      ink_path_number (text, round (step.at.y * 100.0) / 100);
    }
}

static void
add_point (GArray *path, char command, InkVec at)
{
  g_array_append_val (path, ((InkPathStep) { command, at }));
}

void
ink_path_frame (GArray *path, InkVec size)
{
  for (int corner = 0; corner < 5; corner++)
    add_point (path, "MLLLZ" [corner], (InkVec) { corner == 1 || corner == 2 ? size.x : 0, corner >= 2 ? size.y : 0 });
}

void
ink_path_polyline (GArray *path, const InkPoint *points, guint count, float tolerance)
{
  g_autoptr (GArray) kept = ink_points_new ();

  ink_curves_simplify (kept, points, count, tolerance);
  for (guint i = 0; i < kept->len; i++)
    add_point (path, i ? 'L' : 'M', g_array_index (kept, InkPoint, i).at);
  if (ink_points_length (points, count) < 0.02f)
    add_point (path, 'L', (InkVec) { points->at.x + 0.02f, points->at.y });
}

void
ink_path_curves (GArray *path, const InkPoint *points, guint count, gboolean closed, float tolerance)
{
  if (count < 3)
    {
      ink_path_polyline (path, points, count, tolerance);
      return;
    }

  g_autoptr (GArray) curves = g_array_new (FALSE, FALSE, sizeof (InkVec));

  ink_curves_fit (curves, points, count, tolerance);
  for (guint i = 0; i < curves->len; i++)
    add_point (path, i == 0 ? 'M' : i % 3 == 1 ? 'C' : ' ', g_array_index (curves, InkVec, i));
  if (closed)
    add_point (path, 'Z', (InkVec) { 0 });
}

static InkVec
beside (InkPoint point, InkVec heading)
{
  return ink_vec_step (point.at, ink_vec_right (heading), point.width / 2);
}

/* Goes around @point from its right side on the way @in to that on the way @out, by at most a quarter turn. */
static void
add_arc (GArray *path, InkPoint point, InkVec in, InkVec out)
{
  const float cosine = ink_vec_dot (in, out);
  const float handle = point.width / 2 * 4 / 3 * tanf (acosf (ink_clamp (cosine, -1, 1)) / 4);

  add_point (path, 'C', ink_vec_step (beside (point, in), in, handle));
  add_point (path, ' ', ink_vec_step (beside (point, out), out, -handle));
  add_point (path, ' ', beside (point, out));
}

/* The right side of a bend. An inner one passes through the center, where it cannot cut a hole into the stroke. */
static void
add_bend (GArray *path, char command, InkPoint point, InkVec in, InkVec out, gboolean end)
{
  if (! end && ink_vec_dot (in, out) > 0.97f)
    {
      add_point (path, command, beside (point, ink_vec_unit (ink_vec_add (in, out))));
      return;
    }
  add_point (path, command, beside (point, in));
  if (! end && ink_vec_cross (in, out) > 0)
    {
      add_point (path, 'L', point.at);
      add_point (path, 'L', beside (point, out));
      return;
    }

  const InkVec halfway = ink_vec_unit (ink_vec_right (ink_vec_sub (out, in)));

  add_arc (path, point, in, halfway);
  add_arc (path, point, halfway, out);
}

void
ink_path_border (GArray *path, const InkPoint *points, guint count, float tolerance)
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

      add_bend (path, n ? 'L' : 'M', here, ink_vec_unit (ink_vec_sub (here.at, from)),
                ink_vec_unit (ink_vec_sub (to, here.at)), n % last == 0);
    }
  add_point (path, 'Z', (InkVec) { 0 });
}
