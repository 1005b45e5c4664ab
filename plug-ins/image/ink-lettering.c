#include "image/ink-lettering.h"

#include "image/ink-layers.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"

#define PARASITE_GROUP "inkpass-labels"
#define PARASITE_WORD "inkpass-word"

/* In pixels: a layer that is this much narrower than its text has had its lines broken. */
#define WRAPPED 4

/* In pixels: a line spacing of less only makes up for rounding. */
#define ROUNDED 2.5

static GimpFont *
find_font (void)
{
  g_autofree GimpFont **fonts = gimp_fonts_get_list ("^" INK_WORD_FONT "$");

  return fonts ? *fonts : NULL;
}

InkDrawing *
ink_lettering_split (const InkDrawing *drawing, const GArray **words)
{
  *words = NULL;
  return ink_drawing_find (drawing, INK_WORDS_LABEL) >= 0 && find_font () ? ink_drawing_without_words (drawing, words)
                                                                          : ink_drawing_ref (drawing);
}

gboolean
ink_lettering_is_group (GimpItem *item)
{
  return gimp_item_is_group (item) && ink_parasite_exists (item, PARASITE_GROUP);
}

static GimpItem *
find_folder (GimpItem *group)
{
  g_autofree GimpItem **children = gimp_item_get_children (group);

  for (GimpItem **child = children; *child; child++)
    if (ink_lettering_is_group (*child))
      return *child;
  return NULL;
}

static GimpItem *
add_folder (GimpItem *group)
{
  GimpImage           *image  = gimp_item_get_image (group);
  GimpLayer           *folder = GIMP_LAYER (gimp_group_layer_new (image, _ (INK_WORDS_LABEL)));
  g_autoptr (GKeyFile) record = ink_parasite_new ();

  gimp_layer_set_mode (folder, GIMP_LAYER_MODE_NORMAL);
  ink_layers_set_mixing (folder);
  ink_parasite_attach (GIMP_ITEM (folder), PARASITE_GROUP, record);
  gimp_image_insert_layer (image, folder, GIMP_LAYER (group), 0);
  gimp_item_set_expanded (GIMP_ITEM (folder), FALSE);
  return GIMP_ITEM (folder);
}

/* A layer that Inkpass has lettered, and what it noted on it. */
typedef struct
{
  GimpItem *layer;
  GKeyFile *record;
} Label;

static void
clear_label (gpointer label)
{
  g_key_file_unref (((Label *) label)->record);
}

static GArray *
list_labels (GimpItem *folder)
{
  GArray               *labels   = g_array_new (FALSE, FALSE, sizeof (Label));
  g_autofree GimpItem **children = folder ? gimp_item_get_children (folder) : NULL;

  g_array_set_clear_func (labels, clear_label);
  for (GimpItem **child = children; child && *child; child++)
    {
      const Label label = { *child, ink_parasite_read (*child, PARASITE_WORD, NULL) };

      if (label.record)
        g_array_append_val (labels, label);
    }
  return labels;
}

static gboolean
says (GKeyFile *record, const char *key, const char *text)
{
  g_autofree char *own = g_key_file_get_string (record, INK_RECORD_HEAD, key, NULL);

  return g_strcmp0 (own, text) == 0;
}

static void
note_word (GimpItem *layer, const InkWord *word)
{
  g_autoptr (GKeyFile) record = ink_parasite_new ();

  g_key_file_set_string (record, INK_RECORD_HEAD, "key", word->key);
  g_key_file_set_string (record, INK_RECORD_HEAD, "text", word->text);
  g_key_file_set_integer (record, INK_RECORD_HEAD, "x", (int) word->at.x);
  g_key_file_set_integer (record, INK_RECORD_HEAD, "y", (int) word->at.y);
  g_key_file_set_double (record, INK_RECORD_HEAD, "size", word->size);
  g_key_file_set_integer (record, INK_RECORD_HEAD, "color", (int) ink_rgb_pack (word->color));
  ink_parasite_attach (layer, PARASITE_WORD, record);
}

