#include "sequence/ink-sequence.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "settings/ink-presets.h"
#include "styles/ink-pipeline.h"
#include "styles/ink-registry.h"
#include "styles/stipple/ink-stipple.h"

#define LAST_FRAME 9999999
#define MOST_FRAMES 1000000

enum
{
  METHOD_AUTO,
  METHOD_STATELESS,
  METHOD_TRACKED
};

typedef InkSequenceParams Params;

/* clang-format off */
static const InkChoice method_choices[] = {
  { "auto", N_("Automatic") }, { "stateless", N_("Anchored in the surfaces") }, { "tracked", N_("Tracked from frame to frame") }, { NULL },
};

static const InkParam params_table[] = {
  { "first", INK_INT (Params, first), .initial = "-1", .legal = { -1, LAST_FRAME }, .slider = { -1, 250 }, .per_picture = TRUE, .label = N_("First"),
    .help = N_("The first frame to draw, or −1 for the first that there is") },
  { "last", INK_INT (Params, last), .initial = "-1", .legal = { -1, LAST_FRAME }, .slider = { -1, 250 }, .per_picture = TRUE, .beside = TRUE, .label = N_("Last"),
    .help = N_("The last frame to draw, or −1 for the last that there is; for a model, that of one turn") },
  { "step", INK_INT (Params, step), .initial = "1", .legal = { 1, LAST_FRAME }, .slider = { 1, 10 }, .label = N_("Step"), .help = N_("Draw every so many frames") },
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
  { NULL },
};
/* clang-format on */

static const InkParamTable tables[] = { { params_table }, { NULL } };

const InkSchema ink_sequence_schema = { "sequence", sizeof (Params), tables };

struct _InkSequence
{
  const InkStyle *style;
  InkSettings    *own, *drawing;
  InkFootage     *footage;
  InkPipeline    *pipeline;
  InkShot        *shot;
  GArray         *frames;
  int             first, last; /* Of the shot, whatever is ordered. */

  gboolean    has_method, has_learned;
  int         next;   /* The frame that the shot's memory is ready for. */
  GHashTable *hashes; /* Of files, by their paths. */
};

static const InkStyle *
find_style (const char *name, GError **error)
{
  g_autofree char *lower = g_strstrip (g_ascii_strdown (name ? name : "", -1));
  const InkStyle  *style =
      g_str_equal (lower, ink_style_stipple.schema.name) ? &ink_style_stipple : ink_styles_find (lower);
  g_autoptr (GString) names = g_string_new (NULL);

  for (const InkStyle *const *each = ink_styles; *each; each++)
    g_string_append_printf (names, "%s, ", (*each)->schema.name);
  if (! style)
    ink_fail (error, INK_ERROR_SETTINGS, _ ("There is no style called “%s”. Use one of: %s%s."), lower, names->str,
              ink_style_stipple.schema.name);
  return style;
}

/* A name that both the style and the view have, such as the light's, sets both. */
static gboolean
apply_text (InkSequence *sequence, const char *text, GError **error)
{
  InkSettings *const all[] = { sequence->own, ink_footage_settings (sequence->footage), sequence->drawing };
  g_auto (GStrv)     pairs = ink_settings_split (text, error);

  for (char **pair = pairs; pair && *pair; pair++)
    {
      g_auto (GStrv) parts = g_strsplit (*pair, "=", 2);
      gboolean       known = FALSE;

      for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
        if (all[i] && (ink_settings_find (all[i], parts[0], NULL) || (all[i] == sequence->drawing && ! known)))
          {
            known = TRUE;
            if (! ink_settings_set (all[i], parts[0], parts[1], error))
              return FALSE;
          }
    }
  return pairs != NULL;
}

