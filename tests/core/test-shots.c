/* Which files make a shot, and what holds for all of its frames. */
#include "sequence/ink-sequence.h"
#include "support/ink-ramp.h"

static InkSequence *
order (const char *style, const char *name, const char *text)
{
  g_autoptr (InkSettings) own    = ink_settings_new (&ink_sequence_schema);
  g_autoptr (GError)      error  = NULL;
  g_autofree char        *folder = g_path_get_dirname (put_text (".here", "-"));
  g_autofree char        *input  = g_build_filename (folder, name, NULL);
  InkSequence            *sequence =
      ink_sequence_new (&(InkSequenceOrder) { style, NULL, "", (const char *[]) { input, NULL }, own, text }, &error);

  g_assert_no_error (error);
  return sequence;
}

/* A square that faces the camera, with its lower left corner at @left. */
static void
put_square (const char *name, double left)
{
  g_autofree char *text =
      g_strdup_printf ("v %g 0 0\nv %g 0 0\nv %g 1 0\nv %g 1 0\nf 1 2 3 4\n", left, left + 1, left + 1, left);

  put_text (name, text);
}

/* The columns that have any ink. */
static InkRect
ink_of (InkSequence *sequence, int frame)
{
  g_autoptr (GError)     error   = NULL;
  g_autoptr (InkDrawing) drawing = ink_sequence_draw (sequence, frame, FALSE, &test_job, &error);

  g_assert_no_error (error);

  g_autoptr (GBytes) pixels = test_pixels (drawing, 1);
  const guint8      *data   = g_bytes_get_data (pixels, NULL);
  int                left = drawing->width, right = 0;

  for (int i = 0; i < drawing->width * drawing->height; i++)
    if (data[4 * i + 3] > 100)
      {
        left  = MIN (left, i % drawing->width);
        right = MAX (right, i % drawing->width);
      }
  return (InkRect) { left, 0, MAX (0, right - left) };
}

TEST ("numbered-meshes-share-a-camera-and-an-empty-one-is-paper")
{
  put_square ("m01.obj", 0);
  put_text ("m02.obj", "# Nothing is in the scene.\n");
  put_square ("m03.obj", 2);

  g_autoptr (InkSequence) sequence = order ("outline", "m##.obj",
                                            "turn=0 azimuth=0 elevation=0 orthographic=true up=y ground=false "
                                            "width=200 height=100 scale=0.3 wobble=0 paper=none");
  const InkRect           first = ink_of (sequence, 1), last = ink_of (sequence, 3);

  g_assert_cmpint (first.width, >, 20);
  g_assert_cmpfloat_with_epsilon (last.width, first.width, 2.5);
  g_assert_cmpfloat_with_epsilon (last.x - first.x, 2 * first.width, 6);
  g_assert_cmpint (ink_of (sequence, 2).width, ==, 0);
}

static char *
fingerprint_of (const char *style, const char *name)
{
  g_autoptr (InkSequence) sequence = order (style, name, "width=32 height=32");

  return ink_sequence_fingerprint (sequence, 1, &test_job);
}

/* Each case names the input and gives its text; then a file that it refers to, before and after a change. */
TEST ("a-frame-is-stale-when-a-companion-file-changes")
{
  static const char *const cases[][6] = {
    { "hatch", "m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n", "m.mtl", "newmtl a\nKd 1 0 0\n",
      "newmtl a\nKd 0 1 0\n" },
    { "stipple", "a.nhdr", "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 2 2\nencoding: raw\ndata file: a.raw\n",
      "a.raw", "aaaazzzz", "azazazaz" },
    { "stipple", "b.mhd", "NDims = 3\nDimSize = 2 2 2\nElementType = MET_UCHAR\nElementDataFile = b.raw\n", "b.raw",
      "aaaazzzz", "azazazaz" },
    { "stipple", "c.dat", "ObjectFileName: c.raw\nResolution: 2 2 2\nFormat: UCHAR\n", "c.raw", "aaaazzzz",
      "azazazaz" },
    { "stipple", "d.raw", "aaaazzzz", "d.dat", "ObjectFileName: d.raw\nResolution: 2 2 2\nFormat: UCHAR\n",
      "ObjectFileName: d.raw\nResolution: 2 2 2\nFormat: UCHAR\nSliceThickness: 1 1 2\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char      *input = put_text (cases[i][1], cases[i][2]), *other = put_text (cases[i][3], cases[i][4]);
      g_autofree char *before = fingerprint_of (cases[i][0], cases[i][1]),
                      *again  = fingerprint_of (cases[i][0], cases[i][1]);

      g_test_message ("%s", input);
      g_file_set_contents (other, cases[i][5], -1, NULL);

      g_autofree char *after = fingerprint_of (cases[i][0], cases[i][1]);

      g_assert_cmpstr (before, ==, again);
      g_assert_cmpstr (before, !=, after);
    }
}

/* Each case is a list of files, its frames, and the files of its last frame. */
TEST ("a-list-is-sorted-into-frames-and-passes")
{
  static const char *const cases[][3] = {
    { "f1.exr f10.exr f2.exr", "1 2 10", "f10.exr" },
    { "f.-1.exr f.-2.exr f.0.exr", "-2 -1 0", "f.0.exr" },
    { "shot-001.exr shot-002.exr", "1 2", "shot-002.exr" },
    { "v2/color7.png v2/color8.png v2/depth7.exr v2/depth8.exr id.png", "7 8", "v2/color8.png v2/depth8.exr id.png" },
    { "color.png depth8.png depth16.png", "1", "color.png depth8.png depth16.png" },
    { "take3.exr", "1", "take3.exr" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (GStrv)        names   = g_strsplit (cases[i][0], " ", -1);
      g_autoptr (InkFrames) frames  = ink_frames_new ((const char *const *) names, NULL);
      g_autoptr (GString)   numbers = g_string_new (NULL);
      g_auto (GStrv)        files   = ink_frames_files (frames, frames->last);
      g_autofree char      *last    = g_strjoinv (" ", files);

      for (int frame = frames->first; frame <= frames->last; frame = ink_frames_from (frames, frame + 1))
        g_string_append_printf (numbers, " %d", frame);
      g_assert_cmpstr (numbers->str + 1, ==, cases[i][1]);
      g_assert_cmpstr (last, ==, cases[i][2]);
    }
}

TEST ("a-pattern-takes-unpadded-and-negative-numbers")
{
  for (const char *const *name = (const char *[]) { "m-2.obj", "m0.obj", "m9.obj", "m100.obj", NULL }; *name; name++)
    put_square (*name, 0);

  g_autoptr (InkSequence) sequence = order ("outline", "m##.obj", "");
  const GArray           *frames   = ink_sequence_frames (sequence);

  g_assert_cmpint (g_array_index (frames, int, 0), ==, -2);
  g_assert_cmpint (g_array_index (frames, int, frames->len - 1), ==, 100);
}
