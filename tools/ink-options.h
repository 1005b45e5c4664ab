/* The command line of inkpass-batch. */
#pragma once

#include <glib.h>

typedef struct
{
  char    *style, *output, *preset;
  GStrv    inputs;
  GString *settings; /* With the frames, and whether to overwrite. */
  int      jobs, part, parts;
} InkOptions;

/* For --help it prints that, and exits. Clear @options even if it fails. */
gboolean ink_options_parse (InkOptions *options, char **arguments, GError **error);
void     ink_options_clear (InkOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InkOptions, ink_options_clear)

/* The settings text of one of its jobs, counted from 0. */
char *ink_options_of_job (const InkOptions *options, int job);
