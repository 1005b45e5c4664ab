#include "support/ink-test.h"

#include "drawing/ink-mypaint-files.h"

#define MOST_TESTS 100

typedef struct
{
  char           *path;
  TestBody        body;
  const InkStyle *style;
} Test;

static Test tests[MOST_TESTS];
static int  count;

void
test_add (const char *name, TestBody body, TestScope scope)
{
  for (const InkStyle *const *style = ink_styles; *style; style++)
    if (scope == TEST_ONCE ? style == ink_styles : scope == TEST_STYLES || ! (*style)->viewer)
      {
        g_assert (count < MOST_TESTS);
        tests[count++] = (Test) { g_build_path ("/", "/", scope == TEST_ONCE ? "" : (*style)->schema.name, name, NULL),
                                  body, *style };
      }
}

static void
run (gconstpointer test)
{
  ((const Test *) test)->body (((const Test *) test)->style);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  /* That hides the types of files too, by which GdkPixbuf knows a texture. */
  g_content_type_set_mime_dirs ((const char *[]) { "/usr/share/mime", NULL });
  /* And the loaders of a newer GdkPixbuf. */
  g_setenv ("GLYCIN_DATA_DIR", "/usr/share", TRUE);
  /* And the brushes that come with GIMP. */
  ink_mypaint_add_folders ("/usr/share/mypaint-data/1.0/brushes" G_SEARCHPATH_SEPARATOR_S
                           "/usr/share/mypaint-data/2.0/brushes");
  for (int i = 0; i < count; i++)
    g_test_add_data_func (tests[i].path, &tests[i], run);
  return g_test_run ();
}
