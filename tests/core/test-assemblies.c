/* Hidden, ghosted, cut and exploded parts, sheets and callouts, on boxes and prisms whose places are known. */
#include "retouch/ink-bitmap.h"
#include "sequence/ink-footage.h"
#include "sources/mesh/ink-arrangement.h"
#include "sources/mesh/ink-part-list.h"
#include "styles/ink-registry.h"
#include "support/ink-figures.h"
#include "support/ink-meshes.h"

#define UP "up=z "

/* A closed prism of @sides around an upright axis, as OBJ text. With four sides it is a box that reaches @radius. */
static void
add_prism (GString *obj, InkVec3 foot, InkVec radius, double height, int sides)
{
  const double stretch = sides == 4 ? G_SQRT2 : 1;

  for (int i = 0; i < 2 * sides; i++)
    {
      const double angle = 2 * G_PI * (i % sides + 0.5) / sides;

      g_string_append_printf (obj, "v %f %f %f\n", foot.x + stretch * radius.x * cos (angle),
                              foot.y + stretch * radius.y * sin (angle), foot.z + (i >= sides) * height);
    }
  for (int i = 0; i < sides; i++)
    g_string_append_printf (obj, "f %d %d %d %d\n", i - 2 * sides, (i + 1) % sides - 2 * sides, (i + 1) % sides - sides,
                            i - sides);
  for (int end = 0; end < 2; end++)
    {
      g_string_append (obj, "f");
      for (int i = 0; i < sides; i++)
        g_string_append_printf (obj, " %d", end ? i - sides : -sides - 1 - i);
      g_string_append (obj, "\n");
    }
}

/* A base of 10 by 6 by 2 and a lid on it, with a bolt through both at x = -3 and at x = 3. */
static char *
joint (void)
{
  GString *obj = g_string_new ("o Base\n");

  add_prism (obj, (InkVec3) { 0 }, (InkVec) { 5, 3 }, 2, 4);
  add_prism (g_string_append (obj, "o Lid <&>\n"), (InkVec3) { 0, 0, 2 }, (InkVec) { 5, 3 }, 1, 4);
  for (int i = 0; i < 2; i++)
    {
      g_string_append_printf (obj, "o Bolt.00%d\n", i);
      add_prism (obj, (InkVec3) { 6 * i - 3, 0, 0.5 }, (InkVec) { 0.4f, 0.4f }, 2.5, 16);
      add_prism (obj, (InkVec3) { 6 * i - 3, 0, 3.01 }, (InkVec) { 0.7f, 0.7f }, 0.5, 16);
    }
  return g_string_free (obj, FALSE);
}

static InkSource *
view_joint (const char *settings)
{
  g_autofree char *obj = joint ();

  return view ("joint.obj", obj, settings);
}

/* Around the pixels of @id, or for 0 of all parts. */
static InkRect
box_of (const InkSource *source, guint id, InkRect within)
{
  InkRect box = { 0 };

  for (int y = within.y; y < within.y + within.height; y++)
    for (int x = within.x; x < within.x + within.width; x++)
      if (id ? value_at (source, INK_ROLE_ID, x, y, 0) == id : value_at (source, INK_ROLE_ID, x, y, 0) > 0)
        box = box.width ? ink_rect_union (box, (InkRect) { x, y, 1, 1 }) : (InkRect) { x, y, 1, 1 };
  return box;
}

static const InkRect all = { 0, 0, 400, 400 };

/* The entry of the ID at a pixel. */
static InkObject
object_at (const InkSource *source, int x, int y)
{
  for (guint i = 0; i < source->objects->len; i++)
    if (g_array_index (source->objects, InkObject, i).id == value_at (source, INK_ROLE_ID, x, y, 0))
      return g_array_index (source->objects, InkObject, i);
  return (InkObject) { .name = "" };
}

static float
length_of (const InkSource *source, InkNoteKind kind)
{
  float length = 0;

  for (guint i = 0; i < source->notes->len; i++)
    if (ink_note (source->notes, i)->kind == kind)
      length += ink_vec_distance (ink_note (source->notes, i)->from, ink_note (source->notes, i)->to);
  return length;
}

/* In the front view, a unit is 36 pixels, and z = 1.755 lies in the middle. */
#define ROW_AT(z) ((int) (200 - 36 * ((z) - 1.755)))

