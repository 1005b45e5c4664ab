/* Label maps of balls, alone and in a scan of a larger one; their names, the patient's sides and the scale bar. */
#include "sequence/ink-footage.h"
#include "sources/volume/ink-color-table.h"
#include "sources/volume/ink-volume-file.h"
#include "styles/ink-registry.h"
#include "styles/ink-stipple.h"
#include "support/ink-figures.h"
#include "support/ink-studio.h"

#define SIDE 500
#define FRONT "width=500 height=500 azimuth=0 elevation=0 "

/* In millimeters toward the patient's left, back and head. The head's middle lies at HEAD. */
#define HEAD { 100, -50, 30 }
#define HEAD_RADIUS 40

static const struct
{
  int     label;
  InkVec3 at;
  double  radius;
} balls[] = { { 1, { 20, 0, 0 }, 9 }, { 2, { -15, 0, 15 }, 9 }, { 200, { -8, 0, -20 }, 9 } };

typedef struct
{
  const char *space; /* Of a NRRD. */
  InkVec3     steps[3];
  int         side;
  const char *more;
  InkVec3     shift; /* Of what the header says from the truth. */
} Grid;

static const Grid plain = {
  "LPS", { { 2, 0, 0 }, { 0, 2, 0 }, { 0, 0, 2 } }, 48, "space units: \"mm\" \"mm\" \"mm\"\n"
};
static const Grid mirror = {
  "LPS", { { -2, 0, 0 }, { 0, 2, 0 }, { 0, 0, 2.5 } }, 48, "space units: \"mm\" \"mm\" \"mm\"\n"
};
static const Grid turned = { "RAS", { { 0, 0, 1.5 }, { 1.2, 0.9, 0 }, { 0.9, -1.2, 0 } }, 56, "" };

static int
value_of (InkVec3 at, gboolean labels)
{
  for (gsize i = 0; labels && i < G_N_ELEMENTS (balls); i++)
    if (ink_vec3_length (ink_vec3_sub (at, balls[i].at)) < balls[i].radius)
      return balls[i].label;
  return labels ? 0 : (int) (200 * ink_smoothstep (HEAD_RADIUS + 3, HEAD_RADIUS - 3, ink_vec3_length (at)));
}

static void
append_vector (GString *file, const Grid *grid, InkVec3 a)
{
  const double sign = grid->space[0] == 'R' ? -1 : 1;

  g_string_append_printf (file, " (%g,%g,%g)", sign * a.x, sign * a.y, a.z);
}

/* Without a space, it has no geometry. */
static char *
write_volume (const char *name, const Grid *grid, gboolean labels)
{
  const InkMatrix     steps = { { grid->steps[0], grid->steps[1], grid->steps[2] } };
  const int           side  = grid->side;
  const InkVec3       first = ink_vec3_scale (ink_matrix_undo (&steps, (InkVec3) { 1, 1, 1 }), -(side - 1) / 2.0);
  g_autoptr (GString) file  = g_string_new (NULL);

  g_string_printf (file, "NRRD0004\ntype: uchar\ndimension: 3\nencoding: raw\nsizes: %d %d %d\n", side, side, side);
  if (grid->space)
    {
      g_string_append_printf (file, "space: %s\n%sspace directions:", grid->space, grid->more);
      for (int axis = 0; axis < 3; axis++)
        append_vector (file, grid, grid->steps[axis]);
      append_vector (g_string_append (file, "\nspace origin:"), grid,
                     ink_vec3_step (ink_vec3_step (first, (InkVec3) HEAD, 1), grid->shift, 1));
      g_string_append_c (file, '\n');
    }
  g_string_append_c (file, '\n');
  for (int z = 0; z < side; z++)
    for (int y = 0; y < side; y++)
      for (int x = 0; x < side; x++)
        g_string_append_c (
            file, (char) value_of (ink_vec3_step (first, ink_matrix_undo (&steps, (InkVec3) { x, y, z }), 1), labels));
  return test_write_file (name, file->str, file->len);
}

static InkSource *
scan_of (const char *name, const Grid *grid, gboolean labels)
{
  g_autofree char *path = write_volume (name, grid, labels);

  return ink_source_of_model (
      ink_scan_new (ink_volume_read (path, &(InkLayout) { 0 }, NULL, &test_job, NULL), name, &test_job, NULL),
      (GDestroyNotify) ink_scan_free, path);
}

typedef struct
{
  InkVec low, high;
  InkRgb color;
  guint  count;
} Spread;

