#include "output/ink-plot.h"

#include "drawing/ink-raster.h"
#include "output/ink-plot-tones.h"
#include "output/ink-route.h"

/* Of the sheet's picture. */
#define PIXELS_PER_MILLIMETER 10
#define TRAVEL_WIDTH 0.15f
#define TRAVEL_PRESSURE 0.55f

/* All strokes of a stack, in the picture's pixels. Each has the index of its layer's label for its sort. */
typedef struct
{
  InkMarks     *marks;
  GPtrArray    *labels;
  InkPlane     *hidden; /* By the paper of the drawings above; or NULL. */
  const InkJob *job;
} Gathering;

static guint
index_of_label (GPtrArray *labels, const char *label)
{
  guint index = labels->len;

  if (! g_ptr_array_find_with_equal_func (labels, label, g_str_equal, &index))
    g_ptr_array_add (labels, (gpointer) label);
  return index;
}

static gboolean
is_in_sight (gconstpointer hidden, InkVec at)
{
  return ! hidden || ink_plane_sample (hidden, at, 0) < 0.5f;
}

static void
add_all (InkMarks *marks, const InkMarks *more, guint sort)
{
  for (guint i = 0; i < more->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (more, i);

      ink_marks_add (marks, (InkStroke) { .sort = sort, .color = stroke->color }, ink_marks_points (more, stroke),
                     stroke->count);
    }
}

static void
hide_under (Gathering *gathering, const InkDrawing *drawing, guint index)
{
  g_autofree guint8 *pixels = ink_raster_layer (drawing, index, ink_view_whole (drawing, 1), gathering->job);

  if (! gathering->hidden)
    gathering->hidden = ink_plane_new (drawing->width, drawing->height, 1);
  for (gsize i = 0; i < ink_plane_pixels (gathering->hidden); i++)
    gathering->hidden->data[i] = ink_max (gathering->hidden->data[i], pixels[4 * i + 3] / 255.0f);
}

/* From the top down. Nothing lies under a drawing that is the @lowest. */
static void
gather (Gathering *gathering, const InkDrawing *drawing, gboolean lowest)
{
  for (guint i = drawing->layers->len; i-- > 0;)
    {
      const InkLayer *layer = ink_drawing_layer (drawing, i);

      if (layer->group)
        gather (gathering, layer->group, lowest && i == 0);
      else if (layer->words)
        {
          g_autoptr (InkMarks) letters = ink_words_trace (layer->words);

          add_all (gathering->marks, letters, index_of_label (gathering->labels, INK_WORDS_LABEL));
        }
      else if (layer->marks)

        {
          g_autoptr (InkMarks) shown = ink_output_marks (drawing, layer);
          g_autoptr (InkMarks) seen =
              ink_marks_cut (shown, is_in_sight, gathering->hidden, gathering->hidden ? 2 : G_MAXFLOAT);

          add_all (gathering->marks, seen, index_of_label (gathering->labels, layer->label));
        }
      else if ((layer->picture || ink_layer_is_paper (layer)) && ! (lowest && i == 0))
        hide_under (gathering, drawing, i);
    }
}

static gboolean
find_size (const InkOutputParams *params, InkVec shape, InkVec sheet, InkVec *size, GError **error)
{
  const float most =
      ink_min ((sheet.x - 2 * params->sheet_margin) / shape.x, (sheet.y - 2 * params->sheet_margin) / shape.y);

  if (most <= 0)
    return ink_fail (
        error, INK_ERROR_SETTINGS,
        _ ("Margins of %.0f mm leave no room on a sheet of %.0f × %.0f mm. Lower “sheet-margin”, or take a "
           "larger sheet."),
        params->sheet_margin, sheet.x, sheet.y);
  if (params->print_width > most * shape.x + 0.01)
    return ink_fail (
        error, INK_ERROR_SETTINGS,
        _ ("A plot %.0f mm wide does not fit this sheet, which has room for %.0f mm. Lower “print-width” or "
           "“sheet-margin”, or take a larger sheet."),
        params->print_width, floorf (most * shape.x));
  *size = ink_vec_scale (shape, params->print_width > 0 ? params->print_width / shape.x : most);
  return TRUE;
}

/* -1 for a white stroke, if the user has no such pen. */
static int
pen_of (const InkPens *pens, const InkMarks *marks, const InkStroke *stroke)
{
  const int pen = ink_pens_nearest (pens, stroke->color, ink_marks_points (marks, stroke)[stroke->count / 2].width);

  return ink_rgb_min (stroke->color) > 0.9f && ink_rgb_luma (pens->colors[pen]) < 0.5f ? -1 : pen;
}

static void
add_pass (InkPlot *plot, int pen, const char *label, const InkMarks *own)
{
  InkPlotPass pass = { label, pen, ink_route_plan (own, plot->sheet.x, plot->sheet.y, plot->pens.widths[pen] / 2) };
  InkVec      at   = { 0 };

  for (guint i = 0; i < pass.lines->strokes->len; i++)
    {
      const InkStroke *line   = ink_marks_stroke (pass.lines, i);
      const InkPoint  *points = ink_marks_points (pass.lines, line);

      pass.travel += ink_vec_distance (at, points->at);
      pass.drawn += ink_points_length (points, line->count);
      at = points[line->count - 1].at;
    }
  g_array_append_val (plot->passes, pass);
}

