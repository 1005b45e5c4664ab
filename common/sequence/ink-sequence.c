/* Turns an order into settings and a list of frames. */
#include "sequence/ink-sequence.h"

#include "sequence/ink-sequence-private.h"
#include "settings/ink-presets.h"
#include "styles/ink-registry.h"
#include "styles/ink-stack-presets.h"

#define MOST_FRAMES 1000000

typedef InkSequenceParams Params;

/* Only the settings text has these. They can name any frame, where -1 has another meaning for "first" and "last". */
typedef struct
{
  int first, last;
} Range;

/* clang-format off */
static const InkChoice method_choices[] = {
  { "auto", N_("Automatic") }, { "stateless", N_("Anchored in the surfaces") }, { "tracked", N_("Tracked from frame to frame") }, { NULL },
};

static const InkParam params_table[] = {
  { "first", INK_INT (Params, first), .initial = "-1", .legal = { -1, INK_LAST_FRAME }, .slider = { -1, 250 }, .per_picture = TRUE, .label = N_("First"),
    .help = N_("The first frame to draw, or −1 for the first that there is") },
  { "last", INK_INT (Params, last), .initial = "-1", .legal = { -1, INK_LAST_FRAME }, .slider = { -1, 250 }, .per_picture = TRUE, .beside = TRUE, .label = N_("Last"),
    .help = N_("The last frame to draw, or −1 for the last that there is; for a model, that of one turn") },
  { "step", INK_INT (Params, step), .initial = "1", .legal = { 1, INK_LAST_FRAME }, .slider = { 1, 10 }, .label = N_("Step"), .help = N_("Draw every so many frames") },
  { "turn", INK_DOUBLE (Params, turn), .initial = "5", .legal = { -180, 180 }, .slider = { -15, 15 }, .label = N_("Turn"),
    .help = N_("The degrees by which a mesh or a volume turns in each frame") },
  { "boil", INK_DOUBLE (Params, boil), .initial = "0", .legal = { 0, 10 }, .slider = { 0, 1 }, .label = N_("Boil"),
    .help = N_("How fast the lines’ wobble changes. At 0 it stands still, and at 1 it is new in each frame") },
  { "hold", INK_INT (Params, hold), .initial = "1", .legal = { 1, 1000 }, .slider = { 1, 6 }, .beside = TRUE, .label = N_("Hold"),
    .help = N_("For how many frames each state of the boil is held: 2 is on twos") },
  { "method", INK_CHOICE (Params, method, method_choices), .initial = "auto", .label = N_("Marks are"),
    .help = N_("How marks stay on their surfaces. Automatic anchors them where the passes and the style allow it") },
  { "parts", INK_INT (Params, parts), .initial = "1", .legal = { 1, MOST_FRAMES }, .hidden = TRUE, .per_picture = TRUE, .label = N_("Parts"),
    .help = N_("Into how many runs of frames the job is split") },
  { "part", INK_INT (Params, part), .initial = "1", .legal = { 1, MOST_FRAMES }, .hidden = TRUE, .per_picture = TRUE, .label = N_("Part"),
    .help = N_("Which of those this call draws, counted from 1") },
  { "overwrite", INK_BOOLEAN (Params, overwrite), .initial = "false", .per_picture = TRUE, .label = N_("Overwrite changed and other files"),
    .help = N_("Replace frames that Inkpass did not write, or that were changed since. An input is never replaced") },
  { NULL },
};

static const InkParam range_table[] = {
  { "first-frame", INK_INT (Range, first), .initial = "-10000000", .legal = { NO_FRAME, INK_LAST_FRAME } },
  { "last-frame", INK_INT (Range, last), .initial = "-10000000", .legal = { NO_FRAME, INK_LAST_FRAME } },
  { NULL },
};
/* clang-format on */

static const InkParamTable tables[] = { { params_table }, { NULL } };

const InkSchema ink_sequence_schema = { "sequence", sizeof (Params), tables };

static const InkParamTable range_tables[] = { { range_table }, { NULL } };

static const InkSchema range_schema = { "range", sizeof (Range), range_tables };

static GArray *
make_stack (const InkSequenceOrder *order, GError **error)
{
  g_autofree char    *lower  = g_strstrip (g_ascii_strdown (order->style ? order->style : "", -1));
  const InkStyle     *style  = ink_styles_find (lower);
  const char         *preset = order->preset ? order->preset : "";
  g_autoptr (GString) names  = g_string_new (NULL);

  if (g_str_equal (lower, INK_STACK))
    return ink_stack_load (order->preset_folder, *preset ? preset : ink_stack_schema.presets->name, error);
  for (const InkStyle *const *each = ink_styles; *each; each++)
    g_string_append_printf (names, "%s, ", (*each)->schema.name);
  if (! style)
    {
      ink_fail (error, INK_ERROR_SETTINGS, _ ("There is no style called “%s”. Use one of: %s."), lower,
                g_string_append (names, INK_STACK)->str);
      return NULL;
    }

  g_autoptr (GArray) stack    = ink_stack_new ();
  InkSettings       *settings = ink_stack_add (stack, style, NULL);

  return ! *preset || ink_presets_apply (settings, order->preset_folder, preset, error) ? g_steal_pointer (&stack)
                                                                                        : NULL;
}

