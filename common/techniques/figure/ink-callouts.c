#include "techniques/figure/ink-callouts.h"

#include "techniques/figure/ink-bearings.h"
#include "techniques/figure/ink-leaders.h"
#include "techniques/figure/ink-parts-list.h"

/* In units. The casing keeps a leader apart from the lines that it crosses. */
#define LEADER 1.3f
#define CASING 4.2f
#define DOT 7
#define BALLOON 1.6f
#define MARGIN 10

/* As multiples of the letters' size. */
#define RADIUS 0.86f
#define RING_DISTANCE 1.9f
#define RING_PITCH 2.1f
#define COLUMN_DISTANCE 0.9f
#define COLUMN_PITCH 1.4f
#define SHOULDER 0.55f
#define LIST_SIZE 0.85f

/* For want of room, letters shrink in such steps, down to this share. Then the smallest parts go without. */
#define SHRINK 0.92f
#define SMALLEST 0.55f

/* The share of the places that is filled before that. With all of them taken, leaders would run far. */
#define FULL 0.75f

/* Around a number, where the subject is looked for. */
#define PROBES 16

/* clang-format off */
static const InkChoice callout_choices[] = {
  { "none", N_("None") }, { "numbers", N_("Numbers and a list") }, { "names", N_("Names") }, { NULL },
};

#define FIGURE .stage = INK_STAGE_ANALYZE, .section = N_("Figure")

const InkParam ink_callout_params[] = {
  { "callouts", INK_CHOICE (InkFigureParams, callouts, callout_choices), .initial = "none", FIGURE, .label = N_("Callouts"),
    .help = N_("Label each part that can be seen, in the margin. Like parts share one label") },
  { "text-size", INK_DOUBLE (InkFigureParams, text_size), .initial = "30", .legal = { 4, 400 }, .slider = { 14, 70 }, FIGURE,
    .label = N_("Text size"), .help = N_("The size of a figure’s letters, in pixels times the scale. They shrink where room is short") },
  { "balloons", INK_BOOLEAN (InkFigureParams, balloons), .initial = "true", FIGURE, .only_if = "callouts=numbers",
    .label = N_("Circle the numbers"), .help = N_("Draw a balloon around each number") },
  { "parts-list", INK_BOOLEAN (InkFigureParams, parts_list), .initial = "true", FIGURE, .only_if = "callouts=numbers", .beside = TRUE,
    .label = N_("List"), .help = N_("Add a table of the numbers, with each part’s name and how many there are") },
  { NULL },
};
/* clang-format on */

static InkArea
room_within (const InkFrame *frame, InkVec margin)
{
  const InkVec half = { frame->scene->width / 2.0f, frame->scene->height / 2.0f };
  const InkVec edge = { ink_min (margin.x + MARGIN * frame->unit, 0.8f * half.x),
                        ink_min (margin.y + MARGIN * frame->unit, 0.8f * half.y) };

  return (InkArea) { edge, ink_vec_sub (ink_vec_scale (half, 2), edge) };
}

static void
add_leader (const InkDraftsman *draftsman, InkVec point, InkVec end)
{
  const float unit = draftsman->frame->unit;

  ink_draftsman_clear (draftsman, point, end, CASING * unit);
  ink_draftsman_clear (draftsman, point, point, (DOT + CASING - LEADER) * unit);
  ink_draftsman_rule (draftsman, point, end, LEADER);
  ink_draftsman_rule (draftsman, point, point, DOT);
}

static gboolean
is_on_subject (const InkScene *scene, InkVec at, float radius)
{
  for (int k = 0; k < 2 * PROBES; k++)
    if (*ink_plane_under (scene->depth.nearness,
                          ink_vec_add (at, ink_vec_turn ((InkVec) { k < PROBES ? radius : radius / 3, 0 },
                                                         2 * INK_PI * k / PROBES))) > 0)
      return TRUE;
  return FALSE;
}

/* Numbers keep off the picture, unless that leaves hardly any paper. */
static GArray *
ring_for (const InkDraftsman *draftsman, const InkRoll *roll, float size)
{
  GArray *places = ink_leaders_ring (roll, room_within (draftsman->frame, (InkVec) { RADIUS * size, RADIUS * size }),
                                     RING_DISTANCE * size, RING_PITCH * size);

  ink_leaders_avoid (places, draftsman->taken, (InkVec) { 1.3f * RADIUS * size, 1.3f * RADIUS * size });

  GArray *clear = g_array_new (FALSE, FALSE, sizeof (InkVec));

  for (guint i = 0; i < places->len; i++)
    if (! is_on_subject (draftsman->frame->scene, g_array_index (places, InkVec, i), 1.15f * RADIUS * size))
      g_array_append_val (clear, g_array_index (places, InkVec, i));
  if (clear->len > places->len / 3)
    g_array_append_vals (g_array_set_size (places, 0), clear->data, clear->len);
  g_array_unref (clear);

  return places;
}

/* The columns leave room for the widest name, which is so @wide at a size of 1. */
static GArray *
columns_for (const InkDraftsman *draftsman, const InkRoll *roll, float size, float wide)
{
  const float width  = (wide + 1.5f * SHOULDER) * size;
  GArray     *places = ink_leaders_columns (roll, room_within (draftsman->frame, (InkVec) { width, size }),
                                            COLUMN_DISTANCE * size, COLUMN_PITCH * size);

  ink_leaders_avoid (places, draftsman->taken, (InkVec) { width, 0.7f * size });
  return places;
}

