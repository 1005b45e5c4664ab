#include "sequence/ink-sequence.h"

#include "base/ink-file.h"
#include "drawing/ink-mypaint-files.h"
#include "settings/ink-presets.h"
#include "sources/passes/ink-depth-decode.h"
#include "styles/ink-registry.h"
#include "styles/ink-stack-presets.h"

#define MOST_FRAMES 1000000

/* The frames from which the shot's automatic choices are made: its middle, its first and its last; and if none of those
 * shows anything, the first that does. */
#define USUAL_SAMPLES 3

enum
{
  METHOD_AUTO,
  METHOD_STATELESS,
  METHOD_TRACKED
};

typedef InkSequenceParams Params;

/* Only the settings text has these. They can name any frame, where -1 has another meaning for "first" and "last". */
typedef struct
{
  int first, last;
} Range;

#define NO_FRAME (-INK_LAST_FRAME - 1)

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

struct _InkSequence
{
  GArray      *stack;   /* One drawing, unless the style is INK_STACK. */
  InkStyle     reader;  /* Of the stack. */
  InkSettings *drawing; /* Those of the lowest. */
  InkSettings *own, *range;
  InkFootage  *footage;
  InkEasel    *easel;
  GPtrArray   *shots; /* An InkShot for each drawing. The footage has the first. */
  GArray      *frames, *all_frames;
  int          first, last; /* Of the shot, whatever is ordered. */

  GArray     *samples;         /* Frames; none until they are chosen. */
  gboolean    shows_something; /* The source of a sample is not blank. */
  gboolean    has_drawn;       /* A sample could be drawn. */
  gboolean    has_learned;
  gboolean    is_still;
  int         next;  /* The frame that the shot's memory is ready for. */
  GHashTable *drawn; /* By the frame: the drawings of samples that are yet to be asked for. */
};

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

static InkShot *
shot_of (const InkSequence *sequence, guint index)
{
  return sequence->shots->pdata[index];
}

static void
for_each_shot (const InkSequence *sequence, void (*change) (InkShot *shot))
{
  for (guint i = 0; i < sequence->shots->len; i++)
    change (shot_of (sequence, i));
}

static void
set_learning (const InkSequence *sequence, gboolean learning)
{
  for (guint i = 0; i < sequence->shots->len; i++)
    shot_of (sequence, i)->learning = learning;
}

