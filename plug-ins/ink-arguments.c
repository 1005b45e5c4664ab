#include "ink-arguments.h"

#include "drawing/ink-mypaint-files.h"
#include "settings/ink-presets.h"

#define SRGB "R'G'B'A float"

#define ADD(kind) (auxiliary ? gimp_procedure_add_##kind##_aux_argument : gimp_procedure_add_##kind##_argument)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GeglColor, g_object_unref)

static GeglColor *
color_new (InkRgb rgb)
{
  GeglColor *color = gegl_color_new (NULL);

  gegl_color_set_pixel (color, babl_format (SRGB), (float[]) { rgb.r, rgb.g, rgb.b, 1 });
  return color;
}

static void
add_argument (GimpProcedure *procedure, const InkSetting *initial, gboolean auxiliary)
{
  const InkParam   *param = initial->param;
  const char       *name = param->name, *label = _ (param->label), *help = _ (param->help);
  const GParamFlags flags = G_PARAM_READWRITE;

  switch (param->type)
    {
    case INK_PARAM_DOUBLE:
      ADD (double) (procedure, name, label, help, param->legal[0], param->legal[1], *(double *) initial->value, flags);
      break;
    case INK_PARAM_INT:
      ADD (int) (procedure, name, label, help, param->legal[0], param->legal[1], *(int *) initial->value, flags);
      break;
    case INK_PARAM_BOOLEAN:
      ADD (boolean) (procedure, name, label, help, *(gboolean *) initial->value, flags);
      break;
    case INK_PARAM_TEXT:
      if (param->holds == INK_HOLDS_FILE)
        ADD (file) (procedure, name, label, help,
                    param->stage == INK_STAGE_OUTPUT ? GIMP_FILE_CHOOSER_ACTION_SAVE : GIMP_FILE_CHOOSER_ACTION_ANY,
                    TRUE, NULL, flags | GIMP_PARAM_DONT_SERIALIZE);
      else
        ADD (string) (procedure, name, label, help, *(char **) initial->value, flags);
      break;
    case INK_PARAM_COLOR:
      {
        g_autoptr (GeglColor) color = color_new (*(InkRgb *) initial->value);

        ADD (color) (procedure, name, label, help, FALSE, color, flags);
        break;
      }
    case INK_PARAM_CHOICE:
      {
        GimpChoice *choice = gimp_choice_new ();

        for (int i = 0; param->choices[i].nick; i++)
          gimp_choice_add (choice, param->choices[i].nick, i, _ (param->choices[i].label), NULL);
        ADD (choice) (procedure, name, label, help, choice, param->choices[*(int *) initial->value].nick, flags);
        break;
      }
    }
}

void
ink_arguments_add (GimpProcedure *procedure, const InkSchema *schema)
{
  /* GIMP calls a loader with "" for each choice, and then refuses that. So a loader only keeps them for its dialog. */
  const gboolean          auxiliary = GIMP_IS_LOAD_PROCEDURE (procedure);
  g_autoptr (InkSettings) defaults  = ink_settings_new (schema);

  /* Colors need GEGL, which is not yet running when GIMP first asks for the procedures. */
  gegl_init (NULL, NULL);
  if (schema->presets)
    ADD (string) (procedure, "preset", _ ("Preset"),
                  _ ("The name of a preset to start from, or the path of a preset file"), "", G_PARAM_READWRITE);
  ADD (string) (procedure, "settings", _ ("Settings"),
                _ ("Pairs of name=value, which override the preset and the other arguments"), "", G_PARAM_READWRITE);
  for (int i = 0; i < defaults->count; i++)
    add_argument (procedure, &defaults->items[i], auxiliary);
}

void
ink_arguments_add_run_mode (GimpProcedure *procedure)
{
  gimp_procedure_add_enum_argument (procedure, "run-mode", _ ("Run mode"), _ ("Whether to show a dialog"),
                                    GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);
}

void
ink_arguments_add_image (GimpProcedure *procedure, const char *label)
{
  ink_arguments_add_run_mode (procedure);
  gimp_procedure_add_image_argument (procedure, "image", _ ("Image"), _ ("The image that holds the passes"), TRUE,
                                     G_PARAM_READWRITE);
  if (label)
    ink_arguments_add_menu (procedure, label, "<Image>/Filters/Inkpass");
}

/* Indexed images are let in, to be told what to do. */
void
ink_arguments_add_menu (GimpProcedure *procedure, const char *label, const char *path)
{
  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE |
                                                      GIMP_PROCEDURE_SENSITIVE_DRAWABLES |
                                                      GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
  gimp_procedure_set_menu_label (procedure, label);
  gimp_procedure_add_menu_path (procedure, path);
}

GimpImage *
ink_arguments_take_image (GimpProcedureConfig *config, GimpRunMode *mode, GError **error)
{
  g_autoptr (GimpImage) image = NULL;

  g_object_get (config, "run-mode", mode, "image", &image, NULL);
  if (! image)
    ink_fail (error, INK_ERROR_INPUT, _ ("There is no image to draw in. Pass one as “image”."));
  return image; /* The plug-in has a reference of its own. */
}