/* Of the dots of each ink, in their order. */
static int
find_spreads (const InkMarks *dots, Spread spreads[4])
{
  int count = 0;

  for (guint i = 0; i < dots->strokes->len; i++)
    {
      const InkStroke *dot = ink_marks_stroke (dots, i);
      const InkVec     at  = ink_marks_points (dots, dot)->at;

      if (! count || ink_rgb_pack (spreads[count - 1].color) != ink_rgb_pack (dot->color))
        {
          g_assert_cmpint (count, <, 4);
          spreads[count++] = (Spread) { at, at, dot->color };
        }

      Spread *own = &spreads[count - 1];

      *own = (Spread) { { ink_min (own->low.x, at.x), ink_min (own->low.y, at.y) },
                        { ink_max (own->high.x, at.x), ink_max (own->high.y, at.y) },
                        own->color,
                        own->count + 1 };
    }
  return count;
}

static GError *
refusal (const InkSource *scan, const char *text)
{
  g_autoptr (InkSettings) settings = test_settings ("stipple", NULL, text);
  g_autoptr (InkPipeline) pipeline = ink_pipeline_new (&ink_style_stipple);
  GError                 *error    = NULL;

  g_assert_null (ink_pipeline_draw (pipeline, scan, settings, 0, &test_job, &error));
  return error;
}

TEST ("a-label-map-is-drawn-as-equal-structures-in-inks-of-their-own")
{
  g_autoptr (InkSource)  labels = scan_of ("labels.nrrd", &turned, TRUE), head = scan_of ("head.nrrd", &plain, FALSE);
  g_autoptr (InkDrawing) drawing  = test_draw ("stipple", labels, NULL, FRONT),
                         windowed = test_draw ("stipple", labels, NULL, FRONT "window-low=50 window-high=150");
  Spread spreads[4];

  g_assert_false (((const InkScan *) head->model)->is_labeled);
  g_assert_cmpint (find_spreads (test_marks (drawing, "Dots of structures"), spreads), ==, 3);
  for (int i = 1; i < 3; i++)
    {
      g_assert_cmpfloat_with_epsilon ((spreads[i].high.x - spreads[i].low.x) / (spreads[0].high.x - spreads[0].low.x),
                                      1, 0.05);
      g_assert_cmpfloat_with_epsilon ((double) spreads[i].count / spreads[0].count, 1, 0.12);
    }
  g_assert_cmpint (ink_drawing_find (drawing, "Dots"), <, 0);
  g_assert_cmpint (ink_drawing_find (windowed, "Dots of structures"), <, 0);
}

static gboolean
is_labeled_when_enlarged (gboolean labels, int times)
{
  const int           side = 24 * times;
  g_autoptr (GString) file = g_string_new (NULL);

  g_string_printf (file, "NRRD0004\ntype: uchar\ndimension: 3\nencoding: raw\nsizes: %d %d %d\n\n", side, side, side);
  for (int i = 0; i < side * side * side; i++)
    {
      const int x = i % side / times, y = i / side % side / times, z = i / side / side / times;

      g_string_append_c (file, (char) value_of ((InkVec3) { 4 * x - 46, 4 * y - 46, 4 * z - 46 }, labels));
    }

  g_autofree char *path = test_write_file ("enlarged.nrrd", file->str, file->len);
  InkScan *scan = ink_scan_new (ink_volume_read (path, &(InkLayout) { 0 }, NULL, &test_job, NULL), "", &test_job, NULL);
  const gboolean is_labeled = scan->is_labeled;

  ink_scan_free (scan);
  return is_labeled;
}

TEST ("repeating-its-voxels-does-not-make-a-scan-a-label-map")
{
  for (int times = 1; times <= 4; times++)
    {
      g_assert_false (is_labeled_when_enlarged (FALSE, times));
      g_assert_true (is_labeled_when_enlarged (TRUE, times));
    }
}

TEST ("a-segmentation-on-another-grid-lies-where-its-coordinates-say")
{
  for (int mirrored = 0; mirrored < 2; mirrored++)
    {
      g_autoptr (InkSource) head     = scan_of ("head.nrrd", mirrored ? &mirror : &plain, FALSE);
      g_autofree char      *path     = write_volume ("labels é.nrrd", &turned, TRUE),
                      *text          = g_strdup_printf (FRONT "labels='%s'", path);
      g_autoptr (InkDrawing) drawing = test_draw ("stipple", head, NULL, text);
      const double           scale   = 0.9 * SIDE / 2 / HEAD_RADIUS;
      Spread                 spreads[4];

      g_assert_cmpint (find_spreads (test_marks (drawing, "Dots of structures"), spreads), ==, 3);
      for (int i = 0; i < 3; i++)
        {
          g_assert_cmpfloat_with_epsilon ((spreads[i].low.x + spreads[i].high.x) / 2,
                                          SIDE / 2.0 + scale * balls[i].at.x, 0.6 * scale);
          g_assert_cmpfloat_with_epsilon ((spreads[i].low.y + spreads[i].high.y) / 2,
                                          SIDE / 2.0 - scale * balls[i].at.z, 0.6 * scale);
          g_assert_cmpfloat_with_epsilon (spreads[i].high.x - spreads[i].low.x, 2 * scale * balls[i].radius,
                                          1.2 * scale);
        }
    }
}

