/* Objects by their names, and drawings of some of them. */
#include "styles/ink-cover.h"
#include "styles/ink-stack-presets.h"
#include "support/ink-studio.h"

enum
{
  TREE = 1,
  HOUSE,
  LAWN,
  DOOR = 12
};

static GArray *
names (void)
{
  GArray *table = ink_object_table_new ();

  ink_object_table_add (table, (InkObject) { TREE, FALSE, "Tree.001" });
  ink_object_table_add (table, (InkObject) { HOUSE, FALSE, "House" });
  ink_object_table_add (table, (InkObject) { HOUSE, TRUE, "Brick" });
  ink_object_table_add (table, (InkObject) { LAWN, FALSE, "Lawn" });
  ink_object_table_add (table, (InkObject) { DOOR, FALSE, "Tür 2" });
  ink_object_table_add (table, (InkObject) { DOOR, TRUE, "Brick" });
  return table;
}

static const Studio garden = { 640,
                               480,
                               700,
                               9,
                               10,
                               20,
                               FALSE,
                               { { SHAPE_BALL, { -1.8, 0, 0.4 }, { 1.1 }, RED },
                                 { SHAPE_BOX, { 1.5, 0, 0.2 }, { 1, 1, 1 }, RED },
                                 { SHAPE_BOX, { 0, 0, -1.8 }, { 30, 4, 1 }, BLUE } } };

static InkSource *
garden_source (guint roles)
{
  InkSource *source = studio_source (&garden, roles);

  source->objects = roles & INK_ROLE_BIT (INK_ROLE_ID) ? names () : NULL;
  return source;
}

static const guint8 *
pixel_at (GBytes *pixels, InkVec at)
{
  return (const guint8 *) g_bytes_get_data (pixels, NULL) + 4 * ((gsize) at.y * garden.width + (int) at.x);
}

/* Styles and settings by turns, from the bottom up. */
static GArray *
stack_of (const char *const *words)
{
  GArray *stack = ink_stack_new ();

  for (; *words; words += 2)
    g_assert_true (ink_settings_parse (ink_stack_add (stack, ink_styles_find (words[0]), NULL), words[1], NULL));
  return stack;
}

static GBytes *
draw_stack (const InkSource *source, const char *const *words)
{
  g_autoptr (GArray)     stack   = stack_of (words);
  g_autoptr (InkEasel)   easel   = ink_easel_new ();
  g_autoptr (InkDrawing) drawing = ink_easel_draw (easel, stack, source, &test_job, NULL);

  return test_pixels (drawing, 2);
}

TEST_EACH_FILTER ("a-drawing-covers-its-objects-and-nothing-else")
{
  const Point middles[] = {
    { 0, 0, 2.8 }, [TREE] = { -1.8, 0, 0.4 }, [HOUSE] = { 1.5, -1, 0.2 }, [LAWN] = { 0, -2.5, -0.8 }
  };
  static const char *const cases[][2] = { { "objects=tree*", "0100" },
                                          { "objects=material:brick", "0010" },
                                          { "except=HOUSE", "1101" },
                                          { "objects=1-3 except=lawn", "0110" },
                                          { "objects='house, Kind:Backdrop' except=0", "0011" } };
  g_autoptr (InkSource)    source     = garden_source (ALL_PASSES);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) pixels = draw_stack (source, (const char *[]) { style->schema.name, cases[i][0], NULL });

      g_test_message ("%s", cases[i][0]);
      for (int shape = 0; shape <= LAWN; shape++)
        for (int k = 0; k < 21 * 21; k++)
          g_assert_cmpint (pixel_at (pixels, ink_vec_add (studio_project (&garden, middles[shape]),
                                                          (InkVec) { k % 21 - 10, floorf (k / 21.0f) - 10 }))[3],
                           ==, cases[i][1][shape] == '1' ? 255 : 0);
    }
}

