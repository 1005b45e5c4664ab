#include "output/ink-vectors.h"

#include "drawing/ink-raster.h"
#include "output/ink-output.h"

/* In the picture's pixels. */
#define TOLERANCE 0.06f
#define BORDER_TOLERANCE 0.15f

/* How far opaque shapes reach under each other, or a viewer shows a seam between them. */
#define TRAP 0.5f

/* Strokes that look alike share a shape, since viewers limit their number; but a huge one is slow to fill. */
#define MOST_IN_SHAPE 32

/* Strokes that are partly erased are given one of so many opacities. */
#define VEIL_LEVELS 4

/* Waves in a unit. */
#define TOOTH 0.37f

typedef struct
{
  const InkVectorFuncs *funcs;
  gpointer              data;
  float                 zoom;
  const InkJob         *job;
} Writer;

static gboolean
has_one_width (const InkPoint *points, guint count)
{
  for (guint i = 1; i < count; i++)
    if (fabsf (points[i].width - points[0].width) > TOLERANCE)
      return FALSE;
  return TRUE;
}

static float
opacity_of (const InkPoint *points, guint count, InkMedium medium)
{
  float sum = 0, weight = 1e-9f;

  for (guint i = 0; i < count; i++)
    {
      sum += points[i].width * ink_brush_mean_amount (medium, points[i].pressure);
      weight += points[i].width;
    }
  return sum / weight;
}

/* A translucent stroke becomes the most transparent color that looks the same on white, so that it darkens what lies
 * under it. */
static InkVectorPaint
paint_of (const InkStroke *stroke, const InkPoint *points, InkMedium medium, float share)
{
  const float    body    = medium.translucent ? ink_max (1 - ink_rgb_min (stroke->color), 0.01f) : 1;
  const float    opacity = share * body * opacity_of (points, stroke->count, medium);
  const gboolean as_line = has_one_width (points, stroke->count);

  return (InkVectorPaint) { ink_rgb_mix ((InkRgb) { 1, 1, 1 }, stroke->color, 1 / body), opacity < 0.995f ? opacity : 1,
                            ! as_line, as_line ? roundf (points->width * 50) / 50 : 0 };
}

static gboolean
can_join (const InkVectorPaint *a, const InkVectorPaint *b)
{
  return a->opacity == 1 && b->opacity == 1 && a->filled == b->filled && a->width == b->width &&
         ink_rgb_pack (a->color) == ink_rgb_pack (b->color);
}

static void
flush (const Writer *writer, GArray *path, const InkVectorPaint *paint)
{
  if (path->len)
    writer->funcs->shape (writer->data, path, paint);
  g_array_set_size (path, 0);
}

static void
add_strokes (const Writer *writer, const InkMarks *marks, InkMedium medium, float share)
{
  g_autoptr (GArray) path     = ink_path_new ();
  InkVectorPaint     open     = { 0 };
  int                in_shape = 0;

  for (guint i = 0; i < marks->strokes->len; i++)
    {
      const InkStroke     *stroke = ink_marks_stroke (marks, i);
      const InkPoint      *points = ink_marks_points (marks, stroke);
      const InkVectorPaint paint  = paint_of (stroke, points, medium, share);

      if (! can_join (&paint, &open) || ++in_shape == MOST_IN_SHAPE)
        {
          flush (writer, path, &open);
          open     = paint;
          in_shape = 0;
        }
      if (paint.filled)
        ink_path_border (path, points, stroke->count, TOLERANCE);
      else
        ink_path_curves (path, points, stroke->count, stroke->closed, TOLERANCE);
    }
  flush (writer, path, &open);
}

static void
add_marks (const Writer *writer, const InkDrawing *drawing, const InkLayer *layer)
{
  float           opacity;
  const InkMedium medium = ink_medium_as_pen (layer->medium, &opacity);

  for (int level = layer->veil ? 1 : VEIL_LEVELS; level <= VEIL_LEVELS; level++)
    {
      g_autoptr (InkMarks) marks =
          ink_output_veiled_marks (drawing, layer, (level - 0.5f) / VEIL_LEVELS, (level + 0.5f) / VEIL_LEVELS);

      for (guint i = 0; i < marks->points->len; i++)
        g_array_index (marks->points, InkPoint, i).pressure *= opacity;
      add_strokes (writer, marks, medium, (float) level / VEIL_LEVELS);
    }
}

/* Those of @sort. */
static void
add_borders (GArray *path, const InkMarks *borders, int sort, float zoom)
{
  g_autoptr (GArray) points = ink_points_new ();

  for (guint i = 0; i < borders->strokes->len; i++)
    {
      const InkStroke *border = ink_marks_stroke (borders, i);

      if (border->sort != sort)
        continue;
      g_array_set_size (points, border->count);
      for (guint n = 0; n < border->count; n++)
        g_array_index (points, InkPoint, n) =
            (InkPoint) { ink_vec_scale (ink_marks_points (borders, border)[n].at, zoom) };
      ink_path_curves (path, (InkPoint *) points->data, points->len, TRUE, BORDER_TOLERANCE * zoom);
    }
}