/* The strokes of @pen in the layer @sort, or for -1 in all. */
static InkMarks *
strokes_of_pen (const InkMarks *all, const InkPens *pens, int pen, int sort)
{
  InkMarks *own = ink_marks_new ();

  for (guint i = 0; i < all->strokes->len; i++)
    {
      const InkStroke *stroke = ink_marks_stroke (all, i);

      if ((sort < 0 || stroke->sort == sort) && pen_of (pens, all, stroke) == pen)
        ink_marks_add (own, *stroke, ink_marks_points (all, stroke), stroke->count);
    }
  return own;
}

static InkPens
choose_pens (const InkMarks *all, const InkTones *tones, const InkOutputParams *params)
{
  g_autoptr (InkMarks) colors = ink_marks_new ();

  add_all (colors, all, 0);
  if (tones->taken)
    ink_tones_add_samples (tones, colors);
  return ink_pens_choose (colors, params->pens, params->pen_width);
}

static void
clear_pass (gpointer pass)
{
  ink_marks_unref (((InkPlotPass *) pass)->lines);
}

InkPlot *
ink_plot_new (const InkDrawing *drawing, const InkOutputParams *params, InkVec shape, const InkJob *job, GError **error)
{
  const InkVec sheet = ink_output_sheet (params, shape);
  InkVec       size  = { 0 };
  InkPens      own;

  if (! find_size (params, shape, sheet, &size, error) ||
      ! ink_pens_parse (params->pen_set ? params->pen_set : "", params->pen_width, &own, error))
    return NULL;

  g_autoptr (InkMarks)  gathered  = ink_marks_new ();
  g_autoptr (GPtrArray) labels    = g_ptr_array_new ();
  Gathering             gathering = { gathered, labels, .job = job };

  gather (&gathering, drawing, TRUE);
  ink_plane_unref (gathering.hidden);

  const InkVec         corner = ink_vec_scale (ink_vec_sub (sheet, size), 0.5f);
  g_autoptr (InkMarks) all =
      ink_marks_scaled (gathered, (InkVec) { size.x / drawing->width, size.y / drawing->height }, corner);
  const InkTones tones = params->tones ? ink_tones_find (drawing, size, job) : (InkTones) { NULL };
  const int      tone  = (int) index_of_label (labels, N_ ("Tones"));
  InkPlot       *plot  = g_new (InkPlot, 1);

  *plot = (InkPlot) { sheet, g_array_new (FALSE, FALSE, sizeof (InkPlotPass)),
                      own.count ? own : choose_pens (all, &tones, params) };
  g_array_set_clear_func (plot->passes, clear_pass);
  for (int pen = 0; pen < plot->pens.count; pen++)
    for (int sort = params->pen_layers ? (int) labels->len - 1 : -1; sort >= (params->pen_layers ? 0 : -1); sort--)
      {
        g_autoptr (InkMarks) lines    = strokes_of_pen (all, &plot->pens, pen, sort);
        g_autoptr (InkMarks) hatching = tones.taken && (sort < 0 || sort == tone)
                                            ? ink_tones_hatch (&tones, &plot->pens, pen, job)
                                            : ink_marks_new ();
        g_autoptr (InkMarks) placed   = ink_marks_scaled (hatching, (InkVec) { 1, 1 }, corner);

        add_all (lines, placed, 0);
        if (lines->strokes->len || (own.count && sort < 0))
          add_pass (plot, pen, sort < 0 ? N_ ("Pen") : labels->pdata[sort], lines);
      }
  ink_plane_unref (tones.taken);
  return plot;
}

void
ink_plot_free (InkPlot *plot)
{
  if (plot)
    g_array_unref (plot->passes);
  g_free (plot);
}

static void
add_travel (InkMarks *travel, const InkMarks *lines)
{
  InkPoint way[2] = { { { 0 }, TRAVEL_WIDTH, TRAVEL_PRESSURE }, { { 0 }, TRAVEL_WIDTH, TRAVEL_PRESSURE } };

  for (guint i = 0; i < lines->strokes->len; i++)
    {
      const InkStroke *line = ink_marks_stroke (lines, i);

      way[1].at = ink_marks_points (lines, line)->at;
      ink_marks_add (travel, (InkStroke) { .color = { 0.9f, 0.1f, 0.8f } }, way, 2);
      way[0].at = ink_marks_points (lines, line)[line->count - 1].at;
    }
}

InkRect
ink_plot_picture_size (InkVec sheet)
{
  return (InkRect) { 0, 0, lroundf (sheet.x * PIXELS_PER_MILLIMETER), lroundf (sheet.y * PIXELS_PER_MILLIMETER) };
}

InkDrawing *
ink_plot_picture (const InkPlot *plot, gboolean travel)
{
  const InkRect size = ink_plot_picture_size (plot->sheet);
  InkDrawing   *picture =
      ink_drawing_new (size.width, size.height, PIXELS_PER_MILLIMETER, (InkPaper) { INK_PAPER_WHITE, .unit = 1 }, NULL);
  g_autoptr (InkMarks) ways = ink_marks_new ();

  for (guint i = 0; i < plot->passes->len; i++)
    {
      const InkPlotPass   *pass  = &g_array_index (plot->passes, InkPlotPass, i);
      g_autoptr (InkMarks) lines = ink_marks_copy (pass->lines);

      for (guint k = 0; k < lines->points->len; k++)
        g_array_index (lines->points, InkPoint, k) =
            (InkPoint) { g_array_index (lines->points, InkPoint, k).at, plot->pens.widths[pass->pen], 1 };
      ink_marks_paint (lines, plot->pens.colors[pass->pen]);
      ink_drawing_add_marks (picture, pass->label, lines, (InkMedium) { 0 });
      add_travel (ways, lines);
    }
  if (travel)
    ink_drawing_add_marks (picture, N_ ("Pen"), ways, (InkMedium) { 0 });
  return picture;
}
