#include "ink-options.h"

#include "base/ink-error.h"
#include "base/ink-file.h"
#include "sequence/ink-numbering.h"

#define NUMBER "(-?[0-9]+)"

/* The groups of @pattern, if all of @value fits it; else NULL. */
static GStrv
match (const char *pattern, const char *value)
{
  g_autofree char       *whole = g_strconcat ("^", pattern, "\\z", NULL);
  g_autoptr (GRegex)     regex = g_regex_new (whole, G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;

  return g_regex_match (regex, value, 0, &found) ? g_match_info_fetch_all (found) : NULL;
}

static gboolean
refuse (const char *option, const char *value, const char *example, GError **error)
{
  g_autofree char *shown = g_utf8_make_valid (value, -1);

  return ink_fail (error, INK_ERROR_SETTINGS, _ ("%s cannot be “%s”. Give it a value such as %s."), option, shown,
                   example);
}

/* To "first" and "last" themselves, -1 means the shot's own. */
static void
set_frame (const InkOptions *options, const char *end, const char *number)
{
  g_string_append_printf (options->settings, " %s%s=%s", end, *number == '-' ? "-frame" : "", number);
}

static gboolean
take_frames (const char *option, const char *value, gpointer options, GError **error)
{
  g_auto (GStrv) groups = match (NUMBER "(?:-" NUMBER "(?:x([0-9]+))?)?", value);

  if (! groups)
    return refuse (option, value, "7, 1-100, 1-100x2", error);
  set_frame (options, "first", groups[1]);
  set_frame (options, "last", groups[groups[2] ? 2 : 1]);
  g_string_append_printf (((InkOptions *) options)->settings, " step=%s", groups[2] && groups[3] ? groups[3] : "1");
  return TRUE;
}

/* For --first, --last and --step. */
static gboolean
take_number (const char *option, const char *value, gpointer options, GError **error)
{
  g_auto (GStrv) groups = match (g_str_equal (option, "--step") ? "[0-9]+" : NUMBER, value);

  if (groups)
    set_frame (options, option + strlen ("--"), value);
  return groups || refuse (option, value, "7", error);
}

static gboolean
take_settings (G_GNUC_UNUSED const char *option, const char *value, gpointer options, G_GNUC_UNUSED GError **error)
{
  g_string_append_printf (((InkOptions *) options)->settings, " %s", value ? value : "overwrite=true");
  return TRUE;
}

static gboolean
take_jobs (const char *option, const char *value, gpointer options, GError **error)
{
  g_auto (GStrv) groups = match ("[1-9][0-9]{0,2}", value);

  ((InkOptions *) options)->jobs = (int) g_ascii_strtoll (value, NULL, 10);
  return groups || refuse (option, value, "1 … 999", error);
}

static gboolean
take_part (const char *option, const char *value, gpointer data, GError **error)
{
  InkOptions    *options = data;
  g_auto (GStrv) groups  = match ("([1-9][0-9]{0,5})/([1-9][0-9]{0,5})", value);

  if (! groups)
    return refuse (option, value, "3/8", error);
  options->part  = (int) g_ascii_strtoll (groups[1], NULL, 10);
  options->parts = (int) g_ascii_strtoll (groups[2], NULL, 10);
  return TRUE;
}

static gboolean
check (const InkOptions *options, GError **error)
{
  if (! options->style || ! *options->style || ! options->output || ! *options->output || ! options->inputs)
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("A style, an output and an input are needed."));
  if (! g_utf8_validate (options->style, -1, NULL) || ! g_utf8_validate (options->settings->str, -1, NULL))
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("The style and the settings must be UTF-8 text."));
  return options->jobs * options->parts == 1 || ink_numbering_is_pattern (options->output) ||
         ink_fail (error, INK_ERROR_SETTINGS, _ ("Only numbered files can be split into jobs or parts."));
}

/* As for make, the number may follow "-j" at once. And GLib would take "--overwrite=false" for leave to do so. */
static GStrv
prepare (char **arguments, GError **error)
{
  g_autoptr (GStrvBuilder) parted = g_strv_builder_new ();
  gboolean                 ended  = FALSE;

  for (; *arguments; arguments++)
    {
      g_auto (GStrv) groups = ended ? NULL : match ("(-j)([0-9]+)", *arguments);

      if (! ended && g_str_has_prefix (*arguments, "--overwrite="))
        {
          ink_fail (error, INK_ERROR_SETTINGS, _ ("--overwrite takes no value."));
          return NULL;
        }
      if (groups)
        g_strv_builder_add_many (parted, groups[1], groups[2], NULL);
      else
        g_strv_builder_add (parted, *arguments);
      ended |= g_str_equal (*arguments, "--");
    }
  return g_strv_builder_end (parted);
}

