#include "drawing/ink-words.h"

#include <pango/pangocairo.h>

/* Text is laid out at this size, without hinting, and then scaled. So it is the same at every zoom. */
#define NOMINAL 100.0f

static void
clear_word (gpointer data)
{
  InkWord *word = data;

  g_free (word->key);
  g_free (word->text);
  cairo_path_destroy (word->outline);
}

GArray *
ink_words_new (void)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (InkWord));

  g_array_set_clear_func (words, clear_word);
  return words;
}

static PangoLayout *
lay_out (const char *text)
{
  PangoContext         *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font    = pango_font_description_from_string (INK_WORD_FONT);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);
  pango_font_description_set_absolute_size (font, NOMINAL * PANGO_SCALE);

  PangoLayout *layout = pango_layout_new (context);

  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  g_object_unref (context);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_text (layout, text, -1);
  return layout;
}

static InkVec
extent_of (PangoLayout *layout)
{
  int width, height;

  pango_layout_get_size (layout, &width, &height);
  return ink_vec_scale ((InkVec) { width, height }, 1 / (NOMINAL * PANGO_SCALE));
}

InkVec
ink_words_measure (const char *text)
{
  g_autoptr (PangoLayout) layout = lay_out (text);

  return extent_of (layout);
}

static void
draw_in_place (const InkWord *word, PangoLayout *layout, cairo_t *cr, void (*draw) (cairo_t *, PangoLayout *))
{
  cairo_save (cr);
  cairo_translate (cr, word->at.x, word->at.y);
  cairo_scale (cr, word->size / NOMINAL, word->size / NOMINAL);
  cairo_move_to (cr, 0, 0);
  draw (cr, layout);
  cairo_restore (cr);
}

/* Takes over @surface. */
static cairo_t *
context_on (cairo_surface_t *surface)
{
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  return cr;
}

void
ink_words_add (GArray *words, InkWord word)
{
  word.key  = g_strdup (word.key);
  word.text = g_utf8_make_valid (word.text, -1);

  g_autoptr (PangoLayout) layout = lay_out (word.text);
  cairo_t                *cr     = context_on (cairo_recording_surface_create (CAIRO_CONTENT_ALPHA, NULL));

  word.extent   = ink_vec_scale (extent_of (layout), word.size);
  word.baseline = pango_layout_get_baseline (layout) * word.size / (NOMINAL * PANGO_SCALE);
  word.leading  = word.extent.y / pango_layout_get_line_count (layout);
  draw_in_place (&word, layout, cr, pango_cairo_layout_path);
  cairo_set_tolerance (cr, 0.02);
  word.outline = cairo_copy_path_flat (cr);
  cairo_destroy (cr);
  g_array_append_val (words, word);
}

void
ink_word_show (const InkWord *word, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = lay_out (word->text);

  draw_in_place (word, layout, cr, pango_cairo_show_layout);
  cairo_new_path (cr);
}

static void
render_word (const InkWord *word, float zoom, InkTile *tile)
{
  guint8   cover[INK_TILE][INK_TILE] = { { 0 } };
  cairo_t *cr =
      context_on (cairo_image_surface_create_for_data (*cover, CAIRO_FORMAT_A8, INK_TILE, INK_TILE, INK_TILE));

  cairo_translate (cr, -tile->rect.x, -tile->rect.y);
  cairo_scale (cr, zoom, zoom);
  cairo_append_path (cr, word->outline);
  cairo_fill (cr);
  cairo_destroy (cr);
  for (int y = 0; y < INK_TILE; y++)
    for (int x = 0; x < INK_TILE; x++)
      {
        const float share = cover[y][x] / 255.0f;

        tile->r[y][x]     = ink_mix (tile->r[y][x], word->color.r, share);
        tile->g[y][x]     = ink_mix (tile->g[y][x], word->color.g, share);
        tile->b[y][x]     = ink_mix (tile->b[y][x], word->color.b, share);
        tile->alpha[y][x] = ink_mix (tile->alpha[y][x], 1, share);
      }
}

gboolean
ink_words_render (const GArray *words, float zoom, InkTile *tile)
{
  gboolean inked = FALSE;

  for (guint i = 0; i < words->len; i++)
    {
      const InkWord *word = ink_word (words, i);
      const InkVec   from = ink_vec_scale (ink_vec_step (word->at, (InkVec) { 1, 1 }, -word->size), zoom),
                   to     = ink_vec_scale (
                       ink_vec_step (ink_vec_add (word->at, word->extent), (InkVec) { 1, 1 }, word->size), zoom);

      if (to.x < tile->rect.x || to.y < tile->rect.y || from.x > tile->rect.x + INK_TILE ||
          from.y > tile->rect.y + INK_TILE)
        continue;
      render_word (word, zoom, tile);
      inked = TRUE;
    }
  return inked;
}

InkMarks *
ink_words_trace (const GArray *words)
{
  InkMarks          *marks  = ink_marks_new ();
  g_autoptr (GArray) points = ink_points_new ();

  for (guint i = 0; i < words->len; i++)
    {
      const InkWord      *word = ink_word (words, i);
      const cairo_path_t *path = word->outline;

      for (const cairo_path_data_t *step = path->data; step < path->data + path->num_data; step += step->header.length)
        {
          if (step->header.type == CAIRO_PATH_MOVE_TO)
            g_array_set_size (points, 0);
          if (step->header.type != CAIRO_PATH_CLOSE_PATH)
            g_array_append_val (points, ((InkPoint) { { step[1].point.x, step[1].point.y }, word->size / 20, 1 }));
          else if (points->len)
            {
              const InkPoint first = g_array_index (points, InkPoint, 0);

              g_array_append_val (points, first);
              ink_marks_add (marks, (InkStroke) { .color = word->color, .closed = TRUE }, (InkPoint *) points->data,
                             points->len);
            }
        }
    }
  return marks;
}