TEST ("a-hidden-part-is-gone-and-a-ghost-leaves-its-outline")
{
  g_autoptr (InkSource) hidden = view_joint (FRONT UP "hide=lid*"), ghost = view_joint (FRONT UP "ghost=lid*");

  g_assert_cmpint (box_of (hidden, 2, all).width + box_of (ghost, 2, all).width, ==, 0);
  g_assert_cmpstr (object_at (ghost, 92, ROW_AT (2.5)).name, ==, "Bolt.000");
  g_assert_cmpfloat (length_of (hidden, INK_NOTE_GHOST), ==, 0);

  /* Its front is 10 by 1, and its back may lie under those lines. */
  g_assert_cmpfloat (length_of (ghost, INK_NOTE_GHOST), >, 0.98 * 22 * 36);
  for (guint i = 0; i < ghost->notes->len; i++)
    if (ink_note (ghost->notes, i)->kind == INK_NOTE_GHOST)
      g_assert_cmpfloat (fabsf (ink_note (ghost->notes, i)->to.y - ROW_AT (2.5)), <, 19.5);
}

TEST ("a-section-spares-the-bolts-and-rules-neighbors-at-other-angles")
{
  g_autoptr (InkSource) cut    = view_joint (FRONT UP "section=front"),
                        spared = view_joint (FRONT UP "section=front uncut=kind:fasteners");

  g_assert_cmpint (object_at (cut, 92, ROW_AT (1.5)).kind, ==, INK_OBJECT_CUT);
  g_assert_cmpint (object_at (cut, 92, ROW_AT (1.5)).whole, ==, 3);
  g_assert_cmpint (object_at (spared, 92, ROW_AT (1.5)).id, ==, 3);
  g_assert_cmpfloat_with_epsilon (value_at (spared, INK_ROLE_DEPTH, 200, ROW_AT (1.5), 0) -
                                      value_at (spared, INK_ROLE_DEPTH, 92, ROW_AT (1.5), 0),
                                  0.4 / 5, 0.005);

  g_autoptr (InkDrawing) drawing = test_draw ("outline", spared, NULL, "scale=1");
  const InkMarks        *lines   = test_marks (drawing, "Section lines");
  InkVec                 ways[2] = { { 0 } };

  for (guint i = 0; i < lines->strokes->len; i++)
    {
      const InkPoint *ends   = ink_marks_points (lines, ink_marks_stroke (lines, i));
      const InkVec    middle = ink_vec_mix (ends[0].at, ends[ink_marks_stroke (lines, i)->count - 1].at, 0.5f);

      if (ink_vec_distance (ends->at, middle) < 3)
        continue;
      g_assert_cmpint (object_at (spared, (int) middle.x, (int) middle.y).kind, ==, INK_OBJECT_CUT);
      ways[middle.y < ROW_AT (2)] = ink_vec_unit (ink_vec_sub (middle, ends->at));
    }
  g_assert_cmpfloat (fabsf (ink_vec_cross (ways[0], ways[1])), >, 0.99);
}

TEST ("the-shafts-of-the-sample-are-fasteners-and-its-bent-arms-are-not")
{
  g_autofree char    *path   = test_project_file ("data/samples/gears.glb");
  g_autoptr (InkMesh) mesh   = ink_mesh_read (path, NULL, &test_job, NULL);
  const InkPartShape *shapes = ink_part_shapes_of (mesh);

  for (guint part = 0; part < mesh->n_parts; part++)
    if (g_regex_match_simple ("axle|shaft|cross-pin|arm|gear", ink_mesh_part_name (mesh, part), 0, 0))
      g_assert_cmpint (shapes[part].is_fastener, ==,
                       ! g_regex_match_simple ("arm|gear", ink_mesh_part_name (mesh, part), 0, 0));
}

TEST ("a-quarter-cutaway-takes-the-corner-that-faces-the-camera")
{
  for (int azimuth = -135; azimuth < 180; azimuth += 90)
    {
      g_autofree char *text =
          g_strdup_printf (VIEW UP "orthographic=true section=quarter hide=Bolt* elevation=90 azimuth=%d", azimuth);
      g_autoptr (InkSource) source = view_joint (text);
      const InkRect         below  = box_of (source, 0, (InkRect) { 200, 203, 1, 197 });
      int                   pixels = 0;

      for (int i = 0; i < 400 * 400; i++)
        pixels += value_at (source, INK_ROLE_ID, i % 400, i / 400, 0) > 0;
      g_assert_cmpint (below.width, ==, 0);
      g_assert_cmpfloat_with_epsilon (pixels, 0.75 * 60 * ink_square (360 / (16 / G_SQRT2)), 600);
    }

  /* From the front and a little to the right, the right half is the face on the second plane. */
  g_autoptr (InkSource) source = view_joint (VIEW UP "orthographic=true section=quarter elevation=0 azimuth=10");

  g_assert_cmpint (object_at (source, 240, ROW_AT (1)).kind, ==, INK_OBJECT_CUT);
  g_assert_cmpint (object_at (source, 120, ROW_AT (1)).id, ==, 1);
}

