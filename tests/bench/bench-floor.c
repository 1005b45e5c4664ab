/* A plug-in for the benchmark: what a style's call would cost if drawing took no time. "inkpass-floor" reads the passes
 * that the style reads and adds the very layers that it adds, from pixels that its first call has left in "folder". */
#include <libgimp/gimp.h>

#include "drawing/ink-raster.h"
#include "image/ink-group.h"
#include "image/ink-layers.h"
#include "image/ink-passes.h"
#include "ink-process.h"
#include "styles/ink-pipeline.h"
#include "styles/ink-registry.h"

G_DECLARE_FINAL_TYPE (FloorPlugIn, floor_plug_in, FLOOR, PLUG_IN, GimpPlugIn)

struct _FloorPlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_FINAL_TYPE (FloorPlugIn, floor_plug_in, GIMP_TYPE_PLUG_IN)

static char *
file_of (const char *folder, guint layer)
{
  return g_strdup_printf ("%s/%u.rgba", folder, layer);
}

/* White paper is filled by GIMP, and leaves an empty file. */
static void
keep_layers (const InkStyle *style, const InkSource *source, const char *text, const char *folder)
{
  g_autoptr (InkSettings) settings = ink_settings_new (&style->schema);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (style);
  const InkJob            job      = ink_pixels_job ();

  ink_settings_parse (settings, text, NULL);
  g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &job, NULL);

  g_mkdir_with_parents (folder, 0700);
  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const gboolean white =
          ink_layer_is_paper (ink_drawing_layer (drawing, i)) && drawing->paper.kind == INK_PAPER_WHITE;
      g_autofree guint8 *pixels = ink_raster_layer (drawing, i, ink_view_whole (drawing, 1), &job);
      g_autofree char   *file   = file_of (folder, i);

      g_file_set_contents (file, (char *) pixels, white ? 0 : 4 * (gssize) drawing->width * drawing->height, NULL);
    }
}

static GimpLayer *
kept_layer (GimpImage *image, const char *folder, guint index)
{
  g_autofree char        *name  = file_of (folder, index);
  g_autoptr (GMappedFile) file  = g_mapped_file_new (name, FALSE, NULL);
  GimpLayer              *layer = file ? ink_layers_new (image, "Floor") : NULL;

  if (file && g_mapped_file_get_length (file) == 0)
    gimp_drawable_fill (GIMP_DRAWABLE (layer), GIMP_FILL_WHITE);
  else if (file)
    ink_layers_write_rows (layer, 0, gimp_image_get_height (image), (guint8 *) g_mapped_file_get_contents (file), NULL);
  return layer;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  g_autoptr (GimpImage) image = NULL;
  g_autofree char      *name = NULL, *text = NULL, *folder = NULL;

  g_object_get (config, "image", &image, "style", &name, "settings", &text, "folder", &folder, NULL);

  const InkStyle       *style  = ink_styles_find (name);
  g_autoptr (InkPasses) passes = ink_passes_new (image, style->roles, style->spare);
  g_autoptr (GArray)    layers = ink_parts_new ();

  ink_passes_complete (passes, NULL);
  const InkSource *source = ink_passes_source (passes, NULL);

  if (! g_file_test (folder, G_FILE_TEST_IS_DIR))
    keep_layers (style, source, text, folder);
  for (GimpLayer *layer; (layer = kept_layer (image, folder, layers->len));)
    ink_parts_add (layers, "Floor", layer);
  ink_group_insert (image, layers, "Floor");
  return gimp_procedure_new_return_values (procedure, layers->len ? GIMP_PDB_SUCCESS : GIMP_PDB_EXECUTION_ERROR, NULL);
}

static GList *
query_procedures (G_GNUC_UNUSED GimpPlugIn *plug_in)
{
  return g_list_append (NULL, g_strdup ("inkpass-floor"));
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  gimp_procedure_add_image_argument (procedure, "image", "Image", "Holds the passes", FALSE, G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "style", "Style", "Its name", "", G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "settings", "Settings", "Its settings text", "", G_PARAM_READWRITE);
  gimp_procedure_add_string_argument (procedure, "folder", "Folder", "Keeps its layers", "", G_PARAM_READWRITE);
  return procedure;
}

static void
floor_plug_in_class_init (FloorPlugInClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = create_procedure;
  GIMP_PLUG_IN_CLASS (klass)->set_i18n         = NULL;
}

static void
floor_plug_in_init (G_GNUC_UNUSED FloorPlugIn *plug_in)
{
  /* The laps in the log are to be those of the real call. */
  g_unsetenv ("G_MESSAGES_DEBUG");
  ink_process_prepare ();
}

GIMP_MAIN (floor_plug_in_get_type ())