static gboolean
list_frames (InkSequence *sequence, GError **error)
{
  const Params  *params  = sequence->own->values;
  const gboolean endless = ink_footage_span (sequence->footage, params->turn, &sequence->first, &sequence->last);
  const int      first = params->first < 0 ? sequence->first : params->first, last = params->last >= 0 ? params->last
                                                                                     : endless ? MAX (sequence->last, first)
                                                                                               : sequence->last;
  const gint64   count = (last - first) / params->step + 1;

  if (last < first || count > MOST_FRAMES || params->part > params->parts)
    return ink_fail (error, INK_ERROR_SETTINGS,
                     _ ("Frames %d to %d, part %d of %d, cannot be drawn. The last must not come before the first, nor "
                        "the part after the last part; and the limit is a million frames."),
                     first, last, params->part, params->parts);
  for (gint64 i = count * (params->part - 1) / params->parts; i < count * params->part / params->parts; i++)
    g_array_append_val (sequence->frames, (int) { first + (int) i * params->step });
  sequence->next = sequence->first;
  return TRUE;
}

InkSequence *
ink_sequence_new (const InkSequenceOrder *order, GError **error)
{
  const InkStyle *style   = find_style (order->style, error);
  InkFootage     *footage = style ? ink_footage_new (order->inputs, style, order->read, error) : NULL;

  if (! footage)
    return NULL;

  g_autoptr (InkSequence) sequence = g_new (InkSequence, 1);

  *sequence = (InkSequence) { style,
                              ink_settings_copy (order->own),
                              ink_settings_new (&style->schema),
                              footage,
                              ink_pipeline_new (style),
                              ink_shot_new (),
                              g_array_new (FALSE, FALSE, sizeof (int)),
                              .hashes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };

  /* A model keeps its size and place while it turns. Renders have no such setting. */
  ink_settings_set (style->orbit ? sequence->drawing : ink_footage_settings (footage), "framing", "turntable", NULL);
  return (! order->preset || ! *order->preset ||
          ink_presets_apply (sequence->drawing, order->preset_folder, order->preset, error)) &&
                 apply_text (sequence, order->text, error) && list_frames (sequence, error)
             ? g_steal_pointer (&sequence)
             : NULL;
}

void
ink_sequence_free (InkSequence *sequence)
{
  g_hash_table_unref (sequence->hashes);
  g_array_unref (sequence->frames);
  ink_pipeline_free (sequence->pipeline);
  ink_footage_free (sequence->footage);
  ink_shot_free (sequence->shot);
  ink_settings_free (sequence->drawing);
  ink_settings_free (sequence->own);
  g_free (sequence);
}

const GArray *
ink_sequence_frames (const InkSequence *sequence)
{
  return sequence->frames;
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

GPtrArray *
ink_sequence_inputs (const InkSequence *sequence)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (int frame = sequence->first; frame <= MIN (sequence->last, sequence->first + MOST_FRAMES); frame++)
    {
      g_autofree char **files = ink_footage_files (sequence->footage, frame);

      for (char **file = files; *file; file++)
        g_ptr_array_add (paths, *file);
    }
  return paths;
}

/* The frames from which the shot's automatic choices are made: its middle, its first and its last. */
#define SAMPLES 3

static int
sample_of (const InkSequence *sequence, int index)
{
  return (const int[]) { (sequence->first + sequence->last) / 2, sequence->first, sequence->last }[index];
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
  const Params *params = sequence->own->values;
  InkSource    *source =
      ink_footage_source (sequence->footage, frame, angle_of (params, frame), sequence->drawing, job, error);

  if (source && ! sequence->has_method)
    sequence->shot->tracked = params->method ? params->method == METHOD_TRACKED
                                             : sequence->style->is_stateless &&
                                                   ! sequence->style->is_stateless (sequence->drawing->values, source);
  sequence->has_method |= source != NULL;
  if (source)
    source->shot = sequence->shot;
  return source;
}

static InkDrawing *
draw_frame (InkSequence *sequence, int frame, const InkJob *job, GError **error)
{
  const Params           *params   = sequence->own->values;
  const int               held     = (frame + params->hold - 1) / params->hold;
  g_autoptr (InkSource)   source   = source_of (sequence, frame, job, error);
  g_autoptr (InkSettings) settings = ink_settings_copy (sequence->drawing);

  if (sequence->style->orbit)
    ((InkOrbitParams *) G_STRUCT_MEMBER_P (settings->values, sequence->style->orbit))->azimuth +=
        angle_of (params, frame);

  InkDrawing *drawing =
      source ? ink_pipeline_draw (sequence->pipeline, source, settings, params->boil * held * params->hold, job, error)
             : NULL;

  /* The next frame's memory is another, and its passes take the place of these. */
  if (! sequence->style->orbit)
    ink_pipeline_forget (sequence->pipeline);
  return drawing;
}

