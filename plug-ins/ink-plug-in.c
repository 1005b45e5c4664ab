/* The one executable that GIMP starts for every Inkpass procedure. */
#include "base/ink-module.h"
#include "export/ink-export-procedure.h"
#include "filter/ink-filter.h"
#include "filter/ink-list-objects.h"
#include "filter/ink-redraw.h"
#include "ink-process.h"
#include "model/ink-open-mesh.h"
#include "model/ink-open-volume.h"
#include "model/ink-volume-info.h"
#include "open/ink-open.h"
#include "reload/ink-reload.h"
#include "sequence/ink-animate.h"
#include "stack/ink-stack-procedures.h"
#include "styles/ink-registry.h"

#define PREFIX "plug-in-inkpass-"

static const InkModelKind *const models[] = { &ink_model_mesh, &ink_model_volume };

static const struct
{
  const char *name;
  GimpProcedure *(*make) (GimpPlugIn *plug_in);
} others[] = { { INK_VOLUME_INFO, ink_volume_info_new },
               { INK_REDRAW, ink_redraw_new },
               { INK_LIST_OBJECTS, ink_list_objects_new },
               { INK_SEQUENCE, ink_animate_new },
               { INK_OPEN_PASSES, ink_open_passes_new },
               { INK_LOAD_EXR, ink_load_exr_new },
               { INK_RELOAD, ink_reload_new },
               { INK_EXPORT, ink_export_procedure_new },
               { INK_PUT_STACK, ink_put_stack_new },
               { INK_SAVE_STACK, ink_save_stack_new } };

G_DECLARE_FINAL_TYPE (InkPlugIn, ink_plug_in, INK, PLUG_IN, GimpPlugIn)

struct _InkPlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_FINAL_TYPE (InkPlugIn, ink_plug_in, GIMP_TYPE_PLUG_IN)

static GList *
query_procedures (G_GNUC_UNUSED GimpPlugIn *plug_in)
{
  GList *names = NULL;

  for (const InkStyle *const *style = ink_styles; *style; style++)
    if (! (*style)->viewer)
      names = g_list_append (names, g_strconcat (PREFIX, (*style)->schema.name, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    names = g_list_append (g_list_append (names, g_strconcat (PREFIX, models[i]->style->schema.name, NULL)),
                           g_strdup (models[i]->loader));
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    names = g_list_append (names, g_strdup (others[i].name));
  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  const InkStyle *style     = g_str_has_prefix (name, PREFIX) ? ink_styles_find (name + strlen (PREFIX)) : NULL;
  GimpProcedure  *procedure = style && ! style->viewer ? ink_filter_new (plug_in, name, style) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    if (g_str_equal (name, models[i]->loader))
      procedure = ink_model_loader_new (plug_in, models[i]);
    else if (g_str_has_prefix (name, PREFIX) && g_str_equal (name + strlen (PREFIX), models[i]->style->schema.name))
      procedure = ink_model_procedure_new (plug_in, name, models[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    if (g_str_equal (name, others[i].name))
      procedure = others[i].make (plug_in);
  if (procedure)
    gimp_procedure_set_attribution (procedure, "The Inkpass authors", "GPL-3.0-or-later", "2026");
  return procedure;
}

/* Catalogs lie beside the executable. GIMP warns on every run if told of a folder that is not there. */
static gboolean
set_i18n (G_GNUC_UNUSED GimpPlugIn *plug_in, G_GNUC_UNUSED const char *procedure, char **domain,
          G_GNUC_UNUSED char **folder)
{
  g_autofree char *catalogs = ink_process_beside ("locale");

  if (! g_file_test (catalogs, G_FILE_TEST_IS_DIR))
    return FALSE;
  *domain = g_strdup (GETTEXT_PACKAGE);
  return TRUE;
}

static void
drop_message (G_GNUC_UNUSED const char *domain, G_GNUC_UNUSED GLogLevelFlags level, G_GNUC_UNUSED const char *message,
              G_GNUC_UNUSED gpointer data)
{
}

/* All that libgimp still sends is its goodbye. GIMP hangs up as soon as it has the result, and if it is the quicker,
 * libgimp would warn of a broken pipe. */
static void
quit (G_GNUC_UNUSED GimpPlugIn *plug_in)
{
  g_log_set_handler ("LibGimp", G_LOG_LEVEL_WARNING, drop_message, NULL);
}

static void
ink_plug_in_class_init (InkPlugInClass *klass)
{
  GIMP_PLUG_IN_CLASS (klass)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (klass)->create_procedure = create_procedure;
  GIMP_PLUG_IN_CLASS (klass)->set_i18n         = set_i18n;
  GIMP_PLUG_IN_CLASS (klass)->quit             = quit;
}

static void
ink_plug_in_init (G_GNUC_UNUSED InkPlugIn *plug_in)
{
  g_autofree char *modules = ink_process_beside (".");

  g_setenv (INK_MODULES, modules, TRUE);
  ink_process_prepare ();
}

GIMP_MAIN (ink_plug_in_get_type ())