/* Around the lower half of the ball, which stands before the lawn. */
TEST ("where-drawings-meet-there-is-one-line-and-no-gap-or-halo")
{
  const char *const ball =
      "objects=tree* ink=#ff0000 scale=1 wobble=0 variation=0 width-by-light=0 width-by-distance=0";
  const char *const     rest        = "except=tree* paper=plain paper-color=#00ff00 scale=1";
  const char *const     orders[][5] = { { "outline", rest, "outline", ball }, { "outline", ball, "outline", rest } };
  g_autoptr (InkSource) source      = garden_source (ALL_PASSES);
  const InkVec          middle      = studio_project (&garden, garden.shapes[0].center);

  for (int order = 0; order < 2; order++)
    {
      g_autoptr (GBytes) pixels = draw_stack (source, orders[order]);

      for (gsize i = 3; i < g_bytes_get_size (pixels); i += 4)
        g_assert_cmpint (((const guint8 *) g_bytes_get_data (pixels, NULL))[i], ==, 255);
      for (int degrees = 50; degrees <= 130; degrees += 5)
        {
          int red = 0, black = 0, white_beyond = 0;

          for (int radius = 70; radius < 110; radius++)
            {
              const guint8 *pixel = pixel_at (
                  pixels, ink_vec_step (middle, ink_vec_turn ((InkVec) { 1, 0 }, degrees * INK_DEGREE), radius));

              white_beyond += red && pixel[2] > 160;
              red += pixel[0] > 150 && pixel[1] < 130;
              black += pixel[0] < 100 && pixel[1] < 100;
            }
          g_assert_cmpint (red, >, 0);
          g_assert_cmpint (black, ==, 0);
          g_assert_cmpint (white_beyond, ==, 0);
        }
    }
}

TEST ("a-box-on-the-ground-keeps-the-line-at-its-foot-unless-the-ground-is-ringed")
{
  g_autoptr (InkSource) source = garden_source (ALL_PASSES);
  const InkVec          foot   = studio_project (&garden, (Point) { 1.5, -1, -0.8 });

  const char *const texts[] = { "paper=none scale=1 objects=lawn", "paper=none scale=1 objects=house",
                                "paper=none scale=1 objects=lawn ring=true" };

  for (int own = 0; own < 3; own++)
    {
      g_autoptr (GBytes) pixels = draw_stack (source, (const char *[]) { "outline", texts[own], NULL });

      int most = 0;

      for (int down = -4; down <= 4; down++)
        most = MAX (most, pixel_at (pixels, (InkVec) { foot.x, foot.y + down })[3]);
      g_assert_true (own ? most > 128 : most == 0);
    }
}

TEST ("materials-of-a-pass-of-their-own-and-found-regions-can-be-chosen")
{
  g_autoptr (InkSource) source = garden_source (COLOR_AND_DEPTH);
  g_autoptr (InkPlane)  ids    = studio_pass (&garden, INK_ROLE_ID);
  const InkVec          ball   = studio_project (&garden, garden.shapes[0].center),
               box             = studio_project (&garden, (Point) { 1.5, -1, 0.2 });

  ink_source_set (source, (InkTag) { INK_ROLE_MATERIAL }, "materials", ids, 0, 0);
  source->materials = ink_object_table_new ();
  ink_object_table_add (source->materials, (InkObject) { TREE, FALSE, "Bark, old" });

  g_autoptr (InkObjectMap) map =
      ink_cover_map_source (source, &(InkSceneParams) { .mask_neutral = 1 }, &test_job, NULL);

  for (int material = 0; material < 2; material++)
    {
      g_autofree char   *item   = ink_object_map_item_at (map, (gsize) ball.y * garden.width + (int) ball.x, material);
      g_autofree char   *text   = g_strdup_printf ("objects='%s'", item);
      g_autoptr (GBytes) pixels = draw_stack (source, (const char *[]) { "hatch", text, NULL });

      g_assert_cmpint (pixel_at (pixels, ball)[3], ==, 255);
      g_assert_cmpint (pixel_at (pixels, box)[3], ==, 0);
    }
}

TEST ("a-box-picks-what-lies-in-it")
{
  g_autoptr (InkSource)    source = garden_source (ALL_PASSES);
  g_autoptr (InkObjectMap) map =
      ink_cover_map_source (source, &(InkSceneParams) { .mask_neutral = 1 }, &test_job, NULL);
  const InkVec   ball  = studio_project (&garden, garden.shapes[0].center);
  g_auto (GStrv) items = ink_object_map_items_within (map, (InkRect) { ball.x - 110, ball.y - 110, 220, 220 });

  g_assert_cmpstrv (items, ((const char *[]) { "Tree.001", NULL }));
}

