#include <glib/gstdio.h>

#include "settings/ink-presets.h"
#include "settings/ink-script.h"
#include "support/ink-studio.h"

static void
assert_value (const InkSettings *settings, const char *name, const char *expected)
{
  g_autofree char *value = ink_setting_format (ink_settings_find (settings, name, NULL));

  g_assert_cmpstr (value, ==, expected);
}

TEST ("text-is-read-as-people-type-it")
{
  g_autoptr (InkSettings) settings =
      test_settings ("sketch", NULL, "\xef\xbb\xbf  JITTER=0.8\tFill=None\r\nink=navy sky='#f80' segments=4.0 \r\n");

  assert_value (settings, "jitter", "0.8");
  assert_value (settings, "fill", "none");
  assert_value (settings, "ink", "#000080");
  assert_value (settings, "sky", "#ff8800");
  assert_value (settings, "segments", "4");
}

TEST ("mistakes-name-the-cause-and-the-remedy")
{
  static const char *const cases[][3] = {
    { "jiter=1", "jiter", "jitter" },         { "fill=wahs", "wahs", "none, scribble, wash" },
    { "jitter=0,8", "0,8", "period" },        { "jitter=nan", "nan", "from 0" },
    { "density=101", "101", "to 100" },       { "segments=2.5", "2.5", "whole" },
    { "jitter = 1", "jitter", "name=value" }, { "ink=blurple", "blurple", "#" },
    { "fill='none", "fill", "quotation" },    { "jitter=", "jitter", "number" },
    { "ink=gr\xfcn", "ink=gr", "UTF-8" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSettings) settings = test_settings ("sketch", NULL, NULL);
      g_autoptr (GError)      error    = NULL;

      g_assert_false (ink_settings_parse (settings, cases[i][0], &error));
      test_assert_mentions (error, cases[i][1], cases[i][2], NULL);
    }
}

TEST ("every-preset-survives-being-written-and-read")
{
  for (const InkStyle *const *style = ink_styles; *style; style++)
    for (const InkPreset *preset = (*style)->schema.presets; preset->name; preset++)
      {
        g_autoptr (InkSettings) settings =
            test_settings ((*style)->schema.name, preset->name, "wobble=0.1234567890123456");
        g_autofree char        *text  = ink_settings_to_text (settings, INK_STAGE_OUTPUT);
        g_autoptr (InkSettings) again = test_settings ((*style)->schema.name, NULL, text);

        g_assert_true (ink_settings_same_look (settings, again));
        g_assert_cmpfloat (((InkCommonParams *) again->values)->pen.wobble, ==, 0.1234567890123456);
      }
}

TEST ("every-parameter-is-unique-and-explained")
{
  for (const InkStyle *const *style = ink_styles; *style; style++)
    {
      g_autoptr (InkSettings) settings = ink_settings_new (&(*style)->schema);

      for (int i = 0; i < settings->count; i++)
        {
          const InkParam *param     = settings->items[i].param;
          g_auto (GStrv)  condition = g_strsplit_set (param->only_if ? param->only_if : "", "=|", -1);

          g_assert_true (ink_settings_find (settings, param->name, NULL) == &settings->items[i]);
          g_assert_true (param->label && param->help);
          for (int k = 1; param->only_if && condition[k]; k++)
            g_assert_true (ink_settings_set (settings, condition[0], condition[k], NULL));
        }
    }
}

TEST ("own-ones-are-saved-found-and-deleted")
{
  const char             *folder = g_get_user_config_dir ();
  g_autoptr (InkSettings) saved  = test_settings ("sketch", "ballpoint", "jitter=0.33 seed=5");
  g_autoptr (InkSettings) loaded = test_settings ("sketch", "watercolor", "seed=9");
  g_autoptr (GError)      error  = NULL;

  g_assert_true (ink_presets_save (saved, folder, "Crème brûlée", NULL));
  g_assert_true (ink_presets_apply (loaded, folder, "CRÈME BRÛLÉE", NULL));
  g_assert_true (ink_settings_same_look (saved, loaded));
  assert_value (loaded, "seed", "9");
  g_assert_false (ink_presets_save (saved, folder, "../escape", NULL));
  g_assert_false (ink_presets_save (saved, folder, "Pencil", NULL));

  g_assert_false (ink_presets_apply (loaded, folder, "pensil", &error));
  test_assert_mentions (error, "pensil", "pencil", "Crème brûlée", NULL);
  g_assert_true (ink_presets_delete (saved->schema, folder, "Crème brûlée", NULL));
  g_assert_false (ink_presets_apply (loaded, folder, "Crème brûlée", NULL));
}

