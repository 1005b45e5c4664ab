#include "techniques/figure/ink-section-lines.h"

#include "techniques/figure/ink-draftsman.h"

/* In units. A small face is ruled closer, so that it has some lines. */
#define WIDTH 1.05f
#define CLOSEST 5.5f
#define WIDEST 12
#define LINES_ACROSS 9

/* Faces that are no farther apart than this are neighbors. */
#define REACH 5

/* In degrees, in the order in which they are taken. */
static const float angles[] = { 45, 135, 70, 160, 20, 110 };

#define ANGLES ((int) G_N_ELEMENTS (angles))

typedef struct
{
  guint       id, area;
  InkArea     bounds;
  GHashTable *neighbors;
  int         angle; /* An index, or -1 until it is chosen. */
} Face;

static void
free_face (gpointer face)
{
  g_hash_table_unref (((Face *) face)->neighbors);
  g_free (face);
}

static GHashTable *
list_faces (const GArray *table)
{
  GHashTable *faces = g_hash_table_new_full (NULL, NULL, NULL, free_face);

  for (guint i = 0; table && i < table->len; i++)
    {
      const InkObject *object = &g_array_index (table, InkObject, i);

      if (object->kind == INK_OBJECT_CUT && ! object->is_material)
        g_hash_table_insert (
            faces, GUINT_TO_POINTER (object->id),
            g_memdup2 (&(Face) { object->id, 0, { { G_MAXFLOAT, G_MAXFLOAT } }, g_hash_table_new (NULL, NULL), -1 },
                       sizeof (Face)));
    }
  return faces;
}

static Face *
face_at (GHashTable *faces, const InkPlane *ids, int x, int y)
{
  return g_hash_table_lookup (faces, GUINT_TO_POINTER ((guint) *ink_plane_clamped (ids, x, y)));
}

static void
measure (GHashTable *faces, const InkPlane *ids, int reach)
{
  for (int y = 0; y < ids->height; y++)
    for (int x = 0; x < ids->width; x++)
      {
        Face *face = *ink_plane_at (ids, x, y) > 0 ? face_at (faces, ids, x, y) : NULL;

        if (! face)
          continue;
        face->area++;
        face->bounds = (InkArea) { { ink_min (face->bounds.low.x, x), ink_min (face->bounds.low.y, y) },
                                   { ink_max (face->bounds.high.x, x + 1), y + 1 } };
        for (int k = 0; k < 4; k++)
          {
            const int step  = k < 2 ? 1 : reach;
            Face     *other = face_at (faces, ids, x + step * (k % 2), y + step * ! (k % 2));

            if (other && other != face && g_hash_table_add (face->neighbors, other))
              g_hash_table_add (other->neighbors, face);
          }
      }
}

static int
larger_first (gconstpointer a, gconstpointer b)
{
  const Face *one = a, *other = b;

  return one->area != other->area ? (one->area < other->area ? 1 : -1) : one->id < other->id ? -1 : 1;
}

static int
choose_angle (const Face *face)
{
  guint          uses[ANGLES] = { 0 };
  int            best         = 0;
  GHashTableIter each;
  gpointer       other;

  for (g_hash_table_iter_init (&each, face->neighbors); g_hash_table_iter_next (&each, &other, NULL);)
    if (((Face *) other)->angle >= 0)
      uses[((Face *) other)->angle]++;
  for (int k = 1; k < ANGLES; k++)
    best = uses[k] < uses[best] ? k : best;
  return best;
}

typedef struct
{
  const InkPlane *ids;
  guint           id;
} Inside;

static gboolean
is_inside (gconstpointer data, InkVec at)
{
  const Inside *inside = data;

  return (guint) *ink_plane_under (inside->ids, at) == inside->id;
}

static void
rule_face (const InkDraftsman *draftsman, const Face *face)
{
  const float  unit    = draftsman->frame->unit;
  const float  spacing = ink_max (ink_clamp (sqrtf (face->area) / LINES_ACROSS, CLOSEST * unit, WIDEST * unit), 3);
  const float  reach   = ink_vec_distance (face->bounds.low, face->bounds.high) / 2;
  const InkVec middle  = ink_vec_mix (face->bounds.low, face->bounds.high, 0.5f),
               way     = ink_vec_turn ((InkVec) { 1, 0 }, -angles[face->angle] * INK_DEGREE);
  g_autoptr (InkMarks) lines = ink_marks_new ();

  for (int k = -(int) (reach / spacing); k * spacing <= reach; k++)
    {
      const InkVec at = ink_vec_step (middle, ink_vec_right (way), k * spacing);

      ink_marks_add (lines, (InkStroke) { 0 },
                     (InkPoint[]) { { ink_vec_step (at, way, -reach) }, { ink_vec_step (at, way, reach) } }, 2);
    }

  g_autoptr (InkMarks) pieces =
      ink_marks_cut (lines, is_inside, &(Inside) { draftsman->frame->scene->ids, face->id }, 1);

  for (guint i = 0; i < pieces->strokes->len; i++)
    {
      const InkStroke *piece  = ink_marks_stroke (pieces, i);
      const InkPoint  *points = ink_marks_points (pieces, piece);

      ink_draftsman_rule (draftsman, points->at, points[piece->count - 1].at, WIDTH);
    }
}

static void
ink (const InkFrame *frame, G_GNUC_UNUSED gconstpointer placement, InkDrawing *drawing)
{
  g_autoptr (GHashTable) faces = list_faces (frame->scene->objects);

  if (! g_hash_table_size (faces))
    return;

  g_autoptr (GPtrArray) order     = g_hash_table_get_values_as_ptr_array (faces);
  InkDraftsman          draftsman = ink_draftsman_begin (frame);

  measure (faces, frame->scene->ids, 1 + (int) (REACH * frame->unit));
  g_ptr_array_sort_values (order, larger_first);
  for (guint i = 0; i < order->len && ((Face *) order->pdata[i])->area; i++)
    {
      Face *face = order->pdata[i];

      face->angle = (int) ink_shot_settle (frame->scene->shot, "section angle", face->id, choose_angle (face));
      rule_face (&draftsman, face);
    }
  ink_draftsman_end (&draftsman, drawing, N_ ("Section lines"));
}

const InkTechnique ink_technique_section_lines = { .ink = ink };