TEST ("parts-leave-along-their-axes-with-the-bolts-outermost")
{
  g_autoptr (InkSource) source = view_joint (FRONT UP "explode=1");
  const InkRect         base = box_of (source, 1, all), lid = box_of (source, 2, all), bolt = box_of (source, 3, all);

  g_assert_cmpint (lid.x, ==, base.x);
  g_assert_cmpint (lid.y + lid.height, <, base.y - 10);
  g_assert_cmpint (bolt.y + bolt.height, <, lid.y - 10);
  g_assert_cmpfloat_with_epsilon (bolt.x + bolt.width / 2.0, base.x + 0.2 * base.width, 1);

  /* Trails are seen in the gaps: those of the bolts in both, and that of the lid in the lower. */
  g_assert_cmpfloat_with_epsilon (length_of (source, INK_NOTE_TRAIL),
                                  2 * (lid.y - bolt.y - bolt.height) + 3 * (base.y - lid.y - lid.height), 8);
}

TEST ("a-sequence-moves-the-parts-apart-while-the-base-stays-put")
{
  g_autofree char       *obj = joint (), *path = test_write_file ("joint.obj", obj, strlen (obj));
  g_autoptr (InkShot)    shot    = ink_shot_new ();
  g_autoptr (InkFootage) footage = ink_footage_new ((const char *[]) { path, NULL }, &ink_style_outline, NULL, NULL);
  InkRect                bases[4];
  int                    gaps[4];

  ink_footage_set_shot (footage, shot);
  g_assert_true (ink_settings_parse (ink_footage_settings (footage), FRONT UP "explode=1 explode-frames=4", NULL));
  for (int k = 0; k < 4; k++)
    {
      g_autoptr (InkSource) source = ink_footage_source (footage, 1 + 2 * k, 0, NULL, &test_job, NULL);
      const InkRect         lid    = box_of (source, 2, all);

      bases[k] = box_of (source, 1, all);
      gaps[k]  = bases[k].y - lid.y - lid.height;
      g_assert_cmpmem (&bases[k], sizeof *bases, bases, sizeof *bases);
    }
  g_assert_cmpint (abs (gaps[0]), <=, 1);
  g_assert_cmpint (gaps[2], >, 10);
  g_assert_cmpfloat_with_epsilon (gaps[1], gaps[2] / 2.0, 1.5);
  g_assert_cmpint (gaps[3], ==, gaps[2]);
}

static InkMesh *
random_heap (GRand *rand, int count)
{
  g_autoptr (GString) obj = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    {
      const double radius = g_rand_double_range (rand, 0.2, 2);
      const int    sides  = g_rand_boolean (rand) ? 4 : 9;

      g_string_append_printf (obj, "o p%d\n", i);
      add_prism (obj,
                 (InkVec3) { g_rand_double_range (rand, -4, 4), g_rand_double_range (rand, -4, 4),
                             g_rand_double_range (rand, -4, 4) },
                 (InkVec) { radius, sides == 4 ? g_rand_double_range (rand, 0.1, 3) : radius },
                 g_rand_double_range (rand, 0.1, 5), sides);
    }
  return read_text ("heap.obj", obj->str, NULL, NULL);
}

TEST ("no-two-exploded-parts-intersect")
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (22);

  for (int round = 0; round < 20; round++)
    {
      g_autoptr (InkMesh)        mesh   = random_heap (rand, 40);
      const InkMeshParams        params = { .hide = "", .ghost = "", .uncut = "", .explode = 1 + round % 3 };
      g_autoptr (InkArrangement) apart  = ink_arrangement_new (mesh, &params, FALSE, NULL);
      InkBox                     boxes[40];

      for (int i = 0; i < 40; i++)
        boxes[i] = ink_box_empty ();
      for (guint32 corner = 0; corner < 3 * mesh->n_triangles; corner++)
        ink_box_add (&boxes[mesh->faces[corner / 3].part], ink_mesh_corner (&apart->mesh, corner));
      for (int i = 0; i < 40 * 40; i++)
        {
          const InkVec3 gap   = ink_vec3_sub (boxes[i / 40].low, boxes[i % 40].high),
                        other = ink_vec3_sub (boxes[i % 40].low, boxes[i / 40].high);

          if (i / 40 != i % 40)
            g_assert_cmpfloat (MAX (MAX (MAX (gap.x, gap.y), gap.z), MAX (MAX (other.x, other.y), other.z)), >, -1e-4);
        }
    }
}