TEST ("labels-that-do-not-fit-their-scan-are-refused-by-name")
{
  g_autoptr (InkSource) head = scan_of ("head.nrrd", &plain, FALSE);
  Grid                  far = turned, loose = turned;

  far.shift   = (InkVec3) { 300, 0, 0 };
  loose.space = NULL;
  for (int k = 0; k < 2; k++)
    {
      g_autofree char *path    = write_volume ("other.nrrd", k ? &loose : &far, TRUE),
                      *text    = g_strdup_printf ("labels='%s'", path);
      g_autoptr (GError) error = refusal (head, text);

      test_assert_mentions (error, "other.nrrd", "head.nrrd", k ? "different grids" : "do not overlap", NULL);
    }
}

TEST ("a-color-table-reads-alike-in-every-program-s-form")
{
  static const char *const forms[] = {
    "#No. Label Name R G B A\n\n  0 Unknown 0 0 0 0\n 17   Hüfte_3   220 216 20  0\n",
    "\xef\xbb\xbf# Color table\r\n17 Hüfte_3 220 216 20 255\r\n",
    "   17   220  216   20        1  1  1    \"Hüfte_3\"\n",
    "index\tname\tabbreviation\tcolor\n17\tHüfte_3\tH\t#DCD814\n",
    "Label,Name,R,G,B\r17,\"Hüfte_3\",220,216,20\r",
    "17 Hüfte_3 2001\r\n",
    "17;Hüfte_3\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char       *path  = test_write_file ("table.txt", forms[i], strlen (forms[i]));
      g_autoptr (GHashTable) table = ink_color_table_read (path, NULL);
      const InkLabelEntry   *entry = g_hash_table_lookup (table, GINT_TO_POINTER (17));

      g_assert_cmpstr (entry->name, ==, "Hüfte_3");
      g_assert_cmphex (entry->has_color ? ink_rgb_pack (entry->color) : 0, ==, i < 5 ? 0xdcd814 : 0);
    }
}

TEST ("structures-are-chosen-and-called-out-by-the-names-of-the-table-beside-them")
{
  const char            *names   = "1 Left_Eye 0 0 200 255\n2 Right_Eye 0 90 0 255\n200 Chin 90 0 0 255\n";
  g_autofree char       *table   = test_write_file ("Labels.CTBL", names, strlen (names));
  g_autoptr (InkSource)  labels  = scan_of ("labels.nrrd", &turned, TRUE);
  g_autoptr (InkDrawing) drawing = test_draw ("stipple", labels, NULL, FRONT "structures=left*,200 callouts=names");
  g_autoptr (GArray)     leaders = figure_leaders (drawing);
  g_autoptr (GError)     error   = refusal (labels, "structures=Nose");
  Spread                 spreads[4];

  g_assert_cmpint (find_spreads (test_marks (drawing, "Dots of structures"), spreads), ==, 2);
  g_assert_cmphex (ink_rgb_pack (spreads[0].color), ==, 0x0000c8);
  g_assert_cmpint (leaders->len, ==, 2);
  for (guint i = 0; i < 2; i++)
    g_assert_cmpfloat (ink_vec_distance (g_array_index (leaders, Leader, i).point,
                                         ink_vec_mix (spreads[i].low, spreads[i].high, 0.5f)),
                       <, (spreads[i].high.x - spreads[i].low.x) / 2);
  g_assert_cmpfloat (figure_word (drawing, "name of Left Eye")->at.x, >, spreads[0].high.x);
  g_assert_null (figure_word (drawing, "name of Right Eye"));

  g_autoptr (InkDrawing) pair = test_draw ("stipple", labels, NULL, FRONT "structures=eye");

  g_assert_cmpint (find_spreads (test_marks (pair, "Dots of structures"), spreads), ==, 2);
  test_assert_mentions (error, "structures", "Nose", "Chin", NULL);
}

static InkVec
letter_at (const InkDrawing *drawing, char letter)
{
  const InkWord *word = figure_word (drawing, (char[]) { letter, '\0' });

  return ink_vec_step (word->at, word->extent, 0.5f);
}

