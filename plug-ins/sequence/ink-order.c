#include "sequence/ink-order.h"

#include "ink-arguments.h"
#include "open/ink-files.h"
#include "sequence/ink-frame-writer.h"

InkSequence *
ink_order_sequence (GimpProcedureConfig *config, GError **error)
{
  g_autoptr (InkSettings) own = ink_settings_new (&ink_sequence_schema);
  g_autofree char *style = NULL, *preset = NULL, *text = NULL, *output = NULL, *folder = ink_arguments_preset_folder ();
  g_auto (GStrv)   inputs = NULL;

  ink_arguments_read (config, own);
  g_object_get (config, "style", &style, "inputs", &inputs, "preset", &preset, "settings", &text, "output", &output,
                NULL);
  return ink_sequence_new (&(InkSequenceOrder) { style, preset, folder, (const char *const *) inputs, own, text,
                                                 ink_files_load, output && ink_frame_writer_takes_one (output) },
                           error);
}
