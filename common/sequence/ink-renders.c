#include "sequence/ink-renders.h"

#include "base/ink-file.h"
#include "sources/passes/ink-depth-decode.h"
#include "sources/passes/ink-exr.h"
#include "sources/passes/ink-siblings.h"

typedef struct
{
  const InkRenders *renders;
  int               frame;
  const InkReads   *reads; /* If it is read ahead. */
  guint             roles;
  InkJob            job;
  InkRender        *render;
  GError           *error;
} Reading;

struct _InkRenders
{
  const InkFrames       *frames;
  const InkRenderParams *params;
  InkLoadFunc            load;
  InkHashes             *hashes;
  InkSiblings           *siblings;

  guint  settled; /* The roles that have a tag, as bits. */
  InkTag tags[INK_N_ROLES];

  Reading    ahead;
  InkErrand *errand; /* Which reads that; or NULL. */

  int        last_frame;
  InkSource *last;
};

InkRenders *
ink_renders_new (const InkFrames *frames, const InkRenderParams *params, InkLoadFunc load, InkHashes *hashes)
{
  return g_memdup2 (&(InkRenders) { frames, params, load, hashes, ink_siblings_new () }, sizeof (InkRenders));
}

static Reading
begin_reading (const InkRenders *renders, int frame, guint roles, InkJob job)
{
  const Reading reading = { renders, frame, NULL, roles, job, ink_render_new () };

  reading.render->settled = renders->settled;
  return reading;
}

static void
clear_reading (Reading *reading)
{
  g_clear_pointer (&reading->render, ink_render_free);
  g_clear_error (&reading->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, clear_reading)

static gpointer
read_frame (gpointer data)
{
  Reading          *reading = data;
  const InkRenders *renders = reading->renders;
  g_auto (GStrv)    files   = ink_frames_files (renders->frames, reading->frame);
  /* Only the caller's own thread may ask GIMP. */
  const InkRenderReader reader = { reading->roles, reading->reads ? NULL : renders->load, &reading->job };

  for (guint i = 0; reading->reads && i < reading->reads->files->len; i++)
    ink_hashes_get (renders->hashes, reading->reads->files->pdata[i]);
  if (ink_render_read (reading->render, (const char *const *) files, renders->params, reader, &reading->error) &&
      ! g_cancellable_set_error_if_cancelled (reading->job.cancellable, &reading->error))
    ink_render_understand (reading->render, renders->params, &reading->job, &reading->error);
  return NULL;
}

/* Waits for what is being read, and hands it over; or stops that unless it is @wanted. */
static Reading
take_ahead (InkRenders *renders, gboolean wanted)
{
  Reading reading = { NULL };

  if (! wanted)
    g_cancellable_cancel (renders->ahead.job.cancellable);
  ink_errand_finish (g_steal_pointer (&renders->errand));
  g_clear_object (&renders->ahead.job.cancellable);
  if (wanted)
    reading = renders->ahead;
  else
    clear_reading (&renders->ahead);
  renders->ahead = (Reading) { NULL };
  return reading;
}

void
ink_renders_free (InkRenders *renders)
{
  take_ahead (renders, FALSE);
  ink_source_unref (renders->last);
  ink_siblings_free (renders->siblings);
  g_free (renders);
}

/* Paths are made absolute as the reader does it. */
void
ink_renders_note (InkRenders *renders, int frame, InkReads *reads)
{
  g_auto (GStrv) files = ink_frames_files (renders->frames, frame);

  for (char **file = files; *file; file++)
    {
      g_autofree char *path = g_canonicalize_filename (*file, NULL);

      ink_reads_add_file (reads, path);
    }
  if (renders->params->siblings)
    ink_siblings_note (renders->siblings, reads->files->pdata[0], reads);
  for (guint i = 0, passes = reads->files->len; i < passes; i++)
    ink_exr_note_manifests (reads->files->pdata[i], reads);
}

gboolean
ink_renders_are_foreign (const InkReads *reads)
{
  for (guint i = 0; i < reads->files->len; i++)
    if (! ink_file_has_extension (reads->files->pdata[i], "json") &&
        ink_render_file_is_foreign (reads->files->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
is_last (const InkRenders *renders, int frame)
{
  return renders->last && (frame == renders->last_frame || ! renders->frames->numbered);
}

void
ink_renders_expect (InkRenders *renders, int frame, const InkReads *reads, guint roles, const InkJob *job)
{
  if (job->threads < 2 || renders->errand || is_last (renders, frame) || ink_renders_are_foreign (reads))
    return;
  renders->ahead       = begin_reading (renders, frame, roles, (InkJob) { job->threads, g_cancellable_new () });
  renders->ahead.reads = reads;
  renders->errand      = ink_errand_start (job->threads, read_frame, &renders->ahead);
}

gboolean
ink_renders_is_blank (const InkSource *source)
{
  const InkPlane *depth = source->passes[INK_ROLE_DEPTH].plane;

  if (depth)
    return ink_depth_is_even (depth) || ink_depth_is_void (depth);
  /* A pass without a telling name is not recognized if it is empty. */
  for (int role = 0; role < INK_N_ROLES; role++)
    if (source->passes[role].plane && ! ink_depth_is_even (source->passes[role].plane))
      return FALSE;
  return ! source->model;
}

static void
settle_tags (InkRenders *renders, InkSource *source)
{
  const gboolean is_first = ! renders->settled;

  for (int role = 0; role < INK_N_ROLES; role++)
    if (source->passes[role].plane && is_first)
      {
        renders->tags[role] = source->passes[role].tag;
        renders->settled |= INK_ROLE_BIT (role);
      }
    else if (source->passes[role].plane && renders->settled & INK_ROLE_BIT (role))
      source->passes[role].tag = renders->tags[role];
}

InkSource *
ink_renders_source (InkRenders *renders, int frame, guint roles, InkShot *shot, const InkJob *job, GError **error)
{
  if (is_last (renders, frame))
    return ink_source_ref (renders->last);
  g_clear_pointer (&renders->last, ink_source_unref);

  g_auto (Reading) reading = take_ahead (renders, renders->errand && renders->ahead.frame == frame);

  if (! reading.render)
    {
      reading = begin_reading (renders, frame, roles, *job);
      read_frame (&reading);
    }
  if (reading.error)
    {
      g_propagate_error (error, g_steal_pointer (&reading.error));
      return NULL;
    }

  InkSource *source = ink_render_source (reading.render, roles, shot, job);

  if (! ink_renders_is_blank (source))
    settle_tags (renders, source);
  renders->last_frame = frame;
  renders->last       = ink_source_ref (source);
  return source;
}