static void
set_color (GimpTextLayer *layer, InkRgb ink)
{
  GeglColor *color = gegl_color_new (NULL);

  gegl_color_set_pixel (color, babl_format ("R'G'B' float"), &ink);
  gimp_text_layer_set_color (layer, color);
  g_object_unref (color);
}

static int
count_lines (const char *text)
{
  int lines = 1;

  for (; *text; text++)
    lines += *text == '\n';
  return lines;
}

/* GIMP rounds the height of each line up to whole pixels, which adds up in a long list. */
static void
set_leading (GimpTextLayer *layer, const InkWord *word)
{
  g_autofree char *text  = gimp_text_layer_get_text (layer);
  const int        lines = text ? count_lines (text) : 1;

  if (lines == 1)
    return;
  gimp_text_layer_set_line_spacing (layer, 0);
  gimp_text_layer_set_line_spacing (layer,
                                    word->leading - (double) gimp_drawable_get_height (GIMP_DRAWABLE (layer)) / lines);
}

static void
add_label (GimpItem *folder, GimpFont *font, const InkWord *word, const char *text)
{
  GimpImage     *image = gimp_item_get_image (folder);
  GimpTextLayer *layer = gimp_text_layer_new (image, text, font, word->size, gimp_unit_pixel ());

  if (! layer)
    return;
  gimp_image_insert_layer (image, GIMP_LAYER (layer), GIMP_LAYER (folder), 0);
  gimp_text_layer_set_hint_style (layer, GIMP_TEXT_HINT_STYLE_NONE);
  set_leading (layer, word);
  set_color (layer, word->color);
  gimp_layer_set_mode (GIMP_LAYER (layer), GIMP_LAYER_MODE_NORMAL);
  ink_layers_set_mixing (GIMP_LAYER (layer));
  gimp_layer_set_offsets (GIMP_LAYER (layer), (int) word->at.x, (int) word->at.y);
  note_word (GIMP_ITEM (layer), word);
}

/* Changes only what the drawing has changed. */
static void
follow (const Label *label, const InkWord *word)
{
  GimpTextLayer *layer = GIMP_TEXT_LAYER (label->layer);
  const InkRect  place = ink_pixels_rect (GIMP_DRAWABLE (layer));

  if (g_key_file_get_double (label->record, INK_RECORD_HEAD, "size", NULL) != word->size)
    {
      gimp_text_layer_set_font_size (layer, word->size, gimp_unit_pixel ());
      set_leading (layer, word);
    }
  if (g_key_file_get_integer (label->record, INK_RECORD_HEAD, "color", NULL) != (int) ink_rgb_pack (word->color))
    set_color (layer, word->color);
  gimp_layer_set_offsets (
      GIMP_LAYER (layer),
      place.x + (int) word->at.x - g_key_file_get_integer (label->record, INK_RECORD_HEAD, "x", NULL),
      place.y + (int) word->at.y - g_key_file_get_integer (label->record, INK_RECORD_HEAD, "y", NULL));
  note_word (label->layer, word);
}

/* Removes a label, or hides it if there may be work of the user's in it. What was typed is noted, since scaling the
 * image turns the layer into pixels. */
static void
retire (const Label *label)
{
  g_autofree char *typed =
      gimp_item_is_text_layer (label->layer) ? gimp_text_layer_get_text (GIMP_TEXT_LAYER (label->layer)) : NULL;

  if (typed && says (label->record, "text", typed))
    {
      gimp_image_remove_layer (gimp_item_get_image (label->layer), GIMP_LAYER (label->layer));
      return;
    }
  if (typed)
    g_key_file_set_string (label->record, INK_RECORD_HEAD, "typed", typed);
  g_key_file_set_boolean (label->record, INK_RECORD_HEAD, "retired", TRUE);
  ink_parasite_attach (label->layer, PARASITE_WORD, label->record);
  gimp_item_set_visible (label->layer, FALSE);
}

