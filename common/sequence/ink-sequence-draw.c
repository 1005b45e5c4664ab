/* Draws a sequence's frames, and tells what each depends on. */
#include "sequence/ink-sequence.h"

#include "base/ink-file.h"
#include "drawing/ink-mypaint-files.h"
#include "sequence/ink-sequence-private.h"
#include "sources/passes/ink-depth-decode.h"

/* The frames from which the shot's automatic choices are made: its middle, its first and its last; and if none of those
 * shows anything, the first that does. */
#define USUAL_SAMPLES 3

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

/* The first frame of the shot from @frame on. */
static int
frame_from (const InkSequence *sequence, int frame)
{
  return ink_frames_from (ink_footage_frames (sequence->footage), frame);
}

/* How far a model has turned, in degrees. */
static double
angle_of (const InkSequenceParams *params, int frame)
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
  const InkSequenceParams *params = sequence->own->values;
  g_autoptr (InkSource)    source = source_of (sequence, frame, job, NULL);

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
  const InkSequenceParams *params   = sequence->own->values;
  const int                held     = (int) ceil ((double) frame / params->hold);
  const InkStyle          *style    = ink_stack_item (sequence->stack, index)->style;
  InkPipeline             *pipeline = ink_easel_pipeline (sequence->easel, index, style);
  g_autoptr (InkSettings)  settings = ink_settings_copy (ink_stack_item (sequence->stack, index)->settings);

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
  const InkSequenceParams *params  = sequence->own->values;
  const InkSettings       *view    = ink_footage_settings (sequence->footage);
  g_autoptr (GChecksum)    sum     = g_checksum_new (G_CHECKSUM_MD5);
  g_autofree char         *opening = view ? ink_settings_to_text (view, INK_STAGE_OUTPUT) : g_strdup ("");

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
