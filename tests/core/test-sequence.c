/* Animation, on a box with UVs that slides across the picture by a whole number of pixels in each frame. */
#include "base/ink-random.h"
#include "sequence/ink-numbering.h"
#include "sequence/ink-sequence.h"
#include "sources/passes/ink-found.h"
#include "support/ink-studio.h"

enum
{
  WIDTH  = 200,
  HEIGHT = 120,
  SIDE   = 90,
  FRAMES = 5
};

/* A frame's file holds how far the box has moved, how far in the last frame, and which passes there are. "Night"
 * and "Lamp" may follow. */
static InkPlane *
add_pass (InkRender *render, const char *name, int shift, int speed)
{
  const int channels = g_str_equal (name, "Depth") || g_str_equal (name, "IndexOB") ? 1 : 3;
  InkPlane *plane    = ink_plane_new (WIDTH, HEIGHT, channels);

  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        const float    u = (x - 20.0f - shift) / SIDE, v = (y - 15.0f) / SIDE, gray = 0.9f - 0.85f * u;
        const gboolean inside      = u >= 0 && u < 1 && v >= 0 && v < 1;
        const float    values[][3] = { { inside ? 5 + u : 1e10f },
                                       { inside },
                                       { inside * u, inside * v, inside },
                                       { -speed * inside },
                                       { inside ? gray : 1, inside ? gray / 2 : 1, inside ? gray / 3 : 1 } };

        memcpy (ink_plane_at (plane, x, y), values[strchr ("DIUVC", *name) - "DIUVC"], channels * sizeof (float));
      }

  InkFound *found = ink_found_new (name, name, plane);

  found->linear = TRUE;
  ink_found_recognize (found, FALSE);
  ink_render_add (render, found, NULL);
  return plane;
}

/* Dims the color, but for a lamp on the box's right half. */
static void
relight (InkPlane *color, gboolean lamp)
{
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      for (int c = 0; c < 3; c++)
        ink_plane_at (color, x, y)[c] = lamp && x > 20 + SIDE * 2 / 3 ? 1 : 0.1f * ink_plane_at (color, x, y)[c];
}

static gboolean
read_box (InkRender *render, const char *path, GError **error)
{
  g_autofree char *text = NULL;

  if (! g_file_get_contents (path, &text, NULL, error))
    return FALSE;

  g_auto (GStrv) words = g_strsplit (text, " ", -1);

  for (char **name = words + 2; *name && ! g_str_equal (*name, "Night"); name++)
    {
      InkPlane *plane = add_pass (render, *name, (int) g_ascii_strtoll (words[0], NULL, 10),
                                  (int) g_ascii_strtoll (words[1], NULL, 10));

      if (g_str_equal (*name, "Combined") && strstr (text, "Night"))
        relight (plane, strstr (text, "Lamp") != NULL);
    }
  return TRUE;
}

static void
write_frame (int frame, int speed, const char *passes)
{
  g_autofree char *name = g_strdup_printf ("box %03d.txt", frame),
                  *text = g_strdup_printf ("%d %d Combined Depth IndexOB %s", speed * frame, speed, passes);

  g_free (test_write_file (name, text, strlen (text)));
}

static InkSequence *
order (const char *style, const char *text, GError **error)
{
  g_autoptr (InkSettings) own = ink_settings_new (&ink_sequence_schema);
  g_autofree char *pattern = test_write_file ("box ###.txt", "-", 1), *all = g_strconcat ("scale=0.8 ", text, NULL);

  return ink_sequence_new (
      &(InkSequenceOrder) { style, NULL, "", (const char *[]) { pattern, NULL }, own, all, read_box }, error);
}

static InkSequence *
shoot (const char *style, const char *text, int speed, const char *passes)
{
  for (int frame = 1; frame <= FRAMES; frame++)
    write_frame (frame, speed, passes);
  return order (style, text, NULL);
}

static GBytes *
pixels_of (InkSequence *sequence, int frame)
{
  g_autoptr (GError)     error   = NULL;
  g_autoptr (InkDrawing) drawing = ink_sequence_draw (sequence, frame, FALSE, &test_job, &error);

  g_assert_no_error (error);
  return test_pixels (drawing, 2);
}

/* How much of the box's fine pattern is lost from one frame to the next, once that is shifted back. */
static double
flicker_of (GBytes *first, GBytes *second, int from, int speed)
{
  const guint8 *a = g_bytes_get_data (first, NULL), *b = g_bytes_get_data (second, NULL);
  double        change = 0, pattern = 0;

  for (int y = 10; y < 20 + SIDE; y++)
    for (int x = from + 15; x < from + 25 + SIDE; x++)
      {
        change += abs (a[4 * (y * WIDTH + x) + 1] - b[4 * (y * WIDTH + x + speed) + 1]);
        pattern += abs (a[4 * (y * WIDTH + x) + 1] - a[4 * ((y + 2) * WIDTH + x + 1) + 1]);
      }
  return change / pattern;
}

static const struct
{
  const char *style, *text, *passes;
} cases[] = {
  { "hatch", "", "UV" },
  { "hatch", "method=tracked", "UV" },
  { "hatch", "", "Vector" },
  { "hatch", "marks=dots", "UV" },
  { "sketch", "backdrop=0", "UV" },
  { "sketch", "backdrop=0", "Vector" },
  { "outline", "wobble=2", "UV" },
  { "foliage", "foliage-ids=1 size=25", "Vector" },
};