TEST ("views-are-in-line-at-one-scale-on-the-sides-that-their-angle-asks-for")
{
  for (int first = 0; first < 2; first++)
    {
      g_autoptr (InkSource) source = view_joint (first ? "width=900 height=800 up=z views=four views-angle=first"
                                                       : "width=900 height=800 up=z views=four");
      InkRect               iso    = { 0 };

      for (guint i = 0; i < source->notes->len; i++)
        if (ink_note (source->notes, i)->kind == INK_NOTE_MAIN)
          iso = (InkRect) { ink_note (source->notes, i)->from.x, ink_note (source->notes, i)->from.y, 0,
                            ink_note (source->notes, i)->to.y };

      const int     split = first ? iso.y : iso.height;
      const InkRect upper = { 0, 0, iso.x, split }, lower = { 0, split, iso.x, 800 - split },
                    row   = first ? upper : lower;
      const InkRect front = box_of (source, 0, row), top = box_of (source, 0, first ? lower : upper),
                    side = box_of (source, 0, (InkRect) { iso.x, row.y, 900 - iso.x, row.height });
      const double unit  = front.width / 10.0;

      g_assert_cmpint (top.x, ==, front.x);
      g_assert_cmpint (top.width, ==, front.width);
      g_assert_cmpint (side.y, ==, front.y);
      g_assert_cmpint (side.height, ==, front.height);
      g_assert_cmpfloat_with_epsilon (front.height, 3.51 * unit, 1.5);
      g_assert_cmpfloat_with_epsilon (top.height, 6 * unit, 1.5);
      g_assert_cmpfloat_with_epsilon (side.width, 6 * unit, 1.5);

      /* Beside the front stands the view from the right in the third angle, and from the left in the first. */
      g_assert_cmpint (object_at (source, side.x + side.width / 2, side.y + 3).id, ==, first ? 3 : 4);
    }
}

TEST ("like-parts-share-a-number-and-are-counted")
{
  g_autoptr (InkSource)  source  = view_joint ("width=900 height=500 up=z");
  g_autoptr (InkDrawing) drawing = test_draw ("technical", source, NULL, "callouts=numbers");

  g_assert_cmpstr (figure_word (drawing, "list 0 2")->text, ==, "Base\nLid <&>\nBolt");
  g_assert_cmpstr (figure_word (drawing, "list 0 1")->text, ==, "1\n1\n2");
  g_assert_cmpstr (figure_word (drawing, "number of Bolt")->text, ==, "3");
}

TEST ("leaders-end-on-their-parts-and-never-cross")
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (23);

  for (int round = 0; round < 8; round++)
    {
      g_autoptr (InkMesh)     mesh     = random_heap (rand, 8 + 6 * round);
      g_autoptr (InkSettings) settings = ink_settings_new (&ink_style_viewfinder.schema);

      ink_settings_parse (settings, round & 2 ? "width=800 height=450 explode=1" : "width=800 height=450", NULL);

      g_autoptr (InkSource) source =
          ink_mesh_view_still (mesh, &((InkViewfinderParams *) settings->values)->mesh, &test_job, NULL);
      g_autoptr (InkDrawing) drawing =
          test_draw ("outline", source, NULL, round & 1 ? "callouts=names" : "callouts=numbers");
      g_autoptr (GArray) leaders = figure_leaders (drawing);

      g_assert_cmpint (leaders->len, >=, 5);
      for (const Leader *leader = (Leader *) leaders->data; leader < (Leader *) leaders->data + leaders->len; leader++)
        {
          g_autofree char *key =
              g_strconcat (round & 1 ? "name of " : "number of ",
                           object_at (source, (int) leader->point.x, (int) leader->point.y).name, NULL);
          const InkWord *word   = figure_word (drawing, key);
          const InkVec   middle = ink_vec_step (word->at, word->extent, 0.5f);

          g_assert_cmpfloat (ink_vec_distance (middle, leader->end), <, word->extent.x / 2 + 1.1f * word->size);
          g_assert_true (word->at.x >= 0 && word->at.y >= 0 && word->at.x + word->extent.x <= 800 &&
                         word->at.y + word->extent.y <= 450);
          for (const Leader *other = (Leader *) leaders->data; other < leader; other++)
            g_assert_false (figure_leaders_cross (leader, other));
        }
    }
}

