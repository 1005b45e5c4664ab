#include "techniques/foliage/ink-botany.h"

/* A surface runs on if, at so many steps of so many units either way, it strays from a straight line by less than so
 * many units in depth. */
#define RUN_STEPS 3
#define RUN_STEP 7
#define RUN_MISS 1.5f
#define DIRECTIONS 12

static const struct
{
  InkNaming   naming;
  const char *words;
} vocabulary[] = {
  { { INK_NAMED_LEAVES, INK_PRIMITIVE_NEEDLES }, "needles|nadeln|aiguilles" },
  { { INK_NAMED_LEAVES, INK_PRIMITIVE_FROND }, "fronds?|ferns?" },
  { { INK_NAMED_LEAVES, INK_PRIMITIVE_BLOSSOM }, "blossoms?" },
  { { INK_NAMED_LEAVES, INK_PRIMITIVE_AUTO },
    "leaves|leafs|foliage|bush(es)?|shrubs?|hedges?|laub|feuillage|feuilles" },
  { { INK_NAMED_OTHER, INK_PRIMITIVE_AUTO }, "trunks?|bark|stones?|rocks?|gravel|fences?|railings?" },
  { { INK_NAMED_NOTHING, INK_PRIMITIVE_NEEDLES }, "pines?|firs?|spruces?|cedars?|larch|conifers?" },
  { { INK_NAMED_NOTHING, INK_PRIMITIVE_FROND }, "palms?" },
  { { INK_NAMED_NOTHING, INK_PRIMITIVE_BLOSSOM }, "sakura" },
};

struct _InkBotany
{
  const InkScene *scene;
  GHashTable     *namings[2]; /* By the ID, and by the material. */
};

/* The later one is added where it tells anything. */
static InkNaming
add (InkNaming naming, InkNaming more)
{
  return (InkNaming) { more.part ? more.part : naming.part, more.kind != INK_PRIMITIVE_AUTO ? more.kind : naming.kind };
}

/* "OakLeaves.001" has the words "oak" and "leaves". */
static GHashTable *
read_names (const GArray *table, gboolean are_materials)
{
  GHashTable *namings = g_hash_table_new_full (NULL, NULL, NULL, g_free);

  for (gsize k = G_N_ELEMENTS (vocabulary); table && k-- > 0;)
    {
      g_autofree char   *pattern = g_strdup_printf ("(?:(?<![A-Za-z])|(?=[A-Z]))(?i:%s)(?![a-z])", vocabulary[k].words);
      g_autoptr (GRegex) regex   = g_regex_new (pattern, 0, 0, NULL);

      for (const InkObject *entry = (InkObject *) table->data; entry < (InkObject *) table->data + table->len; entry++)
        {
          const InkNaming *known = g_hash_table_lookup (namings, GUINT_TO_POINTER (entry->id));
          InkNaming        more  = vocabulary[k].naming;

          /* A material knows better than its object does. */
          if (known && known->part && ! entry->is_material)
            more.part = known->part;
          if (ink_object_kind (entry, are_materials) == INK_OBJECT_GLASS)
            more = (InkNaming) { INK_NAMED_OTHER, INK_PRIMITIVE_AUTO };
          else if (! g_regex_match (regex, entry->name, 0, NULL))
            continue;
          more = known ? add (*known, more) : more;
          g_hash_table_insert (namings, GUINT_TO_POINTER (entry->id), g_memdup2 (&more, sizeof more));
        }
    }
  return namings;
}

InkBotany *
ink_botany_new (const InkScene *scene)
{
  const InkBotany botany = {
    scene, { read_names (scene->ids ? scene->objects : NULL, FALSE), read_names (scene->material_table, TRUE) }
  };

  return g_memdup2 (&botany, sizeof botany);
}

void
ink_botany_free (InkBotany *botany)
{
  g_hash_table_unref (botany->namings[0]);
  g_hash_table_unref (botany->namings[1]);
  g_free (botany);
}

gboolean
ink_botany_has_names (const InkBotany *botany)
{
  return g_hash_table_size (botany->namings[0]) + g_hash_table_size (botany->namings[1]) > 0;
}

InkNaming
ink_botany_naming (const InkBotany *botany, int x, int y)
{
  const InkPlane *const numbers[] = { botany->scene->ids, botany->scene->materials };
  InkNaming             naming    = { INK_NAMED_NOTHING, INK_PRIMITIVE_AUTO };

  for (int k = 0; k < 2; k++)
    {
      const InkNaming *own =
          numbers[k] ? g_hash_table_lookup (botany->namings[k],
                                            GUINT_TO_POINTER ((guint) *ink_plane_clamped (numbers[k], x, y)))
                     : NULL;

      naming = own ? add (naming, *own) : naming;
    }
  return naming;
}

InkRgb
ink_botany_color (const InkScene *scene, InkVec at)
{
  return scene->albedo ? ink_rgb_at (ink_plane_under (scene->albedo, at))
                       : ink_scene_color (scene, (int) at.x, (int) at.y);
}

gboolean
ink_botany_runs_on (const InkScene *scene, InkVec at, float unit)
{
  const InkPlane *nearness = scene->depth.nearness;
  const float own = *ink_plane_under (nearness, at), most = own * RUN_MISS * ink_max (unit, 1) / scene->depth.focal +
                                                            *ink_plane_under (scene->depth.doubt, at);
  const InkVec turn = ink_vec_turn ((InkVec) { 1, 0 }, INK_PI / DIRECTIONS);
  InkVec       way  = { RUN_STEP * unit, 0 };

  for (int direction = 0; own > 0 && direction < DIRECTIONS; direction++)
    {
      int steps = 1;

      while (steps <= RUN_STEPS &&
             fabsf (*ink_plane_under (nearness, ink_vec_step (at, way, steps)) +
                    *ink_plane_under (nearness, ink_vec_step (at, way, -steps)) - 2 * own) < 2 * most)
        steps++;
      if (steps > RUN_STEPS)
        return TRUE;
      way = ink_vec_step (ink_vec_scale (way, turn.x), ink_vec_right (way), turn.y);
    }
  return FALSE;
}