TEST ("marks-move-with-their-surface")
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSequence) sequence = shoot (cases[i].style, cases[i].text, 7, cases[i].passes);
      g_autoptr (GBytes)      first = pixels_of (sequence, 3), second = pixels_of (sequence, 4);

      g_test_message ("%s %s by %s: %.2f", cases[i].style, cases[i].text, cases[i].passes,
                      flicker_of (first, second, 21, 7));
      g_assert_cmpfloat (flicker_of (first, second, 21, 7), <, 0.3);
    }
}

TEST ("a-frame-is-the-same-alone-and-in-a-run")
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSequence) whole = shoot (cases[i].style, cases[i].text, 3, cases[i].passes),
                              part  = order (cases[i].style, cases[i].text, NULL);

      for (int frame = 1; frame < 4; frame++)
        g_bytes_unref (pixels_of (whole, frame));

      g_autoptr (GBytes) one = pixels_of (whole, 4), other = pixels_of (part, 4);

      g_assert_true (g_bytes_equal (one, other));
    }
}

TEST ("a-still-scene-gives-identical-frames")
{
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (InkSequence) sequence = shoot (cases[i].style, cases[i].text, 0, cases[i].passes);
      g_autoptr (GBytes)      first = pixels_of (sequence, 1), second = pixels_of (sequence, 2),
                         last = pixels_of (sequence, FRAMES);

      g_test_message ("%s %s by %s", cases[i].style, cases[i].text, cases[i].passes);
      g_assert_true (g_bytes_equal (first, second) && g_bytes_equal (first, last));
    }
}

TEST ("boil-is-held-on-twos")
{
  g_autoptr (InkSequence) sequence = shoot ("hatch", "boil=0.3 hold=2", 0, "UV");
  g_autoptr (GBytes) first = pixels_of (sequence, 1), second = pixels_of (sequence, 2), third = pixels_of (sequence, 3);

  g_assert_true (g_bytes_equal (first, second));
  g_assert_false (g_bytes_equal (second, third));
}

static gboolean
changes_with_frame_two (const char *text, int frame)
{
  g_autoptr (InkSequence) before = shoot ("hatch", text, 3, "UV");
  g_autofree char        *old    = ink_sequence_fingerprint (before, frame, &test_job);

  write_frame (2, 4, "UV");

  g_autoptr (InkSequence) after = order ("hatch", text, NULL);
  g_autofree char        *now   = ink_sequence_fingerprint (after, frame, &test_job);

  return ! g_str_equal (old, now);
}

TEST ("a-frame-is-up-to-date-only-if-all-behind-it-is")
{
  g_assert_true (changes_with_frame_two ("", 2));
  g_assert_false (changes_with_frame_two ("", 4));
  g_assert_true (changes_with_frame_two ("method=tracked", 4));
}

/* The green of the box's paint, where it is the same in all frames. */
static double
paint_of (InkSequence *sequence, int frame)
{
  g_autoptr (GBytes) pixels = pixels_of (sequence, frame);
  const guint8      *data   = g_bytes_get_data (pixels, NULL);
  double             sum    = 0;

  for (int y = 30; y < 90; y++)
    for (int x = 30; x < 50; x++)
      sum += data[4 * (y * WIDTH + x) + 1];
  return sum / (60 * 20);
}

TEST ("a-lamp-does-not-change-the-exposure")
{
  for (int frame = 1; frame <= FRAMES; frame++)
    write_frame (frame, 0, frame == 2 ? "UV Night Lamp" : "UV Night");

  g_autoptr (InkSequence) sequence = order ("sketch", "backdrop=0 fill=wash", NULL);

  g_assert_cmpfloat_with_epsilon (paint_of (sequence, 2), paint_of (sequence, 1), 2);
}

TEST ("parts-hold-each-frame-once")
{
  ink_sequence_free (shoot ("hatch", "", 0, "UV"));
  for (guint32 seed = 0; seed < 30; seed++)
    {
      const int last = 3 + ink_hash (seed, 0) % 40, step = 1 + ink_hash (seed, 1) % 4,
                parts = 1 + ink_hash (seed, 2) % 9;
      int expected    = 3;

      for (int part = 1; part <= parts; part++)
        {
          g_autofree char *text = g_strdup_printf ("first=3 last=%d step=%d parts=%d part=%d", last, step, parts, part);
          g_autoptr (InkSequence) sequence = order ("hatch", text, NULL);

          for (guint i = 0; i < ink_sequence_frames (sequence)->len; i++, expected += step)
            g_assert_cmpint (g_array_index (ink_sequence_frames (sequence), int, i), ==, expected);
        }
      g_assert_true (expected > last && expected - step <= last);
    }
}

TEST ("a-wrong-order-is-explained")
{
  const char *const orders[][3] = { { "hatch", "", "box ###.txt" },
                                    { "hatsch", "", "technical" },
                                    { "hatch", "spasing=3", "spacing" },
                                    { "hatch", "first=4 last=2", "4 to 2" } };

  for (gsize i = 0; i < G_N_ELEMENTS (orders); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (order (orders[i][0], orders[i][1], &error));
      test_assert_mentions (error, orders[i][2], NULL);
      write_frame (1, 0, "UV");
    }
}

TEST ("numbers-go-into-names")
{
  const char *const pairs[][2] = { { "a ##/b#1-####.png", "a ##/b#1-0012.png" },
                                   { "##/take #2.exr", "##/take #2.exr" },
                                   { "%s ##", "%s 12" } };
  g_autofree char  *guess      = ink_numbering_guess ("shot 10/v2_0012.exr");

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *filled = ink_numbering_fill (pairs[i][0], 12);

      g_assert_cmpstr (filled, ==, pairs[i][1]);
    }
  g_assert_cmpstr (guess, ==, "shot 10/v2_####.exr");
}