static void
add_flats (const Writer *writer, const InkFlats *flats, float zoom)
{
  g_autoptr (GArray) path = ink_path_new ();

  for (int sort = 1; sort < INK_MOST_PAINTS; sort++)
    {
      const InkPaint paint = flats->paints[sort];

      add_borders (path, flats->borders, sort, zoom);
      flush (writer, path,
             &(InkVectorPaint) { paint.color, ink_min (paint.cover, 1), TRUE,
                                 flats->hard && paint.cover >= 1 ? 2 * TRAP : 0,
                                 flats->screen.kind != INK_SCREEN_NONE ? &flats->screen : NULL });
    }
}

/* The least rectangle that holds all ink. */
static InkRect
inked_part (const guint8 *pixels, InkRect size)
{
  int left = size.width, right = 0, top = size.height, bottom = 0;

  for (int y = 0; y < size.height; y++)
    for (int x = 0; x < size.width; x++)
      if (pixels[4 * ((gsize) y * size.width + x) + 3])
        {
          left   = MIN (left, x);
          right  = MAX (right, x + 1);
          top    = MIN (top, y);
          bottom = y + 1;
        }
  return (InkRect) { left, top, right - left, bottom - top };
}

/* The user's own pixels gain nothing from a zoom. */
static void
add_pixels (const Writer *writer, const InkDrawing *drawing, guint index)
{
  const InkView         view = ink_view_whole (drawing, ink_drawing_layer (drawing, index)->picture ? 1 : writer->zoom);
  guint8               *pixels = ink_raster_layer (drawing, index, view, writer->job);
  const InkRect         part   = inked_part (pixels, view.rect);
  g_autoptr (GdkPixbuf) whole  = gdk_pixbuf_new_from_data (pixels, GDK_COLORSPACE_RGB, TRUE, 8, view.rect.width,
                                                           view.rect.height, 4 * view.rect.width, NULL, NULL);
  g_autoptr (GdkPixbuf) picture =
      part.width > 0 ? gdk_pixbuf_new_subpixbuf (whole, part.x, part.y, part.width, part.height) : NULL;

  if (picture)
    writer->funcs->picture (writer->data, picture, part, view.zoom);
  g_free (pixels);
}

gboolean
ink_vectors_have_shapes (const InkDrawing *drawing, const InkLayer *layer)
{
  const gboolean whole = ! drawing->selection && ! layer->veil;

  return (layer->marks && ! layer->dabs) || ((layer->group || layer->words) && ! layer->veil) ||
         (whole && (layer->flats || (ink_layer_is_paper (layer) && drawing->paper.kind <= INK_PAPER_PLAIN)));
}

static void add_drawing (const Writer *writer, const InkDrawing *drawing);

/* @cover is a path, or NULL. */
static void
add_shapes (const Writer *writer, const InkDrawing *drawing, const InkLayer *layer, const GArray *cover)
{
  g_autoptr (GArray) frame = ink_path_new ();

  ink_path_frame (frame, (InkVec) { drawing->width, drawing->height });
  if (layer->group)
    add_drawing (writer, layer->group);
  else if (layer->words)
    for (guint i = 0; i < layer->words->len; i++)
      writer->funcs->word (writer->data, ink_word (layer->words, i));
  else if (layer->flats)
    add_flats (writer, layer->flats, drawing->zoom);
  else if (layer->marks)
    add_marks (writer, drawing, layer);
  else if (! cover || cover->len)
    writer->funcs->shape (writer->data, cover ? cover : frame,
                          &(InkVectorPaint) { ink_paper_color (&drawing->paper), 1, TRUE, cover ? 2 * TRAP : 0 });
}

static void
add_drawing (const Writer *writer, const InkDrawing *drawing)
{
  g_autoptr (GArray) cover = drawing->borders ? ink_path_new () : NULL;

  if (cover)
    add_borders (cover, drawing->borders, 1, drawing->zoom);
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer *layer  = ink_drawing_layer (drawing, i);
      const gboolean  shapes = ink_vectors_have_shapes (drawing, layer);
      const float grain = shapes && ! drawing->bilevel ? ink_medium_as_pen (layer->medium, &(float) { 0 }).grain : 0;

      writer->funcs->begin (writer->data, &(InkVectorLayer) { _ (layer->label), shapes ? 1 - layer->faded : 1, grain,
                                                              TOOTH / (drawing->paper.unit * drawing->zoom),
                                                              shapes && layer->flats ? cover : NULL });
      if (shapes)
        add_shapes (writer, drawing, layer, cover);
      else
        add_pixels (writer, drawing, i);
      writer->funcs->end (writer->data);
    }
}

void
ink_vectors_write (const InkDrawing *drawing, float zoom, const InkVectorFuncs *funcs, gpointer data, const InkJob *job)
{
  add_drawing (&(Writer) { funcs, data, zoom, job }, drawing);
}

void
ink_vectors_screen_matrix (const InkScreen *screen, double matrix[6])
{
  const InkVec way = ink_vec_unit (screen->step);
  const InkVec start =
      ink_vec_scale (ink_vec_add (screen->step, (InkVec) { -screen->step.y, screen->step.x }), screen->shift);

  memcpy (matrix, (double[]) { way.x, way.y, -way.y, way.x, start.x, start.y }, 6 * sizeof (double));
}
