#include "techniques/figure/ink-parts-list.h"

/* In units. */
#define MARGIN 22
#define FRAME_WIDTH 2.2f
#define RULE_WIDTH 1.2f
#define CELL 8

/* As shares of the letters' size: the room at the sides of a column, and above and below the rows. */
#define SIDE_ROOM 0.5f
#define END_ROOM 0.25f

/* Each try is this much smaller than the last. */
#define SHRINK 0.9f
#define TRIES 8
#define MOST_BLOCKS 3

#define LONGEST_NAME 40

/* Names come last and have no rule beside them, so that a user may make them longer. */
static const char *const headings[] = { N_ ("No."), N_ ("Qty"), N_ ("Name") };

/* One column of the rows from @first to @end. */
static char *
spell_column (const InkRoll *roll, int column, guint first, guint end)
{
  GString *text = g_string_new (NULL);

  for (guint i = first; i < MIN (end, roll->items->len); i++)
    {
      const InkItem *item = ink_roll_item (roll, i);
      const int      kept =
          (int) (g_utf8_offset_to_pointer (item->name, MIN (g_utf8_strlen (item->name, -1), LONGEST_NAME)) -
                 item->name);

      g_string_append (text, i > first ? "\n" : "");
      if (column == 2)
        g_string_append_printf (text, "%.*s%s", kept, item->name, item->name[kept] ? "…" : "");
      else
        g_string_append_printf (text, "%u", column ? item->count : i + 1);
    }
  return g_string_free (text, FALSE);
}

/* How much of the subject, and of what is taken, lies in @area. */
static guint
count_covered (const InkDraftsman *draftsman, InkArea area, float distance)
{
  const float cell    = ink_max (CELL * draftsman->frame->unit, 2);
  guint       covered = 0;

  for (int row = 0; area.low.y - distance + row * cell < area.high.y + distance; row++)
    for (int column = 0; area.low.x - distance + column * cell < area.high.x + distance; column++)
      {
        const InkVec at = { area.low.x - distance + column * cell, area.low.y - distance + row * cell };

        covered += *ink_plane_under (draftsman->frame->scene->depth.nearness, at) > 0;
        for (guint k = 0; k < draftsman->taken->len; k++)
          covered += ink_area_holds (g_array_index (draftsman->taken, InkArea, k), at);
      }
  return covered;
}

InkPartsList
ink_parts_list_place (const InkDraftsman *draftsman, const InkRoll *roll, float size, float distance)
{
  const InkScene *scene  = draftsman->frame->scene;
  const float     margin = MARGIN * draftsman->frame->unit, line = ink_words_measure ("0").y;
  InkPartsList    best = { 0 }, list = { 0 };
  guint           least = G_MAXUINT;

  for (int column = 0; column < 3; column += scene->volume ? 2 : 1)
    {
      g_autofree char *text = spell_column (roll, column, 0, G_MAXUINT);

      list.widths[column] =
          ink_max (ink_words_measure (text).x, ink_words_measure (_ (headings[column])).x) + 2 * SIDE_ROOM;
    }
  for (int try = 0; try < TRIES * MOST_BLOCKS * 4 && least; try++)
    {
      const int corner = try % 4, blocks = 1 + try / 4 % MOST_BLOCKS, smaller = try / (4 * MOST_BLOCKS);

      list.size = size * powf (SHRINK, smaller);
      list.rows = (roll->items->len + blocks - 1) / blocks;

      const InkVec extent = ink_vec_scale ((InkVec) { blocks * (list.widths[0] + list.widths[1] + list.widths[2]),
                                                      (list.rows + 1) * line + 4 * END_ROOM },
                                           list.size);
      const InkVec spare  = { scene->width - 2 * margin - extent.x, scene->height - 2 * margin - extent.y };

      list.area.low  = (InkVec) { margin + (corner < 2 ? 0 : spare.x), margin + (corner % 2 ? 0 : spare.y) };
      list.area.high = ink_vec_add (list.area.low, extent);

      const guint covered = ink_min (spare.x, spare.y) < 0 ? G_MAXUINT : count_covered (draftsman, list.area, distance);

      if (covered < least || least == G_MAXUINT)
        best = list;
      least = MIN (least, covered);
    }
  g_array_append_val (draftsman->taken, best.area);
  return best;
}

static void
draw_block (const InkDraftsman *draftsman, const InkRoll *roll, const InkPartsList *list, guint block, float rule)
{
  float x = list->area.low.x + block * list->size * (list->widths[0] + list->widths[1] + list->widths[2]);

  for (int column = 0; column < 3; x += list->size * list->widths[column++])
    {
      if (list->widths[column] == 0)
        continue;

      g_autofree char *text = spell_column (roll, column, block * list->rows, (block + 1) * list->rows),
                      *key = g_strdup_printf ("list %u %d", block, column), *head = g_strconcat (key, " heading", NULL);
      const float left = x + SIDE_ROOM * list->size;

      ink_draftsman_write (draftsman, head, _ (headings[column]), list->size,
                           (InkVec) { left, list->area.low.y + END_ROOM * list->size }, (InkVec) { 0 });
      ink_draftsman_write (draftsman, key, text, list->size, (InkVec) { left, rule + END_ROOM * list->size },
                           (InkVec) { 0 });
    }
}

void
ink_parts_list_draw (const InkDraftsman *draftsman, const InkRoll *roll, const InkPartsList *list)
{
  const InkArea area      = list->area;
  const float   rule      = area.low.y + (ink_words_measure ("0").y + 2 * END_ROOM) * list->size;
  const float   heights[] = { area.low.y, rule, area.high.y };

  if (count_covered (draftsman, area, 0) > 0)
    for (int row = 0; area.low.y + row * list->size / 4 < area.high.y; row++)
      ink_draftsman_clear (draftsman, (InkVec) { area.low.x, area.low.y + row * list->size / 4 },
                           (InkVec) { area.high.x, area.low.y + row * list->size / 4 }, list->size / 2);
  for (gsize k = 0; k < G_N_ELEMENTS (heights); k++)
    ink_draftsman_rule (draftsman, (InkVec) { area.low.x, heights[k] }, (InkVec) { area.high.x, heights[k] },
                        k == 1 ? RULE_WIDTH : FRAME_WIDTH);
  for (guint block = 0; block * list->rows < roll->items->len; block++)
    draw_block (draftsman, roll, list, block, rule);
}
