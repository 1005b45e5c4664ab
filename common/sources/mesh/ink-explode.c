#include "sources/mesh/ink-explode.h"

#include "base/ink-box-tree.h"

/* The gap before a part, as shares of the model's size, of the part's width and of that of the part before it. A wide
 * part hides more. */
#define LEAST_GAP 0.035
#define GAP_BY_WIDTH 0.15
#define GAP_BY_BLOCKER 0.13

/* As shares of the model's size: parts that are this near touch, and those that overlap this little are side by side.
 */
#define TOUCH 0.004
#define GRAZE 1e-6

/* A cosine. */
#define PARALLEL 0.98

/* A part on its way. */
typedef struct
{
  guint     part;
  InkMatrix frame; /* It moves along the last row. */
  gboolean  is_bolt, is_led;
  double    reach; /* From the middle of the base: of its middle, of a bolt's head, or for a shaft halfway. */
} Turn;

typedef struct
{
  const InkPartShape *shapes;
  InkMove            *moves;
  InkBoxTree         *homes, *places; /* Of the parts that have had their turn, before and after. */
  guint              *ranks;
  double              size;
  guint               base;

  /* For the part whose turn it is. */
  const Turn *turn;
  InkSpan     across[2];
  double      front, contact, amount;
  guint       host;
} Work;

static double
volume_of (const InkBox *box)
{
  const InkVec3 sides = ink_vec3_sub (box->high, box->low);
  const double  least = 0.02 * ink_box_side (box);

  return (sides.x + least) * (sides.y + least) * (sides.z + least);
}

/* How far two boxes that are grown by half of @touch overlap, as a volume. */
static double
contact_of (const InkBox *a, const InkBox *b, double touch)
{
  const InkVec3 shared = { MIN (a->high.x, b->high.x) - MAX (a->low.x, b->low.x) + touch,
                           MIN (a->high.y, b->high.y) - MAX (a->low.y, b->low.y) + touch,
                           MIN (a->high.z, b->high.z) - MAX (a->low.z, b->low.z) + touch };

  return MIN (shared.x, MIN (shared.y, shared.z)) > 0 ? shared.x * shared.y * shared.z : 0;
}

/* The fasteners that pass through a part, of which most should agree on an axis. By Boyer and Moore's vote. */
typedef struct
{
  const InkPartShape *shapes, *part, *leader;
  int                 lead;
} Poll;

static gboolean
poll_fastener (gpointer data, const InkBox *box, int index)
{
  Poll *poll = data;

  if (contact_of (&poll->part->box, box, 0) == 0)
    return FALSE;
  if (index >= 0 && poll->lead == 0)
    poll->leader = &poll->shapes[index];
  if (index >= 0)
    poll->lead +=
        fabs (ink_vec3_dot (poll->leader->frame.row[2], poll->shapes[index].frame.row[2])) > PARALLEL ? 1 : -1;
  return TRUE;
}

/* A part that is neither round nor flat leaves along its @fasteners. Without those or an axis of its own, it takes that
 * of the model on which it lies farthest out. */
static Turn
turn_of (const InkPartShape *shapes, guint part, const InkBox *base, const InkBoxTree *fasteners)
{
  Poll poll = { shapes, &shapes[part] };

  if (! shapes[part].has_axis || shapes[part].is_profile)
    ink_box_tree_visit (fasteners, poll_fastener, &poll);

  const InkPartShape *shape = &shapes[part];
  const InkVec3       arm   = ink_vec3_sub (ink_box_middle (&shape->box), ink_box_middle (base));
  const int           up    = fabs (arm.x) > MAX (fabs (arm.y), fabs (arm.z)) ? INK_UP_X
                              : fabs (arm.y) > fabs (arm.z)                   ? INK_UP_Y
                                                                              : INK_UP_Z;
  Turn                turn  = { part,
                poll.leader       ? poll.leader->frame
                                : shape->has_axis ? shape->frame
                                                  : ink_orbit_upright (up),
                                shape->head != 0, poll.leader != NULL };
  InkVec3            *way   = &turn.frame.row[2];

  if (shape->head ? shape->head < 0 : ink_vec3_dot (arm, *way) < -1e-4 * ink_box_side (base))
    *way = ink_vec3_scale (*way, -1);

  const double end = ink_part_span (shape, *way).high - ink_vec3_dot (ink_box_middle (base), *way);

  turn.reach = turn.is_bolt ? end : ink_mix (ink_vec3_dot (arm, *way), end, shape->is_fastener ? 0.5f : 0);
  return turn;
}

/* Bolts come out first, and so lie farthest out. */
static int
inner_first (gconstpointer a, gconstpointer b)
{
  const Turn *one = a, *other = b;

  return one->is_bolt != other->is_bolt ? one->is_bolt - other->is_bolt
                                        : (one->reach > other->reach) - (one->reach < other->reach);
}

/* The host is the part whose box holds most of this one's; of those that hold about as much, the outermost. */
static gboolean
find_host (gpointer data, const InkBox *box, int index)
{
  Work        *work    = data;
  const double contact = contact_of (&work->shapes[work->turn->part].box, box, TOUCH * work->size);

  if (index >= 0 && contact > work->contact * (work->ranks[index] > work->ranks[work->host] ? 0.95 : 1.05))
    {
      work->contact = contact;
      work->host    = index;
    }
  return contact > 0;
}

