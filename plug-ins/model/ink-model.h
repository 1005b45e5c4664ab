/* The procedures that make a new image from a view of a model in a file. */
#pragma once

#include "filter/ink-run.h"

typedef struct
{
  const InkStyle *style;                      /* Its settings are the procedure's, and it draws the dialog's preview. */
  const char     *loader;                     /* The name of the procedure for File > Open. */
  const char     *extensions;                 /* That File > Open hands to it. */
  const char     *menu_label, *format, *help; /* Not yet translated. */
  const char     *page;                       /* Of the manual. */

  /* Asks for a file, and returns its path or NULL. */
  char *(*choose) (void);

  /* Returns the model. If @interactive it may ask the user, change the run's settings, and return NULL for "cancel". */
  InkSource *(*read) (InkRun *run, const char *path, gboolean interactive, GPtrArray *warnings, GError **error);

  GimpImage *(*make_image) (InkRun *run, GError **error);

  /* Sets @passes to an image of the view's passes alone, or to NULL if it is to have none. */
  gboolean (*make_passes) (InkRun *run, GimpImage **passes, GError **error);

  /* Gives a run that has its model what its dialog is to show beside the controls. May be NULL. */
  void (*add_extra) (InkRun *run);
} InkModelKind;

/* "plug-in-inkpass-" and the style's name. */
GimpProcedure *ink_model_procedure_new (GimpPlugIn *plug_in, const char *name, const InkModelKind *kind);
GimpProcedure *ink_model_loader_new (GimpPlugIn *plug_in, const InkModelKind *kind);

/* Adds the arguments "run-mode" and "file". */
void ink_model_add_file (GimpProcedure *procedure);

/* The path of a procedure's "file", which may also be a folder. */
char *ink_model_path (GimpProcedureConfig *config, GError **error);
