#include "ink-fuzz.h"

#include <glib/gstdio.h>

#include "sequence/ink-sequence.h"
#include "sources/passes/ink-render.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"
#include "styles/ink-viewfinder.h"

const InkJob fuzz_job = { .threads = 1 };

char *
fuzz_take_line (const guint8 **data, gsize *size)
{
  const guint8 *end    = memchr (*data, '\n', *size);
  const gsize   length = end ? (gsize) (end - *data) : *size;
  char         *line   = g_strndup ((const char *) *data, length);

  *data += length + (end != NULL);
  *size -= length + (end != NULL);
  return line;
}

char *
fuzz_write_file (const char *name, gconstpointer data, gsize size)
{
  static char *folder;

  if (! folder)
    folder = g_dir_make_tmp ("inkpass-fuzz-XXXXXX", NULL);
  g_assert_nonnull (folder);

  g_autofree char *path = g_build_filename (folder, name, NULL);

  return ! strchr (name, '/') && g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL)
             ? g_steal_pointer (&path)
             : NULL;
}

InkSettings *
fuzz_settings_new (const char *name)
{
  const InkSchema *const others[] = { &ink_style_stipple.schema, &ink_style_viewfinder.schema, &ink_sequence_schema,
                                      &ink_render_schema, &ink_layout_schema };
  const InkStyle        *style    = ink_styles_find (name);

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    if (g_str_equal (others[i]->name, name))
      return ink_settings_new (others[i]);
  return ink_settings_new (&(style ? style : ink_styles[0])->schema);
}

void
fuzz_check_outcome (gboolean succeeded, const GError *error)
{
  g_assert_cmpint (! succeeded, ==, error != NULL);
  g_assert_true (! error || (*error->message && g_utf8_validate (error->message, -1, NULL)));
}

void
fuzz_check_settings (const InkSettings *settings)
{
  g_autoptr (InkSettings) again = ink_settings_new (settings->schema);
  g_autofree char        *text  = ink_settings_to_text (settings, INK_STAGE_OUTPUT);

  g_assert_true (g_utf8_validate (text, -1, NULL));
  g_assert_true (ink_settings_parse (again, text, NULL));
  for (int i = 0; i < settings->count; i++)
    {
      const InkSetting *item  = &settings->items[i];
      const InkParam   *param = item->param;

      if (param->type == INK_PARAM_DOUBLE || param->type == INK_PARAM_INT)
        {
          const double number = param->type == INK_PARAM_INT ? *(int *) item->value : *(double *) item->value;

          g_assert_true (number >= param->legal[0] && number <= param->legal[1]);
          g_assert_true (param->type == INK_PARAM_INT ? number == *(int *) again->items[i].value
                                                      : number == *(double *) again->items[i].value);
        }
      else
        g_assert_true (ink_setting_equal (item, &again->items[i]));
    }
}

void
fuzz_check_volume (const InkVolume *volume)
{
  for (int axis = 0; axis < 3; axis++)
    {
      g_assert_true (volume->size[axis] >= 1 && volume->size[axis] <= INK_MAX_VOLUME_SIDE);
      g_assert_true (volume->spacing[axis] > 0 && isfinite (volume->spacing[axis]));
      g_assert_cmpfloat_with_epsilon (ink_vec3_dot (volume->axes[axis], volume->axes[axis]), 1, 1e-3);
    }
  g_assert_cmpuint (g_bytes_get_size (volume->bytes), ==, ink_volume_length (volume));

  const InkStatistics values = ink_volume_measure (volume, &fuzz_job);

  g_assert_cmpfloat (values.least, <=, values.most);
}