/* With names that are @wide, and else with numbers. Shortens the roll if even the smallest letters leave no room. */
static float
fit_size (const InkDraftsman *draftsman, InkRoll *roll, float size, float wide)
{
  const float side = ink_min (draftsman->frame->scene->width - roll->hull[0], -roll->hull[INK_HULL_SIDES / 2]) -
                     MARGIN * draftsman->frame->unit;
  float share = 1;

  for (;; share *= SHRINK)
    {
      g_autoptr (GArray) places =
          wide > 0 ? columns_for (draftsman, roll, share * size, wide) : ring_for (draftsman, roll, share * size);

      if (share * SHRINK < SMALLEST)
        ink_roll_shorten (roll, (guint) (FULL * places->len));
      if (share * SHRINK < SMALLEST ||
          (roll->items->len <= FULL * places->len && (wide == 0 || (wide + 1.5f * SHOULDER) * share * size <= side)))
        return share * size;
    }
}

static char *
key_of (const InkItem *item, const char *what)
{
  return g_strdup_printf ("%s of %s", what, item->name);
}

static void
add_numbers (const InkDraftsman *draftsman, InkRoll *roll, const InkFigureParams *params, float wanted)
{
  const float        size   = fit_size (draftsman, roll, wanted, 0);
  const InkPartsList list   = params->parts_list && roll->items->len
                                  ? ink_parts_list_place (draftsman, roll, LIST_SIZE * wanted, size)
                                  : (InkPartsList) { 0 };
  g_autoptr (GArray) places = ring_for (draftsman, roll, size);

  ink_roll_shorten (roll, places->len);
  ink_leaders_assign (roll, places);
  for (guint i = 0; i < roll->items->len; i++)
    {
      const InkItem   *item  = ink_roll_item (roll, i);
      const InkVec     place = g_array_index (places, InkVec, i), way = ink_vec_unit (ink_vec_sub (item->point, place));
      g_autofree char *text = g_strdup_printf ("%u", i + 1), *key = key_of (item, "number");

      if (ink_vec_distance (item->point, place) > RADIUS * size)
        add_leader (draftsman, item->point, ink_vec_step (place, way, RADIUS * size));
      ink_draftsman_clear (draftsman, place, place, 2 * RADIUS * size);
      if (params->balloons)
        ink_draftsman_circle (draftsman, place, RADIUS * size, BALLOON);
      ink_draftsman_write (draftsman, key, text, i + 1 < 100 ? size : 0.75f * size, place, (InkVec) { 0.5f, 0.5f });
    }
  if (list.rows)
    ink_parts_list_draw (draftsman, roll, &list);
}

static void
add_names (const InkDraftsman *draftsman, InkRoll *roll, float wanted)
{
  const float middle = (roll->hull[0] - roll->hull[INK_HULL_SIDES / 2]) / 2;
  float       wide   = 1;

  for (guint i = 0; i < roll->items->len; i++)
    wide = ink_max (wide, ink_words_measure (ink_roll_item (roll, i)->name).x);

  const float        size   = fit_size (draftsman, roll, wanted, wide);
  g_autoptr (GArray) places = columns_for (draftsman, roll, size, wide);

  ink_leaders_assign (roll, places);
  for (guint i = 0; i < roll->items->len; i++)
    {
      const InkItem *item  = ink_roll_item (roll, i);
      const InkVec   place = g_array_index (places, InkVec, i), out = { place.x > middle ? size : -size, 0 },
                   start   = ink_vec_step (place, out, 1.5f * SHOULDER);
      g_autofree char *key = key_of (item, "name");

      ink_draftsman_clear (draftsman, start, ink_vec_step (start, out, ink_words_measure (item->name).x), 1.2f * size);
      add_leader (draftsman, item->point, place);
      ink_draftsman_rule (draftsman, place, ink_vec_step (place, out, SHOULDER), LEADER);
      ink_draftsman_write (draftsman, key, item->name, size, start, (InkVec) { out.x < 0, 0.5f });
    }
}

static void
keep_clear_of_symbol (const InkDraftsman *draftsman)
{
  const GArray *notes = draftsman->frame->scene->notes;
  InkArea       area  = { { G_MAXFLOAT, G_MAXFLOAT }, { 0 } };

  for (guint i = 0; notes && i < notes->len; i++)
    if (ink_note (notes, i)->kind == INK_NOTE_SYMBOL)
      {
        const InkVec at = ink_note (notes, i)->to;

        area = (InkArea) { { ink_min (area.low.x, at.x), ink_min (area.low.y, at.y) },
                           { ink_max (area.high.x, at.x), ink_max (area.high.y, at.y) } };
      }
  if (area.low.x <= area.high.x)
    g_array_append_val (draftsman->taken, area);
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  const InkFigureParams *params    = frame->params;
  const float            size      = ink_max (params->text_size * frame->unit, 2);
  InkDraftsman           draftsman = ink_draftsman_begin (frame);

  keep_clear_of_symbol (&draftsman);
  if (params->orientation)
    ink_bearings_add_compass (&draftsman, size);
  if (params->scale_bar)
    ink_bearings_add_scale_bar (&draftsman, size);
  if (params->callouts)
    {
      InkRoll roll = ink_roll_call (frame, params->callouts == INK_CALLOUTS_NAMES);

      if (roll.items->len && params->callouts == INK_CALLOUTS_NAMES)
        add_names (&draftsman, &roll, size);
      else if (roll.items->len)
        add_numbers (&draftsman, &roll, params, size);
      g_array_unref (roll.items);
    }
  ink_draftsman_end (&draftsman, drawing, N_ ("Leaders"));
}

const InkTechnique ink_technique_callouts = { .ink = ink, .draws_lines = TRUE };