static void
learn (InkSequence *sequence, const InkJob *job)
{
  sequence->shot->learning = TRUE;
  for (int i = 0; ! sequence->has_learned && i < SAMPLES; i++)
    if (i == 0 || sample_of (sequence, i) != sample_of (sequence, 0))
      {
        g_autoptr (InkDrawing) drawing = draw_frame (sequence, sample_of (sequence, i), job, NULL);

        ink_shot_rewind (sequence->shot);
      }
  sequence->shot->learning = FALSE;
  sequence->has_learned    = TRUE;
}

static void
add_file (InkSequence *sequence, GChecksum *sum, const char *path)
{
  g_autoptr (GPtrArray) inside = ink_file_list (path);

  for (guint i = 0; i < inside->len; i++)
    add_file (sequence, sum, inside->pdata[i]);
  if (! g_hash_table_contains (sequence->hashes, path))
    {
      g_autoptr (GBytes) bytes = ink_file_read (path, NULL);

      g_hash_table_insert (sequence->hashes, g_strdup (path),
                           bytes ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, bytes) : g_strdup ("none"));
    }
  g_checksum_update (sum, g_hash_table_lookup (sequence->hashes, path), -1);
}

static void
add_frame (InkSequence *sequence, GChecksum *sum, int frame)
{
  g_auto (GStrv) files = ink_footage_files (sequence->footage, frame);

  for (char **file = files; *file; file++)
    add_file (sequence, sum, *file);
}

char *
ink_sequence_fingerprint (InkSequence *sequence, int frame, const InkJob *job)
{
  const Params         *params = sequence->own->values;
  const InkSettings    *view   = ink_footage_settings (sequence->footage);
  g_autoptr (GChecksum) sum    = g_checksum_new (G_CHECKSUM_MD5);
  g_autofree char      *look   = ink_settings_to_text (sequence->drawing, INK_STAGE_OUTPUT),
                  *opening     = view ? ink_settings_to_text (view, INK_STAGE_OUTPUT) : g_strdup ("");

  for (int i = 0; i < SAMPLES; i++)
    {
      g_autoptr (InkSource) source =
          sequence->has_method ? NULL : source_of (sequence, sample_of (sequence, i), job, NULL);

      add_frame (sequence, sum, sample_of (sequence, i));
    }
  for (int earlier = sequence->shot->tracked ? MIN (sequence->first, frame) : frame; earlier <= frame; earlier++)
    add_frame (sequence, sum, earlier);

  g_autofree char *text = g_strdup_printf ("%s %s %d %d %d %d %d %s %s", INK_VERSION, sequence->style->schema.name,
                                           frame, (int) (1e6 * params->turn), (int) (1e6 * params->boil), params->hold,
                                           sequence->shot->tracked, look, opening);

  g_checksum_update (sum, (const guchar *) text, -1);
  return g_strdup (g_checksum_get_string (sum));
}

InkDrawing *
ink_sequence_draw (InkSequence *sequence, int frame, gboolean glimpse, const InkJob *job, GError **error)
{
  learn (sequence, job);
  if (frame < sequence->next || glimpse)
    {
      ink_shot_rewind (sequence->shot);
      sequence->next = sequence->first;
    }
  for (; sequence->shot->tracked && ! glimpse && sequence->next < frame; sequence->next++)
    {
      g_autoptr (InkDrawing) earlier = draw_frame (sequence, sequence->next, job, NULL);

      if (earlier)
        ink_shot_advance (sequence->shot);
    }

  InkDrawing *drawing = draw_frame (sequence, frame, job, error);

  if (drawing && frame >= sequence->first && ! glimpse)
    {
      ink_shot_advance (sequence->shot);
      sequence->next = frame + 1;
    }
  return drawing;
}