GimpValueArray *
ink_arguments_return (GimpProcedure *procedure, gboolean done, GError *error)
{
  return gimp_procedure_new_return_values (procedure,
                                           error  ? GIMP_PDB_EXECUTION_ERROR
                                           : done ? GIMP_PDB_SUCCESS
                                                  : GIMP_PDB_CANCEL,
                                           error);
}

static void
read_setting (GimpProcedureConfig *config, const InkSetting *setting)
{
  const InkParam       *param   = setting->param;
  g_autofree char      *text    = NULL;
  g_autoptr (GeglColor) color   = NULL;
  float                 rgba[4] = { 0 };
  g_autoptr (GFile)     file    = NULL;

  if (param->holds == INK_HOLDS_FILE)
    {
      g_object_get (config, param->name, &file, NULL);
      ink_param_parse (param, file && g_file_peek_path (file) ? g_file_peek_path (file) : "", setting->value, NULL);
      return;
    }

  switch (param->type)
    {
    case INK_PARAM_CHOICE:
    case INK_PARAM_TEXT:
      g_object_get (config, param->name, &text, NULL);
      ink_param_parse (param, text ? text : "", setting->value, NULL);
      break;
    case INK_PARAM_COLOR:
      g_object_get (config, param->name, &color, NULL);
      if (color)
        gegl_color_get_pixel (color, babl_format (SRGB), rgba);
      /* A color that a script leaves out arrives as transparent black. */
      if (rgba[3] > 0)
        *(InkRgb *) setting->value =
            (InkRgb) { ink_to_byte (rgba[0]) / 255.0f, ink_to_byte (rgba[1]) / 255.0f, ink_to_byte (rgba[2]) / 255.0f };
      break;
    default:
      g_object_get (config, param->name, setting->value, NULL);
    }
}

static void
write_setting (GimpProcedureConfig *config, const InkSetting *setting)
{
  const InkParam *param = setting->param;

  if (param->type == INK_PARAM_COLOR)
    {
      g_autoptr (GeglColor) color = color_new (*(InkRgb *) setting->value);

      g_object_set (config, param->name, color, NULL);
    }
  else if (param->holds == INK_HOLDS_FILE)
    {
      const char       *path = *(char **) setting->value;
      g_autoptr (GFile) file = *path ? g_file_new_for_path (path) : NULL;

      g_object_set (config, param->name, file, NULL);
    }
  else if (param->type == INK_PARAM_CHOICE || param->type == INK_PARAM_TEXT)
    {
      g_autofree char *text = ink_setting_format (setting);

      g_object_set (config, param->name, text, NULL);
    }
  else if (param->type == INK_PARAM_DOUBLE)
    g_object_set (config, param->name, *(double *) setting->value, NULL);
  else
    g_object_set (config, param->name, *(int *) setting->value, NULL);
}

/* A brush may be given by its name in them. */
static gpointer
learn_brush_folders (G_GNUC_UNUSED gpointer data)
{
  g_autofree char *given   = gimp_gimprc_query ("mypaint-brush-path"),
                  *folders = given ? gimp_config_path_expand (given, TRUE, NULL) : NULL;

  if (folders)
    ink_mypaint_add_folders (folders);
  return NULL;
}

void
ink_arguments_learn_brushes (void)
{
  static GOnce learned = G_ONCE_INIT;

  g_once (&learned, learn_brush_folders, NULL);
}

void
ink_arguments_read (GimpProcedureConfig *config, InkSettings *settings)
{
  ink_arguments_learn_brushes ();
  for (int i = 0; i < settings->count; i++)
    read_setting (config, &settings->items[i]);
}

void
ink_arguments_write (GimpProcedureConfig *config, const InkSettings *settings)
{
  g_object_freeze_notify (G_OBJECT (config));
  if (settings->schema->presets)
    g_object_set (config, "preset", "", NULL);
  g_object_set (config, "settings", "", NULL);
  for (int i = 0; i < settings->count; i++)
    write_setting (config, &settings->items[i]);
  g_object_thaw_notify (G_OBJECT (config));
}

char *
ink_arguments_preset_folder (void)
{
  return g_build_filename (gimp_directory (), INK_PRESET_FOLDER, NULL);
}

gboolean
ink_arguments_resolve (GimpProcedureConfig *config, InkSettings *settings, GError **error)
{
  g_autoptr (InkSettings) defaults = ink_settings_new (settings->schema);
  g_autoptr (InkSettings) given    = ink_settings_new (settings->schema);
  g_autofree char        *folder   = ink_arguments_preset_folder ();
  g_autofree char        *preset   = NULL;
  g_autofree char        *text     = NULL;

  if (settings->schema->presets)
    g_object_get (config, "preset", &preset, NULL);
  if (preset && *g_strstrip (preset) && ! ink_presets_apply (settings, folder, preset, error))
    return FALSE;

  ink_arguments_read (config, given);
  for (int i = 0; i < settings->count; i++)
    if (! ink_setting_equal (&given->items[i], &defaults->items[i]))
      ink_setting_assign (&settings->items[i], &given->items[i]);

  g_object_get (config, "settings", &text, NULL);
  return ink_settings_parse (settings, text, error);
}
