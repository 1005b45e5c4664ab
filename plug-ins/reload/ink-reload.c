#include "reload/ink-reload.h"

#include "base/ink-file.h"
#include "dialog/ink-widgets.h"
#include "image/ink-group.h"
#include "image/ink-origins.h"
#include "image/ink-parasites.h"
#include "image/ink-pixels.h"
#include "ink-arguments.h"
#include "model/ink-open-mesh.h"
#include "model/ink-open-volume.h"
#include "open/ink-files.h"
#include "open/ink-import.h"
#include "open/ink-open.h"
#include "reload/ink-reload-dialog.h"
#include "reload/ink-renew.h"
#include "sources/mesh/ink-mesh-file.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"

typedef struct
{
  GimpPlugIn *plug_in;
  InkBoard   *board;
  GKeyFile   *source; /* What the image remembers; empty if nothing. */
  gboolean    interactive;
  GStrv       files;
  gboolean    are_new; /* They are not the remembered ones. */
  const char *text;
  gboolean    again; /* The user has chosen other files in the view's dialog. */
} Reload;

static InkRect
canvas_of (GimpImage *image)
{
  return (InkRect) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
}

/* Takes over the image and the record of @renewal. */
static gboolean
finish (const Reload *reload, InkRenewal renewal, GError **error)
{
  const gboolean done = ink_renew (reload->board, &renewal, error);

  if (renewal.passes)
    gimp_image_delete (renewal.passes);
  g_key_file_unref (renewal.source);
  return done;
}

static gboolean
reload_render (const Reload *reload, GError **error)
{
  g_autoptr (InkSettings) settings = ink_settings_new (&ink_render_schema);
  g_autoptr (InkRender)   render   = ink_render_new ();

  ink_record_get_settings (reload->source, settings, NULL);
  if (reload->are_new)
    ink_settings_parse (settings, reload->files[1] ? "view-layer= view=" : "view-layer= view= siblings=true", NULL);
  if (! ink_settings_parse (settings, reload->text, error) ||
      ! ink_files_read (render, (const char *const *) reload->files, settings->values, error))
    return FALSE;
  ink_files_recall_corrections (render, reload->source);

  GimpImage *passes = ink_open_make_image (render, settings, TRUE, error);

  return passes && finish (reload,
                           (InkRenewal) { passes, canvas_of (passes), canvas_of (reload->board->image),
                                          ink_parasite_read_from_image (passes, INK_PARASITE_SOURCE) },
                           error);
}

/* The topmost, or NULL. */
static const InkRun *
find_stipple (const InkBoard *board)
{
  for (guint i = board->runs->len; i-- > 0;)
    if (((InkRun *) board->runs->pdata[i])->style == &ink_style_stipple)
      return board->runs->pdata[i];
  return NULL;
}

/* A redraw may have changed a stipple drawing's view since its scan was opened. */
static InkSettings *
recall_view (const Reload *reload, const InkStyle *style)
{
  const InkRun *stipple = style == &ink_style_stipple ? find_stipple (reload->board) : NULL;
  InkSettings  *view    = stipple ? ink_settings_copy (stipple->settings) : ink_settings_new (&style->schema);

  if (! stipple && ! ink_record_get_settings (reload->source, view, NULL))
    {
      InkOrbitParams *orbit = G_STRUCT_MEMBER_P (view->values, style->orbit);

      orbit->width  = MAX (gimp_image_get_width (reload->board->image), 16);
      orbit->height = MAX (gimp_image_get_height (reload->board->image), 16);
    }
  ink_settings_set (view, "plotter", "false", NULL);
  return view;
}

static gboolean
renew_from_view (const Reload *reload, const InkModelKind *kind, InkRun *run, const InkSettings *before, GError **error)
{
  g_autofree char *changes = ink_settings_changes (run->settings, before);
  InkRenewal       renewal = { .size     = ink_style_frame (kind->style, NULL, run->settings->values),
                               .old_size = ink_style_frame (kind->style, NULL, before->values),
                               .scan     = kind == &ink_model_volume ? run->model : NULL,
                               .view     = changes };

  if (! kind->make_passes (run, &renewal.passes, error))
    return FALSE;
  renewal.source = ink_parasite_new ();
  ink_origins_note (renewal.source, 1, run->model->path);
  ink_record_put_settings (renewal.source, run->settings, FALSE);
  return finish (reload, renewal, error);
}

