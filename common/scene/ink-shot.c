#include "scene/ink-shot.h"

InkShot *
ink_shot_new (void)
{
  InkShot *shot = g_new0 (InkShot, 1);

  shot->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_mutex_init (&shot->lock);
  return shot;
}

void
ink_shot_free (InkShot *shot)
{
  ink_shot_rewind (shot);
  g_hash_table_unref (shot->values);
  g_mutex_clear (&shot->lock);
  g_free (shot);
}

float
ink_shot_settle (InkShot *shot, const char *what, guint32 object, float value)
{
  if (! shot)
    return value;

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&shot->lock);
  g_autofree char         *key    = g_strdup_printf ("%s %u", what, object);
  const float             *known  = g_hash_table_lookup (shot->values, key);

  if (! known && shot->learning)
    g_hash_table_insert (shot->values, g_steal_pointer (&key), g_memdup2 (&value, sizeof value));
  return known ? *known : value;
}

void
ink_shot_keep (InkShot *shot, InkPurpose purpose, GArray *anchors)
{
  g_clear_pointer (&shot->after[purpose], g_array_unref);
  shot->after[purpose] = anchors;
}

void
ink_shot_advance (InkShot *shot)
{
  for (int purpose = 0; purpose < INK_N_PURPOSES; purpose++)
    {
      g_clear_pointer (&shot->before[purpose], g_array_unref);
      shot->before[purpose] = g_steal_pointer (&shot->after[purpose]);
    }
}

void
ink_shot_rewind (InkShot *shot)
{
  ink_shot_advance (shot);
  ink_shot_advance (shot);
}
