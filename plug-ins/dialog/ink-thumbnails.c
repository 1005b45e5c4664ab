#include "dialog/ink-thumbnails.h"

#include "styles/ink-pipeline.h"

/* A thumbnail is a detail of a picture this high, since the whole at that size would show no strokes. */
#define LINES 320
#define DETAIL 0.42f

InkThumbnails *
ink_thumbnails_new (const InkStyle *style, const InkSource *source, int scale_factor)
{
  InkThumbnails *thumbnails = g_new (InkThumbnails, 1);

  *thumbnails = (InkThumbnails) { style, ink_source_ref (source),
                                  g_ptr_array_new_with_free_func ((GDestroyNotify) ink_settings_free), scale_factor,
                                  g_ptr_array_new_with_free_func (g_object_unref) };
  return thumbnails;
}

void
ink_thumbnails_free (gpointer data)
{
  InkThumbnails *thumbnails = data;

  ink_source_unref (thumbnails->source);
  g_ptr_array_unref (thumbnails->looks);
  g_ptr_array_unref (thumbnails->pictures);
  g_free (thumbnails);
}

/* Where the top layer has the most ink, in the picture's pixels. */
static InkVec
busiest_place (const InkDrawing *drawing, const InkJob *job)
{
  enum
  {
    CELL = 8
  };
  g_autoptr (InkPlane) ink = ink_plane_new (drawing->width / CELL + 1, drawing->height / CELL + 1, 1);
  const InkMarks *marks    = drawing->layers->len ? ink_drawing_layer (drawing, drawing->layers->len - 1)->marks : NULL;
  int             best     = ink->height / 2 * ink->width + ink->width / 2;

  for (guint i = 0; marks && i < marks->points->len; i++)
    {
      const InkVec at = ink_vec_scale (g_array_index (marks->points, InkPoint, i).at, drawing->zoom / CELL);

      *ink_plane_clamped (ink, (int) at.x, (int) at.y) += 1;
    }
  ink_plane_blur (ink, 0.15f * ink->height, job);
  for (int i = 0; i < ink->width * ink->height; i++)
    if (ink->data[i] > ink->data[best])
      best = i;

  const int column = best % ink->width, row = best / ink->width;

  return (InkVec) { (column + 0.5f) * CELL, (row + 0.5f) * CELL };
}

static InkView
choose_view (const InkDrawing *drawing, int scale_factor, const InkJob *job)
{
  const int    width = INK_THUMBNAIL_WIDTH * scale_factor, height = INK_THUMBNAIL_HEIGHT * scale_factor;
  const float  zoom   = height / (DETAIL * MIN (drawing->width, drawing->height));
  const InkVec middle = ink_vec_scale (busiest_place (drawing, job), zoom);

  return (InkView) { zoom,
                     { ink_clamp (middle.x - width / 2.0f, 0, drawing->width * zoom - width),
                       ink_clamp (middle.y - height / 2.0f, 0, drawing->height * zoom - height), width, height } };
}

void
ink_thumbnails_draw (gpointer data, const InkJob *job)
{
  InkThumbnails          *thumbnails = data;
  g_autoptr (InkSource)   small      = thumbnails->style->orbit ? ink_source_ref (thumbnails->source)
                                                                : ink_source_reduce (thumbnails->source, LINES, job);
  g_autoptr (InkPipeline) pipeline   = ink_pipeline_new (thumbnails->style);
  InkView                 view       = { 0 };

  for (guint i = 0; i < thumbnails->looks->len; i++)
    {
      InkSettings *look = thumbnails->looks->pdata[i];

      InkOrbitParams *orbit = G_STRUCT_MEMBER_P (look->values, thumbnails->style->orbit);

      if (thumbnails->style->orbit)
        {
          orbit->width  = 2 * INK_THUMBNAIL_WIDTH;
          orbit->height = 2 * INK_THUMBNAIL_HEIGHT;
        }

      ink_settings_parse (look, "objects= except=", NULL);

      /* Marks a little larger than they really are, so that their kind can be made out. */
      ((InkCommonParams *) look->values)->scale =
          1.7 * (thumbnails->style->orbit ? LINES : MIN (small->width, small->height)) / 1080;

      g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, small, look, 0, job, NULL);

      if (! drawing)
        return;
      if (thumbnails->style->orbit)
        view = ink_view_whole (drawing, thumbnails->scale_factor / 2.0f);
      else if (i == 0)
        view = choose_view (drawing, thumbnails->scale_factor, job);
      g_ptr_array_add (thumbnails->pictures, ink_picture_of_drawing (drawing, view, job));
    }
}
