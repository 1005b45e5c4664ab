#include "techniques/figure/ink-bearings.h"

#include "sources/volume/ink-volume-view.h"

/* In units: an arm that points toward the viewer, one that points away, and the bar. */
#define NEAR_ARM 2.4f
#define FAR_ARM 1.2f
#define BAR 3.2f

/* As multiples of the letters' size. */
#define ARM 1.55f
#define LETTER_GAP 0.85f
#define MARGIN 1.0f

/* An axis that is foreshortened to less than this has no side on the page. */
#define LEAST_SEEN 0.26f

/* Of the picture's width. */
#define LONGEST_BAR 0.24

void
ink_bearings_add_compass (const InkDraftsman *draftsman, float size)
{
  /* They are the same in every language of radiology. */
  static const char *const letters[3][2] = { { "R", "L" }, { "A", "P" }, { "I", "S" } };
  const InkVolumeView     *view          = draftsman->frame->scene->volume;
  const float              reach         = (ARM + LETTER_GAP + 0.4f + MARGIN) * size;
  const InkVec             middle        = { reach, view->eye.height - reach };

  for (int axis = 0; axis < 3; axis++)
    for (int end = 0; end < 2; end++)
      {
        const InkVec3 way = ink_vec3_scale (
            ink_matrix_apply (&view->eye.to_view, view->coats->shell->probe.field->axes.row[axis]), end ? 1 : -1);
        const InkVec seen = { way.x, -way.y }, tip = ink_vec_step (middle, seen, ARM * size);

        if (ink_vec_length (seen) < LEAST_SEEN)
          continue;
        ink_draftsman_rule (draftsman, middle, tip, way.z > -LEAST_SEEN ? NEAR_ARM : FAR_ARM);
        ink_draftsman_write (draftsman, letters[axis][end], letters[axis][end], size,
                             ink_vec_step (tip, ink_vec_unit (seen), LETTER_GAP * size), (InkVec) { 0.5f, 0.5f });
      }
  g_array_append_val (draftsman->taken, ((InkArea) { { 0, middle.y - reach }, { 2 * reach, view->eye.height } }));
}

/* The greatest of 1, 2 and 5 times a power of ten that is not above @most. */
static double
round_down (double most)
{
  const double power = pow (10, floor (log10 (most)));

  return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static char *
spell_length (double millimeters)
{
  static const char *const units[] = { "nm", "µm", "mm", "m" };
  const int                unit    = (int) CLAMP (floor (log10 (millimeters) / 3 + 1e-9) + 2, 0, 3);

  return g_strdup_printf ("%g %s", millimeters / pow (1000, unit - 2), units[unit]);
}

/* The view has no perspective, so the bar holds at every depth. */
void
ink_bearings_add_scale_bar (const InkDraftsman *draftsman, float size)
{
  const InkVolumeView *view = draftsman->frame->scene->volume;
  const double pixel = view->millimeters / view->eye.focal, length = round_down (LONGEST_BAR * view->eye.width * pixel);
  const InkVec right = { view->eye.width - 1.5f * MARGIN * size, view->eye.height - 1.5f * MARGIN * size },
               left = { right.x - (float) (length / pixel), right.y }, tick = { 0, 0.25f * size };
  g_autofree char *text = spell_length (length), *key = g_strconcat ("bar of ", text, NULL);

  ink_draftsman_rule (draftsman, left, right, BAR);
  ink_draftsman_rule (draftsman, ink_vec_sub (left, tick), ink_vec_add (left, tick), NEAR_ARM);
  ink_draftsman_rule (draftsman, ink_vec_sub (right, tick), ink_vec_add (right, tick), NEAR_ARM);
  ink_draftsman_write (draftsman, key, text, size, ink_vec_sub (ink_vec_mix (left, right, 0.5f), tick),
                       (InkVec) { 0.5f, 1 });
  g_array_append_val (draftsman->taken,
                      ((InkArea) { { left.x - size, left.y - 1.5f * size }, { view->eye.width, view->eye.height } }));
}
