/* Text that stays text. All is in the picture's pixels. A list of it is a GArray of InkWord. */
#pragma once

#include <cairo.h>

#include "drawing/ink-marks.h"
#include "drawing/ink-tile.h"

/* The system's own, which GIMP calls the same. */
#define INK_WORD_FONT "Sans-serif"

typedef struct
{
  char  *key;  /* What it stands for, by which a later drawing knows it again. */
  char  *text; /* It may have several lines. */
  InkVec at;   /* The top left corner of its first line. */
  float  size;
  InkRgb color;

  /* These are worked out when it is added. */
  InkVec        extent;
  float         baseline, leading; /* From its top to the first one, and from each to the next. */
  cairo_path_t *outline;
} InkWord;

GArray *ink_words_new (void);

/* Copies the key and the text. */
void ink_words_add (GArray *words, InkWord word);

static inline const InkWord *
ink_word (const GArray *words, guint index)
{
  return &g_array_index (words, InkWord, index);
}

/* The extent of @text at a size of 1. */
InkVec ink_words_measure (const char *text);

/* Sets a word as text, in the current color. */
void ink_word_show (const InkWord *word, cairo_t *cr);

/* Returns whether the tile has any ink. */
gboolean ink_words_render (const GArray *words, float zoom, InkTile *tile);

/* The outlines of the letters, for a pen. */
InkMarks *ink_words_trace (const GArray *words);