TEST ("each-letter-lies-on-its-side-of-the-patient")
{
  /* The letters at the right, the left, the top and the bottom of the page. */
  static const char *const views[][2] = { { "azimuth=0 elevation=0", "LRSI" },
                                          { "azimuth=90 elevation=0", "PASI" },
                                          { "azimuth=180 elevation=90", "RLAP" },
                                          { "azimuth=0 elevation=-90", "LRAP" },
                                          { "azimuth=0 elevation=0 roll=90", "ISLR" } };

  for (gsize i = 0; i < 3 * G_N_ELEMENTS (views); i++)
    {
      g_autoptr (InkSource) head = scan_of ("head.nrrd", (const Grid *[]) { &plain, &mirror, &turned }[i % 3], FALSE);
      g_autofree char      *text =
          g_strconcat ("width=200 height=200 scale=1 dots=false orientation=true ", views[i / 3][0], NULL);
      g_autoptr (InkDrawing) drawing = test_draw ("stipple", head, NULL, text);
      const char            *letters = views[i / 3][1];

      g_assert_cmpfloat (letter_at (drawing, letters[0]).x, >, letter_at (drawing, letters[1]).x + 100);
      g_assert_cmpfloat (letter_at (drawing, letters[3]).y, >, letter_at (drawing, letters[2]).y + 100);
      g_assert_cmpint (ink_drawing_layer (drawing, drawing->layers->len - 1)->words->len, ==, 4);
    }
}

TEST ("the-scale-bar-is-as-long-as-it-says")
{
  static const char *const cases[][2] = { { "", "bar of 20 mm" },
                                          { "zoom=0.4", "bar of 50 mm" },
                                          { "unit=um", "bar of 20 µm" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSource)  head    = scan_of ("head.nrrd", &mirror, FALSE);
      g_autofree char       *text    = g_strconcat (FRONT "scale-bar=true ", cases[i][0], NULL);
      g_autoptr (InkDrawing) drawing = test_draw ("stipple", head, NULL, text);
      const InkPoint        *bar     = (InkPoint *) test_marks (drawing, "Leaders")->points->data;

      const GArray *curve = test_marks (drawing, "Curves")->points;
      float         left = SIDE, right = 0;

      for (guint k = 0; k < curve->len; k++)
        {
          left  = ink_min (left, g_array_index (curve, InkPoint, k).at.x);
          right = ink_max (right, g_array_index (curve, InkPoint, k).at.x);
        }
      g_assert_nonnull (figure_word (drawing, cases[i][1]));
      g_assert_cmpfloat_with_epsilon (
          (bar[1].at.x - bar[0].at.x) / (right - left) * 2 * HEAD_RADIUS / (i == 1 ? 50 : 20), 1, 0.02);
    }
}

TEST ("neither-sides-nor-a-bar-are-drawn-from-a-guess")
{
  Grid loose = plain;

  loose.space = NULL;

  g_autoptr (InkSource) bare = scan_of ("bare.nrrd", &loose, FALSE), unitless = scan_of ("head.nrrd", &turned, FALSE),
                        sound = scan_of ("sound.nrrd", &plain, FALSE);
  g_autoptr (GError) sides = refusal (bare, "orientation=true"), bar = refusal (unitless, "scale-bar=true"),
                     stretched = refusal (sound, "scale-bar=true spacing-z=3");

  test_assert_mentions (sides, "orientation", "how the patient lies", NULL);
  test_assert_mentions (bar, "scale-bar", "unit", NULL);
  test_assert_mentions (stretched, "scale-bar", "unit", NULL);
}

TEST ("a-sequence-knows-that-its-frames-depend-on-the-label-map")
{
  g_autofree char *head            = write_volume ("head.nrrd", &plain, FALSE),
                  *labels          = write_volume ("labels.nrrd", &turned, TRUE);
  g_autofree char        *text     = g_strdup_printf ("labels='%s'", labels);
  g_autoptr (InkSettings) settings = test_settings ("stipple", NULL, text);
  g_autoptr (InkFootage)  footage  = ink_footage_new ((const char *[]) { head, NULL }, &ink_style_stipple, NULL, NULL);

  g_assert_true (g_ptr_array_find_with_equal_func (ink_footage_reads (footage, 1, settings, &test_job)->files, labels,
                                                   g_str_equal, NULL));
}

TEST ("labels-and-their-table-may-be-named-from-the-home-folder")
{
  g_autoptr (InkSource) head   = scan_of ("head.nrrd", &plain, FALSE);
  g_autofree char      *labels = write_volume ("../home/labels.nrrd", &turned, TRUE),
                  *table       = test_write_file ("../home/table.txt", "200 Nose\n", 9);
  g_autoptr (InkDrawing) drawing =
      test_draw ("stipple", head, NULL, FRONT "labels=~/labels.nrrd color-table=~/table.txt structures=Nose");

  g_assert_cmpuint (test_marks (drawing, "Dots of structures")->strokes->len, >, 0);
}
