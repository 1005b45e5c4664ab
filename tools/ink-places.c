#include "ink-places.h"

#include "base/ink-file.h"
#include "base/ink-module.h"
#include "settings/ink-presets.h"

/* The program lies in that folder, or on Windows in its bin. The command on the path is a link. */
char *
ink_places_own (void)
{
  if (g_getenv (INK_MODULES))
    return g_strdup (g_getenv (INK_MODULES));
#ifdef G_OS_WIN32
  return g_win32_get_package_installation_directory_of_module (NULL);
#else
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);

  return g_path_get_dirname (program ? program : "");
#endif
}

/* GIMP's newest profile that has a file or folder called @name, or NULL. */
static char *
profile_with (const char *name)
{
  const char *given = g_getenv ("GIMP3_DIRECTORY"), *home = g_get_home_dir ();
  /* Those of Windows, of a Linux distribution, of Flatpak, of Snap and of macOS. */
  const char *const bases[][2] = { { g_getenv ("APPDATA"), "" },
                                   { g_get_user_config_dir (), "" },
                                   { home, ".var/app/org.gimp.GIMP/config" },
                                   { home, "snap/gimp/current/.config" },
                                   { home, "Library/Application Support" } };

  if (given && *given)
    return g_canonicalize_filename (given, home);
  for (gsize i = 0; i < G_N_ELEMENTS (bases); i++)
    {
      g_autofree char      *base     = bases[i][0] ? g_build_filename (bases[i][0], bases[i][1], "GIMP", NULL) : NULL;
      g_autoptr (GPtrArray) versions = base ? ink_file_list_folders (base) : NULL;

      for (guint k = versions ? versions->len : 0; k-- > 0;)
        {
          g_autofree char *path = g_build_filename (versions->pdata[k], name, NULL);

          if (g_regex_match_simple ("[/\\\\]3\\.\\d+$", versions->pdata[k], G_REGEX_RAW, 0) &&
              g_file_test (path, G_FILE_TEST_EXISTS))
            return g_strdup (versions->pdata[k]);
        }
    }
  return NULL;
}

char *
ink_places_presets (void)
{
  g_autofree char *profile = profile_with (INK_PRESET_FOLDER);

  return g_build_filename (profile ? profile : g_get_user_config_dir (), INK_PRESET_FOLDER, NULL);
}

char *
ink_places_brushes (void)
{
  g_autofree char   *profile = profile_with ("gimprc"), *text = NULL;
  g_autofree char   *path = profile ? g_build_filename (profile, "gimprc", NULL) : NULL;
  g_autoptr (GRegex) setting =
      g_regex_new ("^\\(mypaint-brush-path\\s+\"(.*)\"\\)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;

  if (! path || ! g_file_get_contents (path, &text, NULL, NULL) || ! g_regex_match (setting, text, 0, &found))
    return NULL;

  g_autofree char *quoted  = g_match_info_fetch (found, 1);
  GString         *folders = g_string_new (NULL);
  g_autofree char *plain   = g_strcompress (quoted);

  g_string_replace (g_string_append (folders, plain), "${gimp_dir}", profile, 0);
  return g_string_free (folders, FALSE);
}