/* A name that both the style and the view have, such as the light's, sets both. */
static gboolean
apply_text (InkSequence *sequence, const char *text, GError **error)
{
  InkSettings *const all[] = { sequence->own, sequence->range, ink_footage_settings (sequence->footage) };
  g_auto (GStrv)     pairs = ink_settings_split (text, error);

  for (char **pair = pairs; pair && *pair; pair++)
    {
      g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);
      gboolean       known = FALSE;

      for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
        if (all[i] && ink_settings_find (all[i], parts[0], NULL))
          {
            known = TRUE;
            if (! ink_settings_set (all[i], parts[0], parts[1], error))
              return FALSE;
          }
      if ((! known || ink_stack_has (sequence->stack, parts[0])) &&
          ! ink_stack_set (sequence->stack, parts[0], parts[1], error))
        return FALSE;
    }
  return pairs != NULL;
}

/* A model that is not numbered makes one turn. */
static void
find_span (InkSequence *sequence)
{
  const InkFrames *shot = ink_footage_frames (sequence->footage);
  const double     turn = fabs (ink_sequence_params (sequence)->turn);

  sequence->next = sequence->first = shot->first;
  sequence->last = ! shot->numbered && ! sequence->is_still && ink_footage_is_model (sequence->footage) && turn >= 0.01
                       ? (int) lround (360 / turn)
                       : shot->last;
}

static int
choose_end (int exact, int given, int own)
{
  if (exact != NO_FRAME)
    return exact;
  return given >= 0 ? given : own;
}

static gboolean
list_frames (InkSequence *sequence, GError **error)
{
  const Params    *params = sequence->own->values;
  const Range     *range  = sequence->range->values;
  const InkFrames *shot   = ink_footage_frames (sequence->footage);
  const int        first  = choose_end (range->first, params->first, sequence->first);
  const int        last =
      choose_end (range->last, params->last, shot->numbered ? sequence->last : MAX (sequence->last, first));
  GArray *all = sequence->all_frames;

  for (int frame = first; frame <= last && all->len <= MOST_FRAMES; frame += params->step)
    if (ink_frames_from (shot, frame) == frame)
      g_array_append_val (all, frame);
  if (last < first || all->len > MOST_FRAMES || params->part > params->parts)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("Frames %d to %d, part %d of %d, cannot be drawn. The last must not come before the first, nor "
                        "the part after the last part; and the limit is a million frames."),
                     first, last, params->part, params->parts);
  if (all->len == 0)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("None of the inputs is among the frames %d to %d. Theirs run from %d to %d."), first, last,
                     shot->first, shot->last);

  const gint64 count = all->len, start = count * (params->part - 1) / params->parts;

  g_array_append_vals (sequence->frames, &g_array_index (all, int, start),
                       count * params->part / params->parts - start);
  return TRUE;
}

static GArray *
new_numbers (void)
{
  return g_array_new (FALSE, FALSE, sizeof (int));
}

static gboolean
names_frames (const InkSequence *sequence)
{
  const Params *params = sequence->own->values;
  const Range  *range  = sequence->range->values;

  return ink_footage_frames (sequence->footage)->numbered || MAX (params->first, params->last) >= 0 ||
         MAX (range->first, range->last) > NO_FRAME;
}

/* A model keeps its size and place while it turns, unless @text says otherwise. Renders have no such setting. */
static void
make_shot (InkSequence *sequence, const char *text)
{
  ink_footage_set_shot (sequence->footage, shot_of (sequence, 0));
  ink_settings_set (sequence->reader.orbit ? sequence->drawing : ink_footage_settings (sequence->footage), "framing",
                    "turntable", NULL);
  apply_text (sequence, text, NULL);
}

InkSequence *
ink_sequence_new (const InkSequenceOrder *order, GError **error)
{
  GArray *stack = make_stack (order, error);

  if (! stack)
    return NULL;

  g_autoptr (InkSequence) sequence = g_new (InkSequence, 1);

  *sequence = (InkSequence) { stack,
                              ink_stack_reader (stack),
                              ink_stack_item (stack, 0)->settings,
                              ink_settings_copy (order->own),
                              ink_settings_new (&range_schema),
                              .easel      = ink_easel_new (),
                              .shots      = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_shot_free),
                              .frames     = new_numbers (),
                              .all_frames = new_numbers (),
                              .samples    = new_numbers (),
                              .drawn = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ink_drawing_unref) };
  for (guint i = 0; i < stack->len; i++)
    g_ptr_array_add (sequence->shots, ink_shot_new ());
  sequence->footage = ink_footage_new (order->inputs, &sequence->reader, order->load, error);
  if (! sequence->footage || ! apply_text (sequence, order->text, error))
    return NULL;
  sequence->is_still = order->one_picture && ! names_frames (sequence);
  if (! sequence->is_still)
    make_shot (sequence, order->text);
  find_span (sequence);
  return list_frames (sequence, error) ? g_steal_pointer (&sequence) : NULL;
}

void
ink_sequence_free (InkSequence *sequence)
{
  g_hash_table_unref (sequence->drawn);
  g_array_unref (sequence->samples);
  g_array_unref (sequence->all_frames);
  g_array_unref (sequence->frames);
  ink_easel_free (sequence->easel);
  g_clear_pointer (&sequence->footage, ink_footage_free);
  g_ptr_array_unref (sequence->shots);
  g_array_unref (sequence->stack);
  ink_settings_free (sequence->range);
  ink_settings_free (sequence->own);
  g_free (sequence);
}

const GArray *
ink_sequence_frames (const InkSequence *sequence)
{
  return sequence->frames;
}

const GArray *
ink_sequence_all_frames (const InkSequence *sequence)
{
  return sequence->all_frames;
}

const InkSequenceParams *
ink_sequence_params (const InkSequence *sequence)
{
  return sequence->own->values;
}

const InkSettings *
ink_sequence_settings (const InkSequence *sequence)
{
  return sequence->drawing;
}

gboolean
ink_sequence_is_turntable (const InkSequence *sequence)
{
  return ink_footage_is_model (sequence->footage);
}