/* Takes the word's label out of @labels, if it can serve again. */
static void
put_word (GimpItem *folder, GimpFont *font, GArray *labels, const InkWord *word)
{
  for (guint i = 0; i < labels->len; i++)
    {
      const Label     *label = &g_array_index (labels, Label, i);
      g_autofree char *typed = g_key_file_get_string (label->record, INK_RECORD_HEAD, "typed", NULL);

      if (! says (label->record, "key", word->key) || ! says (label->record, "text", word->text))
        continue;
      if (typed)
        {
          add_label (folder, font, word, typed);
          gimp_image_remove_layer (gimp_item_get_image (folder), GIMP_LAYER (label->layer));
        }
      else if (gimp_item_is_text_layer (label->layer) &&
               ! g_key_file_get_boolean (label->record, INK_RECORD_HEAD, "retired", NULL))
        follow (label, word);
      else
        continue;
      g_array_remove_index (labels, i);
      return;
    }
  add_label (folder, font, word, word->text);
}

void
ink_lettering_put (GimpItem *group, const GArray *words)
{
  GimpItem          *found = find_folder (group), *folder = found || ! words ? found : add_folder (group);
  g_autoptr (GArray) labels = list_labels (found);
  GimpFont          *font   = words ? find_font () : NULL;

  for (guint i = 0; words && i < words->len; i++)
    put_word (folder, font, labels, ink_word (words, i));
  for (guint i = 0; i < labels->len; i++)
    retire (&g_array_index (labels, Label, i));

  g_autofree GimpItem **left = folder ? gimp_item_get_children (folder) : NULL;

  if (left && ! *left)
    gimp_image_remove_layer (gimp_item_get_image (group), GIMP_LAYER (folder));
}

static gboolean
is_plain (GimpTextLayer *layer)
{
  g_autofree char *font = gimp_resource_get_name (GIMP_RESOURCE (gimp_text_layer_get_font (layer)));

  return g_strcmp0 (font, INK_WORD_FONT) == 0 && gimp_text_layer_get_justification (layer) == GIMP_TEXT_JUSTIFY_LEFT &&
         gimp_text_layer_get_base_direction (layer) == GIMP_TEXT_DIRECTION_LTR &&
         gimp_text_layer_get_indent (layer) == 0 && fabs (gimp_text_layer_get_line_spacing (layer)) < ROUNDED &&
         gimp_text_layer_get_letter_spacing (layer) == 0 && ! gimp_layer_get_mask (GIMP_LAYER (layer));
}

gboolean
ink_lettering_read (GimpItem *item, GArray *words)
{
  GimpTextLayer   *layer = gimp_item_is_text_layer (item) ? GIMP_TEXT_LAYER (item) : NULL;
  g_autofree char *text  = layer ? gimp_text_layer_get_text (layer) : NULL;
  GimpUnit        *unit  = NULL;
  double           across, down;

  if (! text || ! is_plain (layer))
    return FALSE;

  const InkRect place = ink_pixels_rect (GIMP_DRAWABLE (layer));
  const double  size  = gimp_text_layer_get_font_size (layer, &unit);
  GeglColor    *color = gimp_text_layer_get_color (layer);
  InkWord       word  = { "", text, { place.x, place.y } };

  gimp_image_get_resolution (gimp_item_get_image (item), &across, &down);
  word.size = (float) gimp_units_to_pixels (size, unit, down);
  gegl_color_get_pixel (color, babl_format ("R'G'B' float"), &word.color);
  g_object_unref (color);
  if (ink_words_measure (text).x * word.size > place.width + WRAPPED + 0.03f * place.width)
    return FALSE;
  ink_words_add (words, word);
  return TRUE;
}
