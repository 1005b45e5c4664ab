/* Objects by their names, and a style that draws each in another technique. */
#include "support/ink-studio.h"
#include "techniques/fill/ink-watercolor.h"
#include "techniques/foliage/ink-plants.h"
#include "techniques/hatching/ink-hatching.h"
#include "techniques/ink-outlines.h"

/* ---- A whole style: pen-drawn trees beside a hatched house on a washed lawn. */

typedef struct
{
  InkCommonParams  common;
  InkFillParams    paint;
  InkShadingParams shading;
  InkFoliageParams plants;
} Garden;

static const Garden garden_fixed = {
  .paint   = { .strength = 1, .shading = 0.6, .backdrop = 1, .saturation = 1, .sky = { 1, 1, 1 } },
  .shading = { .backdrop = 1 },
  .plants  = { .ids = "", .size = 13, .clump_size = 8, .threshold = 2000, .depth_ratio = 11, .shadow = 1, .darks = 1 },
  .common.outlines.drawn = TRUE,
};

static const InkParamTable garden_tables[] = {
  { ink_hatching_params, offsetof (Garden, shading.lines) },
  { ink_shade_params, offsetof (Garden, shading.tone) },
  { ink_outline_params, 0 },
  INK_COMMON_TABLES,
  { NULL },
};

static const InkStyle garden_style = {
  .schema = { "garden", sizeof (Garden), garden_tables, "white-point=2", NULL, &garden_fixed },
  .steps  = {
    { &ink_technique_wash, offsetof (Garden, paint), .objects = "lawn" },
    { &ink_technique_hatching, offsetof (Garden, shading), .objects = "material:brick" },
    { &ink_technique_outlines },
    { &ink_technique_leaves, offsetof (Garden, plants), .objects = "tree*" },
  },
  .roles = INK_SHAPE_ROLES,
};

/* ---- */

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

/* How much of the middle of each shape, 40 pixels across, the layer covers. */
static void
assert_only_on (const InkDrawing *drawing, const char *label, int id)
{
  const Point middles[] = { [TREE] = { -1.8, 0, 0.4 }, [HOUSE] = { 1.5, -1, 0.2 }, [LAWN] = { 0, -2.5, -0.8 } };
  g_autoptr (InkDrawing) alone =
      ink_drawing_new (drawing->width, drawing->height, drawing->zoom, (InkPaper) { INK_PAPER_NONE, .unit = 1 }, NULL);

  for (guint i = 0; i < drawing->layers->len; i++)
    {
      const InkLayer *layer = ink_drawing_layer (drawing, i);

      if (g_str_equal (layer->label, label) && layer->wash)
        ink_drawing_add_wash (alone, label, layer->wash);
      else if (g_str_equal (layer->label, label))
        ink_drawing_add_marks (alone, label, layer->marks, layer->medium);
    }

  g_autoptr (GBytes) bytes  = test_pixels (alone, 1);
  const guint8      *pixels = g_bytes_get_data (bytes, NULL);

  for (int shape = TREE; shape <= LAWN; shape++)
    {
      const InkVec middle  = studio_project (&garden, middles[shape]);
      int          covered = 0;

      for (int y = (int) middle.y - 20; y < middle.y + 20; y++)
        for (int x = (int) middle.x - 20; x < middle.x + 20; x++)
          covered += pixels[4 * (y * garden.width + x) + 3] > 8;
      g_test_message ("%s covers %d pixels of shape %d", label, covered, shape);
      g_assert_true (shape == id ? covered > 50 : covered == 0);
    }
}

TEST ("one-style-draws-leaves-hatching-and-wash-on-different-objects")
{
  g_autoptr (InkSource)   source   = studio_source (&garden, ALL_PASSES);
  g_autoptr (InkSettings) settings = ink_settings_new (&garden_style.schema);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (&garden_style);
  g_autoptr (GError)      error    = NULL;

  source->objects = names ();

  g_autoptr (InkDrawing) drawing = ink_pipeline_draw (pipeline, source, settings, 0, &test_job, &error);

  g_assert_no_error (error);
  assert_only_on (drawing, "Leaves", TREE);
  assert_only_on (drawing, "Hatching", HOUSE);
  assert_only_on (drawing, "Wash", LAWN);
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
      g_autofree char *toggled = ink_object_list_toggle (toggles[i][0], 5);

      g_assert_cmpstr (toggled, ==, toggles[i][1]);
    }
}

/* Every setting that takes an object list. */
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
        if (settings->items[i].param->holds == INK_HOLDS_OBJECTS)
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