TEST ("a-found-region-is-followed-into-a-new-render")
{
  Studio raised = garden;

  /* Regions are numbered from the top. */
  raised.shapes[1].size.z = 2.5;

  g_autoptr (InkSource) before = studio_source (&garden, COLOR_AND_DEPTH),
                        after  = studio_source (&raised, COLOR_AND_DEPTH);
  g_autoptr (InkObjectMap) from =
                               ink_cover_map_source (before, &(InkSceneParams) { .mask_neutral = 1 }, &test_job, NULL),
                           to = ink_cover_map_source (after, &(InkSceneParams) { .mask_neutral = 1 }, &test_job, NULL);
  const InkVec     ball       = studio_project (&garden, garden.shapes[0].center);
  const gsize      at         = (gsize) ball.y * garden.width + (int) ball.x;
  g_autofree char *old = ink_object_map_item_at (from, at, FALSE), *now = ink_object_map_item_at (to, at, FALSE);
  g_autofree char *carried = ink_object_map_carry (from, to, old, &test_job);

  g_assert_cmpstr (old, !=, now);
  g_assert_cmpstr (carried, ==, now);
}

TEST ("the-drawings-of-a-stack-share-their-features-and-look-as-they-do-alone")
{
  const char *const words[] = {
    "hatch", "objects=house", "technical", "objects=tree*", "sketch", "objects=lawn", NULL
  };
  g_autoptr (InkSource)  source = garden_source (ALL_PASSES);
  g_autoptr (GArray)     stack  = stack_of (words);
  g_autoptr (InkEasel)   easel  = ink_easel_new ();
  g_autoptr (InkDrawing) whole  = ink_easel_draw (easel, stack, source, &test_job, NULL);
  InkFeatures           *features[3];

  for (gsize i = 0; i < 3; i++)
    {
      g_autoptr (InkDrawing) alone = test_draw (words[2 * i], source, NULL, words[2 * i + 1]);
      g_autoptr (GBytes) own = test_pixels (alone, 1), stacked = test_pixels (ink_drawing_layer (whole, i)->group, 2);

      g_assert_true (g_bytes_equal (own, stacked));
      features[i] = ink_pipeline_features (ink_easel_pipeline (easel, i, ink_stack_item (stack, i)->style));
    }
  g_assert_true (features[0] == features[1]);
  g_assert_true (features[0] != features[2]);
  g_assert_true (ink_features_camera (features[0], &test_job) == ink_features_camera (features[2], &test_job));
}

TEST ("a-stack-is-saved-and-read-again-and-a-typed-one-too")
{
  const char *const typed =
      "\xef\xbb\xbf[Inkpass]\r\nVersion=1\r\n\r\n[Drawing 1]\r\nStyle=Hatch \r\nPreset=WOODCUT\r\nObjects=Tür 2\r\n";
  g_autofree char *path          = test_write_file ("my stack.INKPASS", typed, strlen (typed)),
                  *folder        = g_path_get_dirname (path);
  g_autoptr (GArray)      read   = ink_stack_load (folder, path, NULL);
  g_autoptr (InkSettings) wanted = test_settings ("hatch", "woodcut", "objects='Tür 2'");

  g_assert_true (ink_stack_save (read, folder, "Mine", NULL));

  g_autoptr (GArray) again   = ink_stack_load (folder, "mine", NULL);
  g_autofree char   *changes = ink_settings_changes (ink_stack_item (again, 0)->settings, wanted);

  g_assert_cmpstr (changes, ==, "");
}

TEST ("a-wrong-stack-is-refused-with-its-fault")
{
  static const char *const cases[][2] = { { "", "[drawing 1]" },
                                          { "[drawing 1]\nstyle=stipple", "style" },
                                          { "[drawing 1]\nstyle=hatch\npreset=oil", "oil" },
                                          { "[drawing 1]\nstyle=hatch\nspaceing=3", "spaceing" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text    = g_strconcat ("[inkpass]\nversion=1\n", cases[i][0], NULL),
                      *path    = test_write_file ("bad.inkpass", text, strlen (text));
      g_autoptr (GError) error = NULL;

      g_assert_null (ink_stack_load ("", path, &error));
      test_assert_mentions (error, "bad.inkpass", cases[i][1], NULL);
    }
}

TEST ("a-list-takes-numbers-names-wildcards-and-materials")
{
  static const struct
  {
    const char *text, *groups; /* Of the IDs from 0 on. */
  } cases[] = {
    { " 3,\v5 ;7-9,\f\r\n", "0001010222000" }, { "house , LAWN", "0011000000000" },     { "t*", "0100000000001" },
    { "Material: brick; *", "0212000000001" }, { "TU\u0308R 2, 4 5", "0000110000001" }, { "", "0000000000000" },
  };
  g_autoptr (GArray) table = names ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkObjectList) list = ink_object_list_parse ("ids", cases[i].text, table, NULL);

      for (guint id = 0; id <= DOOR; id++)
        g_assert_cmpint (ink_object_list_group (list, id), ==, cases[i].groups[id] - '0');
    }
}

