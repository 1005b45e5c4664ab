#include "techniques/figure/ink-guides.h"

#include "techniques/figure/ink-draftsman.h"

/* In units. */
#define TRAIL_WIDTH 1.15f
#define SYMBOL_WIDTH 1.6f
#define GHOST_WIDTH 1.2f
#define GHOST_OUTLINE_WIDTH 2.0f

#define GHOST_PRESSURE 0.6f

/* In units: where the dash and the dot of a trail begin and end, and where the next dash begins. */
static const float dashes[][2] = { { 0, 20 }, { 25.5f, 27.5f } };
#define PERIOD 33

/* The pattern lies on the page, so that the trails of parts on one axis are one line. */
static void
add_trail (const InkDraftsman *draftsman, const InkNote *note)
{
  const gboolean turned =
      (fabsf (note->to.x - note->from.x) > fabsf (note->to.y - note->from.y) ? note->to.x - note->from.x
                                                                             : note->to.y - note->from.y) < 0;
  const InkVec from = turned ? note->to : note->from, to = turned ? note->from : note->to,
               way = ink_vec_unit (ink_vec_sub (to, from));
  const float unit = ink_max (draftsman->frame->unit, 0.2f), start = ink_vec_dot (from, way) / unit,
              end = ink_vec_dot (to, way) / unit;

  for (int period = ink_floor (start / PERIOD); period * PERIOD < end; period++)
    for (gsize k = 0; k < G_N_ELEMENTS (dashes); k++)
      {
        const float first = ink_max (period * PERIOD + dashes[k][0], start),
                    last  = ink_min (period * PERIOD + dashes[k][1], end);

        if (first < last)
          ink_draftsman_rule (draftsman, ink_vec_step (from, way, (first - start) * unit),
                              ink_vec_step (from, way, (last - start) * unit), TRAIL_WIDTH);
      }
}

/* Without gray, a ghost's lines are dashed. */
static void
add_ghosts (const InkFrame *frame, InkDrawing *drawing)
{
  const GArray        *notes  = frame->scene->notes;
  g_autoptr (InkMarks) lines  = ink_marks_new ();
  g_autoptr (GArray)   points = ink_points_new ();
  const gboolean       dashed = frame->common->bilevel;

  for (guint i = 0; i < notes->len; i++)
    {
      const InkNote *note = ink_note (notes, i), *next = i + 1 < notes->len ? note + 1 : NULL;
      const float    width = note->value ? GHOST_OUTLINE_WIDTH : GHOST_WIDTH;

      if (note->kind != INK_NOTE_GHOST)
        continue;
      if (! points->len)
        g_array_append_val (points, ((InkPoint) { note->from, width, 1 }));
      g_array_append_val (points, ((InkPoint) { note->to, width, 1 }));
      if (next && next->kind == note->kind && next->value == note->value &&
          ink_vec_distance (next->from, note->to) == 0)
        continue;
      ink_marks_add (lines, (InkStroke) { .id = i, .ends = INK_NO_ENDS }, (InkPoint *) points->data, points->len);
      g_array_set_size (points, 0);
    }

  const InkPen pen = {
    { .width = 1, .opacity = dashed ? 1 : GHOST_PRESSURE, .passes = 1, .dash = dashed ? 9 : 0, .dash_gap = 5 },
    frame->unit
  };

  ink_frame_add_inked (frame, drawing, N_ ("Ghosts"), ink_pen_draw (&pen, lines, frame->job));
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  const GArray *notes = frame->scene->notes;

  if (! notes)
    return;

  InkDraftsman draftsman = ink_draftsman_begin (frame);

  add_ghosts (frame, drawing);
  for (guint i = 0; i < notes->len; i++)
    if (ink_note (notes, i)->kind == INK_NOTE_TRAIL)
      add_trail (&draftsman, ink_note (notes, i));
    else if (ink_note (notes, i)->kind == INK_NOTE_SYMBOL)
      ink_draftsman_rule (&draftsman, ink_note (notes, i)->from, ink_note (notes, i)->to, SYMBOL_WIDTH);
  ink_draftsman_end (&draftsman, drawing, N_ ("Guide lines"));
}

const InkTechnique ink_technique_guides = { .ink = ink };