static InkSpan
moved_span (const InkPartShape *shape, InkVec3 offset, InkVec3 way)
{
  const InkSpan span = ink_part_span (shape, way);

  return (InkSpan) { span.low + ink_vec3_dot (offset, way), span.high + ink_vec3_dot (offset, way) };
}

/* How far out the parts reach that stand in this one's lane. */
static gboolean
find_front (gpointer data, const InkBox *box, int index)
{
  Work   *work = data;
  InkSpan span;
  double  width = G_MAXDOUBLE;

  for (int k = 0; k < 3; k++)
    {
      const InkVec3 way = work->turn->frame.row[k];

      span = index < 0 ? ink_box_span (box, way) : moved_span (&work->shapes[index], work->moves[index].offset, way);
      if (k < 2 ? MIN (span.high, work->across[k].high) - MAX (span.low, work->across[k].low) < GRAZE * work->size
                : span.high + work->amount * GAP_BY_BLOCKER * width <= work->front)
        return FALSE;
      width = k < 2 ? MIN (width, span.high - span.low) : width;
    }
  if (index >= 0)
    work->front = span.high + work->amount * GAP_BY_BLOCKER * width;
  return TRUE;
}

static void
settle (const Work *work, guint part)
{
  const InkBox *box    = &work->shapes[part].box;
  const InkVec3 offset = work->moves[part].offset;

  ink_box_tree_put (work->homes, part, box);
  ink_box_tree_put (work->places, part,
                    &(InkBox) { ink_vec3_step (box->low, offset, 1), ink_vec3_step (box->high, offset, 1) });
}

/* Such a part stays on the base's axis, whatever it touches. */
static gboolean
is_on_main_axis (const Work *work)
{
  const InkPartShape *own = &work->shapes[work->turn->part], *base = &work->shapes[work->base];
  const InkVec3       aside =
      ink_vec3_cross (ink_vec3_sub (ink_box_middle (&own->box), ink_box_middle (&base->box)), base->frame.row[2]);

  return base->has_axis && fabs (ink_vec3_dot (work->turn->frame.row[2], base->frame.row[2])) > PARALLEL &&
         ink_vec3_length (aside) < 2 * TOUCH * work->size;
}

static void
take_turn (Work *work)
{
  const InkPartShape *shape = &work->shapes[work->turn->part];
  const InkVec3       way   = work->turn->frame.row[2];

  work->contact = 0;
  ink_box_tree_visit (work->homes, find_host, work);

  const InkVec3 seat = work->contact > 0 && ! is_on_main_axis (work) ? work->moves[work->host].offset : (InkVec3) { 0 };

  for (int k = 0; k < 2; k++)
    work->across[k] = moved_span (shape, seat, work->turn->frame.row[k]);

  const double width = MIN (work->across[0].high - work->across[0].low, work->across[1].high - work->across[1].low),
               gap   = work->amount * (LEAST_GAP * work->size + GAP_BY_WIDTH * width),
               rear  = moved_span (shape, seat, way).low;

  work->front = rear - gap;
  ink_box_tree_visit (work->places, find_front, work);
  work->moves[work->turn->part] =
      (InkMove) { seat, ink_vec3_step (seat, way, work->front + gap - rear), work->turn->is_led };
  settle (work, work->turn->part);
}

InkMove *
ink_explode (const InkPartShape *shapes, guint count, double amount)
{
  g_autofree InkVec3 *middles = g_new (InkVec3, count + 1);
  g_autofree guint   *ranks   = g_new0 (guint, count + 1);
  g_autoptr (GArray)  turns   = g_array_new (FALSE, FALSE, sizeof (Turn));
  InkBox              all     = ink_box_empty ();
  guint               base    = 0;

  for (guint i = 0; i < count; i++)
    {
      middles[i] = ink_box_middle (&shapes[i].box);
      if (! shapes[i].triangles)
        continue;
      ink_box_add (&all, shapes[i].box.low);
      ink_box_add (&all, shapes[i].box.high);
      base = ! shapes[base].triangles || volume_of (&shapes[i].box) > volume_of (&shapes[base].box) ? i : base;
    }

  g_autoptr (InkBoxTree) fasteners = ink_box_tree_new (middles, count);

  for (guint i = 0; i < count; i++)
    if (shapes[i].triangles && shapes[i].is_fastener)
      ink_box_tree_put (fasteners, i, &shapes[i].box);
  for (guint i = 0; i < count; i++)
    if (shapes[i].triangles && i != base)
      g_array_append_vals (turns, (Turn[]) { turn_of (shapes, i, &shapes[base].box, fasteners) }, 1);
  g_array_sort (turns, inner_first);

  g_autoptr (InkBoxTree) homes = ink_box_tree_new (middles, count), places = ink_box_tree_new (middles, count);
  Work                   work = { shapes, g_new0 (InkMove, count + 1), homes, places,
                                  ranks,  ink_box_side (&all),         base,  .amount = MAX (amount, 1) };

  settle (&work, base);
  for (guint i = 0; i < turns->len; i++)
    {
      work.turn              = &g_array_index (turns, Turn, i);
      ranks[work.turn->part] = i + 1;
      take_turn (&work);
    }
  for (guint i = 0; amount < 1 && i < count; i++)
    ink_move_scale (&work.moves[i], amount);
  return work.moves;
}