/* The shells of Windows leave that to the program. A pattern that fits nothing stays, and is told of as a file. */
static GStrv
expand_stars (GStrv inputs)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  for (; *inputs; inputs++)
    {
      g_autofree char      *folder = g_path_get_dirname (*inputs), *name = g_path_get_basename (*inputs);
      g_autofree char      *pattern = ink_file_fold_name (name);
      g_autoptr (GPtrArray) files =
          strchr (name, '*') && ! g_file_test (*inputs, G_FILE_TEST_EXISTS) ? ink_file_list (folder) : NULL;
      gboolean fits_any = FALSE;

      for (guint i = 0; files && i < files->len; i++)
        {
          g_autofree char *other = g_path_get_basename (files->pdata[i]), *folded = ink_file_fold_name (other);

          if (g_pattern_match_simple (pattern, folded))
            {
              g_strv_builder_add (all, files->pdata[i]);
              fits_any = TRUE;
            }
        }
      if (! fits_any)
        g_strv_builder_add (all, *inputs);
    }
  return g_strv_builder_end (all);
}

/* Every value is taken as a file's name is, byte for byte, so that the locale makes no difference. */
gboolean
ink_options_parse (InkOptions *options, char **arguments, GError **error)
{
  /* clang-format off */
  const GOptionFlags raw       = G_OPTION_FLAG_FILENAME;
  const GOptionEntry entries[] = {
    { "style", 's', 0, G_OPTION_ARG_FILENAME, &options->style, N_ ("sketch, outline, hatch, technical, foliage, comic, stipple or stack"), "STYLE" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output, N_ ("One picture; numbered files, such as out/####.png; or one WebP, GIF or XCF file"), "OUTPUT" },
    { "frames", 'f', raw, G_OPTION_ARG_CALLBACK, take_frames, N_ ("N, FIRST-LAST or FIRST-LASTxSTEP; by default all. Numbers may be negative"), "RANGE" },
    { "first", 0, raw, G_OPTION_ARG_CALLBACK, take_number, N_ ("The first frame to draw"), "N" },
    { "last", 0, raw, G_OPTION_ARG_CALLBACK, take_number, N_ ("The last frame to draw"), "N" },
    { "step", 0, raw, G_OPTION_ARG_CALLBACK, take_number, N_ ("Draw every so many frames"), "N" },
    { "preset", 'p', 0, G_OPTION_ARG_FILENAME, &options->preset, N_ ("A preset of the style, or the path of a preset file"), "NAME" },
    { "settings", 0, raw, G_OPTION_ARG_CALLBACK, take_settings, N_ ("Pairs of name=value, such as 'spacing=6 boil=0.3'; may be repeated"), "TEXT" },
    { "jobs", 'j', raw, G_OPTION_ARG_CALLBACK, take_jobs, N_ ("Draw N runs of frames at once"), "N" },
    { "part", 0, raw, G_OPTION_ARG_CALLBACK, take_part, N_ ("Draw only the K-th of N runs of frames, as one task of a farm"), "K/N" },
    { "overwrite", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, take_settings, N_ ("Also replace files that Inkpass did not write, or that were changed since") },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->inputs },
    G_OPTION_ENTRY_NULL,
  };
  /* clang-format on */
  g_autoptr (GOptionContext) context = g_option_context_new ("--style STYLE --output OUTPUT INPUT…");
  g_auto (GStrv)             rest    = prepare (arguments, error);

  *options = (InkOptions) { .settings = g_string_new (NULL), .jobs = 1, .part = 1, .parts = 1 };
  g_option_context_set_main_group (context, g_option_group_new (NULL, NULL, NULL, options, NULL));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, _ ("INPUT is a render’s files, with #### for the frame’s number or as a list "
                                            "such as\nrender/*.exr; or a mesh; or a volume."));
  g_option_context_set_description (context, _ ("The exit status is 0 if all frames are there, 1 if any failed or a "
                                                "file was in\nthe way, 2 for a wrong option, and 130 after Ctrl+C."));
  if (! rest || ! g_option_context_parse_strv (context, &rest, error) || ! check (options, error))
    return FALSE;

  g_autofree char *given = options->preset, *path = ink_file_expand (given ? given : "");
  g_auto (GStrv)   inputs = options->inputs;

  options->preset = ink_file_spell (path);
  options->inputs = expand_stars (inputs);
  return TRUE;
}

void
ink_options_clear (InkOptions *options)
{
  g_free (options->style);
  g_free (options->output);
  g_free (options->preset);
  g_strfreev (options->inputs);
  if (options->settings)
    g_string_free (options->settings, TRUE);
}

char *
ink_options_of_job (const InkOptions *options, int job)
{
  return g_strdup_printf ("parts=%d part=%d %s", options->parts * options->jobs,
                          (options->part - 1) * options->jobs + job + 1, options->settings->str);
}