TEST ("the-patent-preset-is-black-lines-on-white-with-shading-only-on-what-is-round")
{
  g_autoptr (InkSource) source =
      view_joint ("width=1000 height=1000 up=z orthographic=true azimuth=0 elevation=0 ghost=Lid* explode=1");
  g_autoptr (InkDrawing) drawing = test_draw ("technical", source, "patent", "callouts=numbers");
  g_autoptr (GBytes)     pixels  = test_pixels (drawing, 2);
  const guint8          *bytes   = g_bytes_get_data (pixels, NULL);
  const InkMarks        *shading = test_marks (drawing, "Shading lines");

  for (gsize i = 0; i < g_bytes_get_size (pixels); i++)
    g_assert_true (bytes[i] == 0 || bytes[i] == 255);
  for (guint i = 0; i < shading->strokes->len; i++)
    {
      const InkStroke *line = ink_marks_stroke (shading, i);
      const InkPoint  *ends = ink_marks_points (shading, line);

      g_assert_cmpint (object_at (source, (int) ends[line->count / 2].at.x, (int) ends[line->count / 2].at.y).id, >=,
                       3);
      g_assert_cmpfloat_with_epsilon (ends->at.x, ends[line->count - 1].at.x, 4);
    }
}

TEST ("a-small-round-rim-is-a-true-ellipse")
{
  g_autoptr (GString) obj = g_string_new (NULL);

  add_prism (obj, (InkVec3) { 0 }, (InkVec) { 1, 1 }, 1, 64);

  g_autoptr (InkSource) source =
      view ("rod.obj", obj->str, VIEW UP "orthographic=true azimuth=0 elevation=30 zoom=0.1");
  g_autoptr (InkDrawing) drawing = test_draw ("technical", source, "outlines", "scale=1");
  const GArray          *points  = test_marks (drawing, "Outlines")->points;
  const float            radius = 18, middle = 200 - radius * cosf (30 * INK_DEGREE) / 2;
  int                    count = 0;

  for (const InkPoint *point = (InkPoint *) points->data; point < (InkPoint *) points->data + points->len; point++)
    if (point->at.y < middle + radius / 2 + 2 && fabsf (point->at.x - 200) < 0.9f * radius)
      {
        g_assert_cmpfloat_with_epsilon (fabsf (point->at.y - middle),
                                        sqrtf (radius * radius - ink_square (point->at.x - 200)) / 2, 0.7);
        count++;
      }
  g_assert_cmpint (count, >, 20);
}

TEST ("lists-name-the-assemblies-of-a-file-and-are-spelled-by-them")
{
  const char *gltf = "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,3]}],\"nodes\":[{\"name\":\"Größe\","
                     "\"children\":[1,2]},"
                     "{\"name\":\"a\",\"mesh\":0},{\"name\":\"b\",\"mesh\":0,\"translation\":[2,0,0]},{\"name\":\"b\","
                     "\"mesh\":0,\"translation\":[4,0,0]}],"
                     "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
                     "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}],"
                     "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
                     "\"buffers\":[{\"byteLength\":36,\"uri\":\"data:application/"
                     "octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";
  g_autoptr (InkMesh)   mesh   = read_text ("tree.gltf", gltf, NULL, NULL);
  g_autoptr (InkSource) source = view ("tree.gltf", gltf, FRONT "hide=GRÖSSE");
  guint8                inside[3], second[3];
  guint                 loose = 0;

  for (guint part = 0; part < 3; part++)
    {
      inside[part] = ink_mesh_part_group (mesh, part) != NULL;
      second[part] = ! inside[part];
      loose        = inside[part] ? loose : part + 1;
    }

  g_autofree char *group = ink_part_list_spell (mesh, inside), *number = ink_part_list_spell (mesh, second);

  g_assert_cmpstr (group, ==, "Größe");
  g_assert_cmpint (g_ascii_strtoull (number, NULL, 10), ==, loose);
  g_assert_cmpint (box_of (source, loose, all).width, >, 355);
}

TEST ("a-list-that-names-nothing-or-hides-all-is-refused")
{
  g_autofree char    *obj     = joint ();
  g_autoptr (InkMesh) mesh    = read_text ("joint.obj", obj, NULL, NULL);
  g_autoptr (GError)  unknown = NULL, nothing = NULL;

  g_assert_null (
      ink_arrangement_new (mesh, &(InkMeshParams) { .hide = "", .ghost = "Bolz", .uncut = "" }, FALSE, &unknown));
  g_assert_null (
      ink_arrangement_new (mesh, &(InkMeshParams) { .hide = "*", .ghost = "", .uncut = "" }, FALSE, &nothing));
  test_assert_mentions (unknown, "ghost", "Bolz", "Bolt.000", NULL);
  test_assert_mentions (nothing, "hide", NULL);
}