TEST ("a-wrong-name-is-answered-with-the-near-ones")
{
  g_autoptr (GArray) table = names ();
  g_autoptr (GError) error = NULL, nameless = NULL;

  g_assert_null (ink_object_list_parse ("ids", "3, Lwan,hose", table, &error));
  test_assert_mentions (error, "ids", "“Lwan”", "Lawn", NULL);
  g_clear_error (&error);
  g_assert_null (ink_object_list_parse ("ids", "hose", table, &error));
  test_assert_mentions (error, ": House, ", NULL);
  g_assert_null (ink_object_list_parse ("ids", "3,tree", NULL, &nameless));
  test_assert_mentions (nameless, "ids", "tree", "3,5", NULL);
}

TEST ("picking-adds-and-removes-a-number")
{
  const char *const toggles[][2] = { { "", "5" },
                                     { "5", "" },
                                     { "3, 5, 7", "3, 7" },
                                     { "15,51", "15,51,5" },
                                     { "3;", "3;5" },
                                     { "#5a5a05:", "#5a5a05:5" },
                                     { "Wheel 5", "Wheel 5,5" },
                                     { "Cube.5, 5", "Cube.5" },
                                     { "3 5 7", "3 7" } };

  for (gsize i = 0; i < G_N_ELEMENTS (toggles); i++)
    {
      g_autofree char *toggled = ink_object_list_toggle (toggles[i][0], "5");

      g_assert_cmpstr (toggled, ==, toggles[i][1]);
    }
}

TEST ("picking-adds-and-removes-a-name")
{
  const char *const toggles[][2] = { { "", "C.1" },
                                     { "c.1", "" },
                                     { "A, C.1 ,B", "A, B" },
                                     { "A,C.1", "A" },
                                     { "Cx1,BC.1", "Cx1,BC.1,C.1" },
                                     { "material:C.1", "material:C.1,C.1" } };

  for (gsize i = 0; i < G_N_ELEMENTS (toggles); i++)
    {
      g_autofree char *toggled = ink_object_list_toggle (toggles[i][0], "C.1");

      g_assert_cmpstr (toggled, ==, toggles[i][1]);
    }
}

/* Every setting of a filter that takes an object list. */
TEST ("every-setting-for-objects-takes-names")
{
  g_autoptr (InkSource) source = studio_source (&garden, ALL_PASSES);
  int                   tried  = 0;

  source->objects = names ();
  for (const InkStyle *const *style = ink_styles; *style; style++)
    {
      g_autoptr (InkSettings) settings = ink_settings_new (&(*style)->schema);
      const char             *others   = *style == &ink_style_foliage ? "foliage-ids=1" : "";

      for (int i = 0; i < settings->count; i++)
        if (settings->items[i].param->holds == INK_HOLDS_OBJECTS && ! (*style)->viewer)
          {
            const char            *name      = settings->items[i].param->name;
            g_autofree char       *by_name   = g_strdup_printf ("%s %s=house,lawn", others, name);
            g_autofree char       *by_number = g_strdup_printf ("%s %s=2-3", others, name);
            g_autoptr (InkDrawing) named     = test_draw ((*style)->schema.name, source, NULL, by_name);
            g_autoptr (InkDrawing) numbered  = test_draw ((*style)->schema.name, source, NULL, by_number);
            g_autoptr (InkDrawing) plain     = test_draw ((*style)->schema.name, source, NULL, others);
            g_autoptr (GBytes)     first = test_pixels (named, 2), second = test_pixels (numbered, 2),
                               third = test_pixels (plain, 2);

            g_test_message ("%s", by_name);
            g_assert_true (g_bytes_equal (first, second));
            g_assert_false (g_bytes_equal (first, third));
            tried++;
          }
    }
  g_assert_cmpint (tried, >=, 4);
}
