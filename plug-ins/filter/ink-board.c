#include "filter/ink-board.h"

#include "filter/ink-draw.h"
#include "image/ink-group.h"
#include "image/ink-origins.h"
#include "image/ink-pixels.h"
#include "sources/volume/ink-volume-file.h"
#include "styles/ink-stipple.h"

static void
free_run (gpointer run)
{
  ink_run_clear (run);
  g_free (run);
}

InkBoard *
ink_board_new (GimpImage *image)
{
  const InkBoard board = { image, g_ptr_array_new_with_free_func (free_run), .easel = ink_easel_new () };

  return g_memdup2 (&board, sizeof board);
}

void
ink_board_free (InkBoard *board)
{
  ink_easel_free (board->easel);
  ink_passes_free (board->reader);
  ink_source_unref (board->scan);
  g_ptr_array_unref (board->runs);
  g_free (board);
}

void
ink_board_forget (InkBoard *board)
{
  g_clear_pointer (&board->reader, ink_passes_free);
  ink_easel_free (board->easel);
  board->easel = ink_easel_new ();
}

/* Takes over what @run holds. */
static InkRun *
add_run (InkBoard *board, const InkRun *run)
{
  if (run->passes)
    ink_passes_complete (run->passes, NULL);
  g_ptr_array_add (board->runs, g_memdup2 (run, sizeof *run));
  return board->runs->pdata[board->runs->len - 1];
}

InkRun *
ink_board_add_group (InkBoard *board, GimpItem *group, GError **error)
{
  const InkStyle *style = ink_run_style_of (group, error);

  if (! style)
    return NULL;

  InkRun run = ink_run_of_image (style, NULL, board->image);

  if (ink_run_recall (&run, group, INK_RECALL_ALL, error))
    return add_run (board, &run);
  ink_run_clear (&run);
  return NULL;
}

/* One that makes a new drawing within the selection. */
static InkRun *
add_new (InkBoard *board, const InkStackItem *item)
{
  InkRun run = ink_run_of_image (item->style, NULL, board->image);

  ink_settings_free (run.settings);
  run.settings = ink_settings_copy (item->settings);
  run.area     = ink_pixels_read_selection (board->image);
  return add_run (board, &run);
}

/* Of the runs that draw passes. */
static GArray *
stack_of (const InkBoard *board)
{
  GArray *stack = ink_stack_new ();

  for (guint i = 0; i < board->runs->len; i++)
    {
      const InkRun *run = board->runs->pdata[i];

      if (run->passes)
        ink_stack_add (stack, run->style, run->settings);
    }
  return stack;
}

GArray *
ink_board_stack_of_image (GimpImage *image, GError **error)
{
  g_autoptr (GPtrArray) groups = ink_group_list (image, TRUE);
  g_autoptr (InkBoard)  board  = ink_board_new (image);

  for (guint i = 0; i < groups->len; i++)
    if (! ink_board_add_group (board, groups->pdata[i], error))
      return NULL;

  g_autoptr (GArray) stack = stack_of (board);

  return stack->len ? g_steal_pointer (&stack) : ink_board_refuse_empty (error);
}

gpointer
ink_board_refuse_empty (GError **error)
{
  ink_fail (
      error, INK_ERROR_INPUT,
      _ ("This image shows no drawing. Make one with a style from Filters > Inkpass, or make its group visible."));
  return NULL;
}

InkSource *
ink_board_read_scan (InkRun *run, GError **error)
{
  const InkJob     job  = ink_pixels_job ();
  g_autofree char *path = ink_origins_find (run->image, error), *name = path ? g_filename_display_name (path) : NULL;
  InkVolume       *volume =
      path ? ink_volume_read (path, &((InkStippleParams *) run->settings->values)->view.layout, NULL, &job, error)
                 : NULL;
  InkScan *scan = volume ? ink_scan_new (volume, name, &job, error) : NULL;

  return scan ? ink_source_of_model (scan, (GDestroyNotify) ink_scan_free, path) : NULL;
}

/* A pass that a style has no use for does not change its drawing. So the source has those of the other runs too, and is
 * the same for all that agree. */
const InkSource *
ink_board_source (InkBoard *board, InkRun *run, GError **error)
{
  if (! run->passes)
    return board->scan ? board->scan : (board->scan = ink_board_read_scan (run, error));
  if (! board->reader)
    {
      g_autoptr (GArray) stack  = stack_of (board);
      const InkStyle     reader = ink_stack_reader (stack);

      board->reader        = ink_passes_new (run->passes->image, reader.roles, reader.spare);
      board->reader->whole = TRUE;
    }
  for (guint i = 0; i <= board->runs->len; i++)
    {
      const InkPasses *passes = (i < board->runs->len ? (InkRun *) board->runs->pdata[i] : run)->passes;

      for (int role = 0; passes && role < INK_N_ROLES; role++)
        if (passes->roles & INK_ROLE_BIT (role))
          board->reader->chosen[role] = passes->chosen[role];
    }
  return ink_passes_source (board->reader, error);
}

InkDrawing *
ink_board_draw (InkBoard *board, InkRun *run, const InkSettings *settings, const InkJob *job, GError **error)
{
  const InkSource *source = ink_board_source (board, run, error);
  guint            index  = 0;

  g_ptr_array_find (board->runs, run, &index);

  g_autoptr (InkDrawing) whole = source ? ink_pipeline_draw (ink_easel_pipeline (board->easel, index, run->style),
                                                             source, settings ? settings : run->settings, 0, job, error)
                                        : NULL;

  return whole && run->area && run->area->width == whole->width && run->area->height == whole->height
             ? ink_drawing_within (whole, run->area)
             : g_steal_pointer (&whole);
}

GimpLayer *
ink_board_put_stack (GimpImage *image, const GArray *stack, GError **error)
{
  const InkJob          job      = ink_pixels_job ();
  g_autoptr (InkBoard)  board    = ink_board_new (image);
  g_autoptr (GPtrArray) drawings = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_drawing_unref);
  GimpLayer            *group    = NULL;

  gimp_progress_init (_ ("Drawing the stack"));
  for (guint i = 0; i < stack->len; i++)
    if (! ink_run_check_mode (add_new (board, ink_stack_item (stack, i)), error))
      return NULL;
  for (guint i = 0; i < stack->len; i++)
    {
      g_ptr_array_add (drawings, ink_board_draw (board, board->runs->pdata[i], NULL, &job, error));
      if (! drawings->pdata[i])
        return NULL;
      gimp_progress_update ((i + 1.0) / stack->len);
    }
  ink_board_forget (board);
  gimp_progress_end ();
  gimp_image_undo_group_start (image);
  for (guint i = 0; i < stack->len && (i == 0 || group); i++)
    group = ink_draw_put (board->runs->pdata[i], drawings->pdata[i], NULL, &job, error);
  gimp_image_undo_group_end (image);
  return group;
}