static gboolean
reload_model (Reload *reload, const InkModelKind *kind, GError **error)
{
  g_autoptr (GPtrArray)     warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autoptr (InkSettings)   before   = recall_view (reload, kind->style);
  g_autoptr (GimpProcedure) opening =
      reload->interactive ? ink_model_procedure_new (reload->plug_in, INK_RELOAD "-view", kind) : NULL;
  g_autoptr (GimpProcedureConfig) config = opening ? gimp_procedure_create_config (opening) : NULL;
  g_autofree char *given = ink_file_expand (reload->files[0]), *path = g_canonicalize_filename (given, NULL);
  g_auto (InkRun)  run = { kind->style,
                           config,
                           ink_settings_copy (before),
                           .pipeline   = ink_pipeline_new (kind->style),
                           .page       = "revising",
                           .remembered = before };

  if (reload->files[1])
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("A mesh or a scan is one file or folder. Give only that one as “files”."));
  if (! ink_settings_parse (run.settings, reload->text, error))
    return FALSE;
  run.model = kind->read (&run, path, reload->interactive && reload->are_new, warnings, error);
  if (! run.model)
    return FALSE;
  run.warning = warnings->len ? g_strjoinv ("\n", (char **) warnings->pdata) : NULL;
  if (reload->interactive)
    {
      run.stack = kind == &ink_model_mesh ? ink_board_stack_of_image (reload->board->image, NULL) : NULL;

      GStrv other = NULL;

      if (! ink_reload_dialog_ask_view (kind, &run, &other))
        {
          reload->again = other != NULL;
          g_strfreev (reload->files);
          reload->files = other;
          return FALSE;
        }
      gimp_progress_init (_ ("Reloading the source"));
    }
  else if (run.warning)
    gimp_message (run.warning);
  return renew_from_view (reload, kind, &run, before, error);
}

/* NULL for a render. */
static const InkModelKind *
kind_of (const Reload *reload)
{
  g_autofree char *style = g_key_file_get_string (reload->source, INK_RECORD_HEAD, "style", NULL);

  if (reload->files && ink_mesh_is_file (reload->files[0]))
    return &ink_model_mesh;
  if (find_stipple (reload->board) || g_strcmp0 (style, ink_style_stipple.schema.name) == 0)
    return &ink_model_volume;
  return ! reload->files && g_strcmp0 (style, ink_model_mesh.style->schema.name) == 0 ? &ink_model_mesh : NULL;
}

static gboolean
find_files (Reload *reload, GError **error)
{
  g_autoptr (GError) cause = NULL;

  reload->are_new = reload->files != NULL;
  if (! reload->are_new)
    reload->files = ink_origins_locate (reload->board->image, reload->interactive ? &cause : error);
  if (reload->interactive && (cause || ! kind_of (reload)))
    {
      GStrv other = NULL;

      if (! ink_reload_dialog_ask_files (kind_of (reload), (const char *const *) reload->files, cause, &other))
        return FALSE;
      if (other)
        {
          g_strfreev (reload->files);
          reload->files   = other;
          reload->are_new = TRUE;
        }
    }
  return reload->files != NULL;
}

static gboolean
reload_image (Reload *reload, GError **error)
{
  g_autoptr (GPtrArray) groups = ink_group_list (reload->board->image, FALSE);
  gboolean              done   = FALSE;

  if (! ink_run_check_mode (&(InkRun) { .image = reload->board->image }, error))
    return FALSE;
  for (guint i = 0; i < groups->len; i++)
    if (! ink_board_add_group (reload->board, groups->pdata[i], error))
      return FALSE;
  for (reload->again = find_files (reload, error); reload->again; reload->are_new = TRUE)
    {
      reload->again = FALSE;
      gimp_progress_init (_ ("Reloading the source"));
      done = kind_of (reload) ? reload_model (reload, kind_of (reload), error) : reload_render (reload, error);
    }
  return done;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  GError     *error = NULL;
  GimpRunMode mode;
  GimpImage  *image = ink_arguments_take_image (config, &mode, &error);

  if (! image)
    return gimp_procedure_new_return_values (procedure, GIMP_PDB_CALLING_ERROR, error);

  g_autoptr (InkBoard) board  = ink_board_new (image);
  g_autoptr (GKeyFile) stored = ink_parasite_read_from_image (image, INK_PARASITE_SOURCE), none = ink_parasite_new ();
  g_autofree char     *text   = NULL;
  Reload               reload = { gimp_procedure_get_plug_in (procedure), board, stored ? stored : none,
                                  mode == GIMP_RUN_INTERACTIVE };

  if (mode == GIMP_RUN_NONINTERACTIVE)
    g_object_get (config, "files", &reload.files, "settings", &text, NULL);
  if (reload.files && ! *reload.files)
    g_clear_pointer (&reload.files, g_strfreev);
  reload.text = text;
  gimp_plug_in_set_pdb_error_handler (reload.plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);

  if (reload.interactive)
    gimp_ui_init ("inkpass");

  const gboolean done = reload_image (&reload, &error);

  g_strfreev (reload.files);
  if (done && mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush ();
  return ink_arguments_return (procedure, done, error);
}

GimpProcedure *
ink_reload_new (GimpPlugIn *plug_in)
{
  GimpProcedure *procedure = gimp_procedure_new (plug_in, INK_RELOAD, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  ink_arguments_add_image (procedure, _ ("_Reload Source and Change View..."));
  gimp_procedure_add_string_array_argument (
      procedure, "files", _ ("Files"),
      _ ("A render’s files, a mesh or a scan; left out, those that the image was made from"),
      G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  gimp_procedure_add_string_argument (
      procedure, "settings", _ ("Settings"),
      _ ("Pairs of name=value for what is to change in the view, or in how a render is opened"), "",
      G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE);
  gimp_procedure_set_documentation (
      procedure, _ ("Put a new render or another view under the drawings"),
      _ ("Replaces the passes and redraws every drawing, in one undo step. Retouching is kept."), INK_RELOAD);
  return procedure;
}
