#include "sources/passes/ink-damage.h"

#include "base/ink-survey.h"
#include "sources/passes/ink-levels.h"

/* Distances from a floating-point file, now in whole numbers that stop at 1. */
static gboolean
is_clamped (const InkPass *pass)
{
  const InkPlane *plane     = pass->plane;
  const int       step      = ink_survey_step (plane->width, plane->height, 4000);
  const gboolean  was_float = pass->tag.encoding == INK_DEPTH_PLANAR || pass->tag.encoding == INK_DEPTH_RADIAL ||
                             ink_name_is_float_file (pass->name);
  int count = 0, full = 0;

  for (int y = 0; y < plane->height; y += step)
    for (int x = 0; x < plane->width; x += step, count++)
      full += *ink_plane_at (plane, x, y) == 1;
  return was_float && full * 20 > count && ink_levels_measure (plane).step > 0;
}

/* From one object to the next, values go one way, in a clean step or through anti-aliasing. A lossy codec overshoots,
 * and leaves small changes against the step on either side of it. */
static gboolean
has_ripples (const InkPlane *plane)
{
  enum
  {
    REACH = 6
  };
  const float dither = ink_levels_measure (plane).noise > 0 ? 4.5f / 255 : 0;
  const int   s      = plane->channels;
  int         steps = 0, rippled = 0;

  for (int y = 0; y < plane->height; y += 1 + plane->height / 200)
    for (int x = REACH; x + REACH + 1 < plane->width; x++)
      {
        const float *v       = ink_plane_at (plane, x, y);
        const float  step    = v[2 * s] - v[-s];
        int          ripples = 0;

        if (! (fabsf (v[s] - v[0]) > ink_max (0.1f * ink_min (ink_max (fabsf (v[0]), fabsf (v[s])), 5), 6 * dither)))
          continue;
        for (int i = -REACH; i <= REACH; i++)
          {
            const float against = (v[i * s] - v[(i + 1) * s]) * (step > 0 ? 1 : -1);

            ripples += abs (i) > 1 && against > dither && against < ink_min (0.2f * fabsf (step), 0.5f);
          }
        steps++;
        rippled += ripples >= 2;
      }
  return steps > 20 && rippled * 4 > steps;
}

char *
ink_damage_describe (const InkPass *pass)
{
  if (pass->tag.role == INK_ROLE_DEPTH && is_clamped (pass))
    return g_strdup_printf (_ ("“%s” has lost every distance above 1, because the image does not hold floating-point "
                               "numbers. Open the files with File > Open Render Passes instead."),
                            pass->name);
  if (pass->tag.role == INK_ROLE_ID && pass->tag.encoding != INK_ID_CRYPTOMATTE && ! pass->tag.resampled &&
      has_ripples (pass->plane))
    return g_strdup_printf (
        _ ("The IDs in “%s” have been through scaling, or lossy compression such as JPEG or DWA, and may give false "
           "lines. Save that pass as PNG, or as EXR with ZIP, and use File > Open Render Passes."),
        pass->name);
  return NULL;
}

char *
ink_damage_describe_all (const InkSource *source)
{
  GString *all = g_string_new (NULL);

  for (int role = 0; role < INK_N_ROLES; role++)
    {
      g_autofree char *damage = source->passes[role].plane ? ink_damage_describe (&source->passes[role]) : NULL;

      if (damage)
        g_string_append_printf (all, "%s%s", all->len ? "\n" : "", damage);
    }
  return g_string_free (all, all->len == 0);
}