static gboolean
read_text (InkSettings *settings, const char *text, gssize length, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "a look.inkpass", NULL);

  g_mkdir_with_parents (g_get_user_config_dir (), 0700);
  g_assert_true (g_file_set_contents (path, text, length, NULL));
  return ink_presets_apply (settings, "", path, error);
}

TEST ("a-file-from-notepad-reads-like-a-clean-one")
{
  g_autoptr (InkSettings) settings = test_settings ("sketch", NULL, NULL);
  g_autoptr (GError)      error    = NULL;

  read_text (
      settings,
      "\xef\xbb\xbf\r\n[Inkpass]\r\nVersion = 1 \r\nStyle=Sketch\r\n\r\n# f\xfcr mich\r[SETTINGS]\r\n\tJitter = 0.25 "
      "\r\nfill=WASH",
      -1, &error);
  g_assert_no_error (error);
  assert_value (settings, "jitter", "0.25");
  assert_value (settings, "fill", "wash");
}

TEST ("utf-16-is-named-as-the-cause")
{
  g_autoptr (InkSettings) settings = test_settings ("sketch", NULL, NULL);
  g_autoptr (GError)      error    = NULL;

  g_assert_false (read_text (settings, "\xff\xfe[\0i\0n\0k\0", 10, &error));
  test_assert_mentions (error, "a look.inkpass", "UTF-16", "UTF-8", NULL);
}

TEST ("escaped-spaces-come-back-as-they-would-be-stored")
{
  g_autoptr (InkSettings) settings = test_settings ("outline", NULL, NULL);

  g_assert_true (read_text (settings, "[inkpass]\nversion=1\nstyle=outline\n[settings]\nomit-ids=3\\r5\\s", -1, NULL));
  assert_value (settings, "omit-ids", "3 5");
}

TEST ("a-damaged-file-is-named")
{
  static const char *const cases[][2] = {
    { "", "version" },
    { "hello", "hello" },
    { "[inkpass]\nversion=\"1\"\n", "quotation" },
    { "[inkpass]\nversion=99\n", "newer" },
    { "[inkpass]\nversion=1\nstyle=hatch\n[settings]\n", "hatch" },
    { "[inkpass]\nversion=1\nstyle=sketch\n", "[settings]" },
    { "[inkpass]\nversion=1\nstyle=sketch\n[settings]\njitter=lots\n", "lots" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSettings) settings = test_settings ("sketch", NULL, NULL);
      g_autoptr (GError)      error    = NULL;

      g_assert_false (read_text (settings, cases[i][0], -1, &error));
      test_assert_mentions (error, "a look.inkpass", "save the preset again", cases[i][1], NULL);
    }
}

TEST ("version-1-still-opens")
{
  g_autofree char        *path     = test_project_file ("tests/fixtures/preset-v1.inkpass");
  g_autoptr (InkSettings) settings = test_settings ("sketch", path, NULL);

  assert_value (settings, "fill", "wash");
  assert_value (settings, "jitter", "0.125");
  assert_value (settings, "sky", "#ffcc99");
}

TEST ("text-stays-text")
{
  g_autoptr (GString)     script   = g_string_new (NULL);
  g_autoptr (InkSettings) settings = test_settings ("sketch", "watercolor", "jitter=0.5");

  ink_script_append_string (script, "a\") (gimp-quit 1) \\");
  ink_script_append_settings (script, settings, "");
  g_assert_cmpstr (script->str, ==,
                   "\"a\\\") (gimp-quit 1) \\\\\"\n#:preset \"watercolor\"\n#:settings \"jitter=0.5\"");
}

TEST ("a-path-keeps-its-separators")
{
  g_auto (GStrv) pairs =
      ink_settings_split ("a=x" G_DIR_SEPARATOR_S "y\\ z b=\"x" G_DIR_SEPARATOR_S "y\\\"\" c='\\'", NULL);

  g_assert_cmpstrv (pairs,
                    ((const char *[]) { "a=x" G_DIR_SEPARATOR_S "y z", "b=x" G_DIR_SEPARATOR_S "y\"", "c=\\", NULL }));
}

TEST ("a-long-text-is-cut-into-literals-that-script-fu-can-read")
{
  g_autoptr (GString) script = g_string_new (NULL), text = g_string_new (NULL);

  for (int i = 0; i < 1000; i++)
    g_string_append (text, "木");
  ink_script_append_string (script, text->str);

  g_auto (GStrv) pieces = g_strsplit (script->str, "\"", -1);
  gsize          length = 0;

  g_assert_cmpstr (pieces[0], ==, "(string-append ");
  for (guint i = 1; i < g_strv_length (pieces); i += 2)
    {
      g_assert_true (strlen (pieces[i]) < 1000 && g_utf8_validate (pieces[i], -1, NULL));
      length += strlen (pieces[i]);
    }
  g_assert_cmpuint (length, ==, text->len);
}