static gboolean
is_tracked (const InkSequence *sequence)
{
  for (guint i = 0; i < sequence->shots->len; i++)
    if (shot_of (sequence, i)->tracked)
      return TRUE;
  return FALSE;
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

/* The first frame of the shot from @frame on. */
static int
frame_from (const InkSequence *sequence, int frame)
{
  return ink_frames_from (ink_footage_frames (sequence->footage), frame);
}

/* How far a model has turned, in degrees. */
static double
angle_of (const Params *params, int frame)
{
  return fmod (params->turn * (frame - 1), 360);
}

static InkSource *
source_of (InkSequence *sequence, int frame, const InkJob *job, GError **error)
{
  return ink_footage_source (sequence->footage, frame, angle_of (sequence->own->values, frame), sequence->drawing, job,
                             error);
}

/* The first frame that shows something decides how marks stay put. */
static void
look_at (InkSequence *sequence, int frame, const InkJob *job)
{
  const Params         *params = sequence->own->values;
  g_autoptr (InkSource) source = source_of (sequence, frame, job, NULL);

  sequence->shows_something = source && ! ink_renders_is_blank (source);
  for (guint i = 0; sequence->shows_something && i < sequence->stack->len; i++)
    shot_of (sequence, i)->tracked =
        params->method ? params->method == METHOD_TRACKED
                       : ! ink_style_is_stateless (ink_stack_item (sequence->stack, i)->style,
                                                   ink_stack_item (sequence->stack, i)->settings, source);
}

static void
choose_samples (InkSequence *sequence, const InkJob *job)
{
  const InkFrames *shot          = ink_footage_frames (sequence->footage);
  const int usual[USUAL_SAMPLES] = { frame_from (sequence, (sequence->first + sequence->last) / 2), sequence->first,
                                     sequence->last };

  if (sequence->samples->len || sequence->is_still)
    return;
  g_array_append_vals (sequence->samples, usual, USUAL_SAMPLES);
  set_learning (sequence, TRUE);
  for (int i = 0; i < USUAL_SAMPLES && ! sequence->shows_something; i++)
    look_at (sequence, usual[i], job);

  for (int frame = sequence->first;
       shot->numbered && frame <= sequence->last && ! sequence->shows_something && ! ink_job_canceled (job);
       frame = ink_frames_next_file (shot, frame))
    {
      look_at (sequence, frame, job);
      if (sequence->shows_something)
        g_array_append_val (sequence->samples, frame);
    }
  set_learning (sequence, FALSE);
}

static InkDrawing *
draw_paper (const InkSequence *sequence, InkRect size, float pixel_aspect)
{
  const InkCommonParams *params = sequence->drawing->values;
  InkDrawing            *drawing =
      ink_drawing_new (size.width, size.height, 1,
                       (InkPaper) { params->paper, params->paper_color, ink_style_unit (params, size, 1), TRUE }, NULL);

  drawing->pixel_aspect = pixel_aspect;
  return drawing;
}

static InkDrawing *
draw_item (InkSequence *sequence, guint index, InkSource *source, int frame, const InkJob *job, GError **error)
{
  const Params           *params   = sequence->own->values;
  const int               held     = (int) ceil ((double) frame / params->hold);
  const InkStyle         *style    = ink_stack_item (sequence->stack, index)->style;
  InkPipeline            *pipeline = ink_easel_pipeline (sequence->easel, index, style);
  g_autoptr (InkSettings) settings = ink_settings_copy (ink_stack_item (sequence->stack, index)->settings);

  if (style->orbit)
    ((InkOrbitParams *) G_STRUCT_MEMBER_P (settings->values, style->orbit))->azimuth += angle_of (params, frame);
  source->shot = sequence->is_still ? NULL : shot_of (sequence, index);

  InkDrawing *drawing = ink_pipeline_draw (pipeline, source, settings, params->boil * held * params->hold, job, error);

  /* The next drawing's memory is another, and the next frame's passes take the place of these. */
  if (! style->orbit)
    ink_pipeline_forget (pipeline);
  return drawing;
}

static InkDrawing *
draw_source (InkSequence *sequence, InkSource *source, int frame, const InkJob *job, GError **error)
{
  if (sequence->stack->len == 1)
    return draw_item (sequence, 0, source, frame, job, error);

  g_autoptr (InkDrawing) whole = ink_drawing_new_stack (source->width, source->height);

  whole->pixel_aspect = source->pixel_aspect;
  for (guint i = 0; i < sequence->stack->len; i++)
    {
      g_autoptr (InkDrawing) drawing = draw_item (sequence, i, source, frame, job, error);

      if (! drawing)
        return NULL;
      ink_drawing_add_layer (whole,
                             &(InkLayer) { ink_stack_item (sequence->stack, i)->style->title, .group = drawing });
    }
  return g_steal_pointer (&whole);
}

/* Where the whole shot looks empty, an input or a setting is likely wrong, unless the renderer itself says so.
 * The @following frame, unless that is NO_FRAME, is read meanwhile. */
static InkDrawing *
draw_frame (InkSequence *sequence, int frame, int following, const InkJob *job, GError **error)
{
  g_autoptr (GError)    cause  = NULL;
  g_autoptr (InkSource) source = source_of (sequence, frame, job, &cause);
  const InkPlane       *depth  = source ? source->passes[INK_ROLE_DEPTH].plane : NULL;

  if (following != NO_FRAME)
    ink_footage_expect (sequence->footage, following, job);
  if (source && ink_renders_is_blank (source) && (sequence->shows_something || (depth && ink_depth_is_void (depth))))
    return draw_paper (sequence, (InkRect) { 0, 0, source->width, source->height }, source->pixel_aspect);

  InkDrawing *drawing = source ? draw_source (sequence, source, frame, job, &cause) : NULL;

  sequence->has_drawn |= drawing && shot_of (sequence, 0)->learning;
  if (g_error_matches (cause, INK_ERROR, INK_ERROR_EMPTY) && sequence->has_drawn)
    return draw_paper (sequence, ink_footage_view_size (sequence->footage, sequence->drawing), 1);
  if (cause)
    g_propagate_error (error, g_steal_pointer (&cause));
  return drawing;
}

/* The first of this part's frames after @frame that is not drawn yet, or NO_FRAME. */
static int
due_after (const InkSequence *sequence, int frame)
{
  const int *frames = &g_array_index (sequence->frames, int, 0);
  guint      low    = ink_frames_index_after (sequence->frames, frame);

  while (low < sequence->frames->len && g_hash_table_contains (sequence->drawn, GINT_TO_POINTER (frames[low])))
    low++;
  return low < sequence->frames->len ? frames[low] : NO_FRAME;
}

/* What a sample asks is settled as it asks, so without tracking its drawing is already the frame's. */
static void
learn (InkSequence *sequence, const InkJob *job)
{
  choose_samples (sequence, job);

  const int  *samples = &g_array_index (sequence->samples, int, 0);
  const guint count   = sequence->has_learned ? 0 : sequence->samples->len;

  set_learning (sequence, TRUE);
  for (guint i = 0; i < count; i++)
    if (i == 0 || samples[i] != samples[0])
      {
        g_autoptr (InkDrawing) drawing = draw_frame (
            sequence, samples[i], i + 1 < count ? samples[i + 1] : due_after (sequence, NO_FRAME), job, NULL);

        if (drawing && ! is_tracked (sequence) && due_after (sequence, samples[i] - 1) == samples[i])
          g_hash_table_insert (sequence->drawn, GINT_TO_POINTER (samples[i]), g_steal_pointer (&drawing));
        for_each_shot (sequence, ink_shot_rewind);
      }
  set_learning (sequence, FALSE);
  sequence->has_learned = TRUE;
}

static const InkReads *
reads_of (InkSequence *sequence, int frame, const InkJob *job)
{
  return ink_footage_reads (sequence->footage, frame, sequence->drawing, job);
}

gboolean
ink_sequence_is_foreign (InkSequence *sequence)
{
  return ! ink_footage_is_model (sequence->footage) &&
         ink_renders_are_foreign (reads_of (sequence, sequence->first, &(InkJob) { 1 }));
}

InkGuard *
ink_sequence_guard (InkSequence *sequence, gboolean thorough, const InkJob *job)
{
  const InkFrames *shot  = ink_footage_frames (sequence->footage);
  InkGuard        *guard = ink_guard_new ();

  for (guint i = 0; i < shot->patterns->len; i++)
    ink_guard_add_pattern (guard, shot->patterns->pdata[i]);
  if (thorough || ! shot->numbered || ! ink_footage_is_model (sequence->footage))
    for (int frame = shot->first; frame <= shot->last; frame = ink_frames_next_file (shot, frame))
      ink_guard_add_reads (guard, reads_of (sequence, frame, job));
  else
    for (guint i = 0; i < sequence->frames->len; i++)
      ink_guard_add_reads (guard, reads_of (sequence, g_array_index (sequence->frames, int, i), job));
  return guard;
}

static void
add_look (const InkSettings *settings, GChecksum *sum)
{
  const char        *brush   = ((const InkCommonParams *) settings->values)->pen.brush;
  g_autofree char   *path    = *brush ? ink_mypaint_find (brush, NULL) : NULL;
  g_autofree char   *look    = ink_settings_to_text (settings, INK_STAGE_OUTPUT);
  g_autoptr (GBytes) content = path ? ink_file_read (path, NULL) : NULL;

  g_checksum_update (sum, (const guchar *) settings->schema->name, -1);
  g_checksum_update (sum, (const guchar *) look, -1);
  if (content)
    g_checksum_update (sum, g_bytes_get_data (content, NULL), (gssize) g_bytes_get_size (content));
}

char *
ink_sequence_fingerprint (InkSequence *sequence, int frame, const InkJob *job)
{
  const Params         *params  = sequence->own->values;
  const InkSettings    *view    = ink_footage_settings (sequence->footage);
  g_autoptr (GChecksum) sum     = g_checksum_new (G_CHECKSUM_MD5);
  g_autofree char      *opening = view ? ink_settings_to_text (view, INK_STAGE_OUTPUT) : g_strdup ("");

  choose_samples (sequence, job);
  for (guint i = 0; i < sequence->samples->len; i++)
    ink_footage_hash (sequence->footage, g_array_index (sequence->samples, int, i), sequence->drawing, sum, job);
  for (int earlier = sequence->first; is_tracked (sequence) && earlier < frame;
       earlier     = frame_from (sequence, earlier + 1))
    ink_footage_hash (sequence->footage, earlier, sequence->drawing, sum, job);
  ink_footage_hash (sequence->footage, frame, sequence->drawing, sum, job);
  ink_footage_hash_extent (sequence->footage, sum, job);
  for (guint i = 0; i < sequence->stack->len; i++)
    add_look (ink_stack_item (sequence->stack, i)->settings, sum);

  g_autofree char *text =
      g_strdup_printf ("%s %d %d %d %d %d %d %s", INK_VERSION, frame, (int) (1e6 * params->turn),
                       (int) (1e6 * params->boil), params->hold, is_tracked (sequence), sequence->is_still, opening);

  g_checksum_update (sum, (const guchar *) text, -1);
  return g_strdup (g_checksum_get_string (sum));
}

InkDrawing *
ink_sequence_draw (InkSequence *sequence, int frame, gboolean glimpse, const InkJob *job, GError **error)
{
  learn (sequence, job);
  if (frame < sequence->next || glimpse)
    {
      for_each_shot (sequence, ink_shot_rewind);
      sequence->next = sequence->first;
    }
  for (; is_tracked (sequence) && ! glimpse && sequence->next < frame && ! ink_job_canceled (job);
       sequence->next = frame_from (sequence, sequence->next + 1))
    {
      g_autoptr (InkDrawing) earlier =
          draw_frame (sequence, sequence->next, frame_from (sequence, sequence->next + 1), job, NULL);

      if (earlier)
        for_each_shot (sequence, ink_shot_advance);
    }

  const int   after = frame_from (sequence, frame + 1), due = glimpse ? NO_FRAME : due_after (sequence, frame);
  InkDrawing *drawing = NULL;

  if (! g_hash_table_steal_extended (sequence->drawn, GINT_TO_POINTER (frame), NULL, (gpointer *) &drawing))
    drawing = draw_frame (sequence, frame, is_tracked (sequence) ? MIN (after, due) : due, job, error);

  if (drawing && frame >= sequence->first && ! glimpse)
    {
      for_each_shot (sequence, ink_shot_advance);
      sequence->next = after;
    }
  return drawing;
}
