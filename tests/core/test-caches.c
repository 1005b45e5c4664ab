/* A parameter whose stage is declared too late leaves a stale result in the pipeline, or a stale layer in the cache.
 * That can only be seen where the parameter changes the picture, so for each one such a case is searched for. */
#include "support/ink-cases.h"

#define WIDTH 96
#define HEIGHT 64

typedef enum
{
  UNSEEN,
  FOLLOWED,
  STALE,
} Outcome;

/* One source with one look. */
typedef struct
{
  const InkStyle *style;
  InkSource      *source;
  const char     *preset, *text;
  InkPipeline    *pipeline;
  InkRasterCache *cache;
} Trial;

static void
clear_trial (gpointer data)
{
  Trial *trial = data;

  ink_raster_cache_free (trial->cache);
  ink_pipeline_free (trial->pipeline);
  ink_source_unref (trial->source);
}

static void
add_trial (GArray *trials, const InkStyle *style, InkSource *source, const char *preset, const char *text)
{
  g_array_append_val (trials,
                      ((Trial) { style, source, preset, text, ink_pipeline_new (style), ink_raster_cache_new () }));
}

/* What a camera and a game engine give: no IDs or normals, and depth in eight bits. */
static InkSource *
coarse_source (void)
{
  const Studio studio = studio_still_life (WIDTH, HEIGHT);
  InkSource   *source = studio_source (&studio, COLOR_AND_DEPTH);

  ink_plane_unref (source->passes[INK_ROLE_DEPTH].plane);
  source->passes[INK_ROLE_DEPTH].plane = studio_encode_depth (&studio, INK_DEPTH_NORMALIZED, 2, 20, 255);
  return source;
}

/* Stripes of gray as a mask, and a lawn. */
static InkSource *
masked_source (void)
{
  Studio studio = studio_still_life (WIDTH, HEIGHT);

  for (Shape *shape = studio.shapes + 1; shape->kind; shape++)
    shape->color = (InkRgb) { 0.2f, 0.6f, 0.1f };

  InkSource *source = studio_source (&studio, ALL_PASSES);
  InkPlane  *mask   = ink_plane_new (WIDTH, HEIGHT, 1);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    mask->data[i] = i % WIDTH < WIDTH / 2 ? 0.3f : 0.6f;
  source->passes[INK_ROLE_MASK] = (InkPass) { .plane = mask, .tag.role = INK_ROLE_MASK };
  return source;
}

/* A lawn with stripes of paint, and ripples in its normals. */
static InkSource *
rippled_source (void)
{
  InkSource *source  = masked_source ();
  InkPlane  *normals = source->passes[INK_ROLE_NORMAL].plane, *albedo = ink_plane_new (WIDTH, HEIGHT, 4);

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      const int row    = i / WIDTH;
      InkVec3   normal = ink_vec3_at (normals->data + 3 * (gsize) i);

      normal.y += 0.5f * sinf (row / 2.0f);
      if (normal.z != 0)
        ink_vec3_put (normals->data + 3 * (gsize) i, ink_vec3_unit (normal));
      ((InkFour *) albedo->data)[i] = (InkFour) { i % WIDTH / 16 % 2, 0.5f, 0.5f, 1 };
    }
  source->passes[INK_ROLE_ALBEDO] =
      (InkPass) { .plane = albedo, .place = { 0, 0, WIDTH, HEIGHT }, .tag.role = INK_ROLE_ALBEDO };
  g_clear_pointer (&source->passes[INK_ROLE_MASK].plane, ink_plane_unref);
  return source;
}

static GArray *
list_trials (const InkStyle *style)
{
  GArray               *trials = g_array_new (FALSE, FALSE, sizeof (Trial));
  g_autoptr (InkSource) source = case_source (style, WIDTH, HEIGHT);

  g_array_set_clear_func (trials, clear_trial);
  add_trial (trials, style, ink_source_ref (source), NULL, "");
  add_trial (trials, style, ink_source_ref (source), NULL,
             "dash=6 nib=0.8 tone=light section=right section-depth=0.4 kgs=1 kte=1 framing=turntable");
  if (! style->orbit)
    {
      add_trial (trials, style, masked_source (), NULL, "tone=light");
      add_trial (trials, style, masked_source (), NULL, "foliage-ids=");
      add_trial (trials, style, ink_source_ref (source), NULL, "crossing=0.02 auto-tone=false");
      add_trial (trials, style, rippled_source (), NULL, "simplify=0 crease-angle=150");
      add_trial (trials, style, ink_source_ref (source), NULL, "callouts=numbers");
      add_trial (trials, style, coarse_source (), NULL, "tone=light");
    }
  for (const InkPreset *preset = style->schema.presets + 1; preset->name; preset++)
    add_trial (trials, style, ink_source_ref (source), preset->name, "");
  return trials;
}

/* Sets whatever @param depends on, so that it has an effect. */
static void
switch_on (InkSettings *settings, const InkParam *param)
{
  if (ink_settings_applies (settings, param))
    return;

  g_auto (GStrv) words = g_strsplit_set (param->only_if, "=|", -1);

  g_assert_true (ink_settings_set (settings, words[0], words[1], NULL));
  switch_on (settings, ink_settings_find (settings, words[0], NULL)->param);
}

/* With @late, the parameter claims that stage. */
static InkSettings *
settings_for (const Trial *trial, int index, const InkParam *late)
{
  InkSettings *settings = case_settings (trial->style, trial->preset, WIDTH, HEIGHT);

  g_auto (GStrv) words = g_strsplit_set (trial->text, " =", -1);

  /* Not every style has each of them. */
  for (char **word = words; *word; word += 2)
    ink_settings_set (settings, word[0], word[1], NULL);
  g_assert_true (ink_settings_set (settings, "scale", "0.4", NULL));
  switch_on (settings, settings->items[index].param);
  if (late)
    settings->items[index].param = late;
  return settings;
}

static Outcome
try_value (const Trial *trial, int index, float share, const InkParam *late)
{
  g_autoptr (InkSettings) base = settings_for (trial, index, late), changed = settings_for (trial, index, late);
  const InkSetting       *setting = &changed->items[index];

  if (setting->param->holds == INK_HOLDS_BRUSH)
    ink_param_parse (setting->param, "classic/charcoal", setting->value, NULL);
  else if (setting->param->type == INK_PARAM_TEXT)
    ink_param_parse (setting->param, share < 0.5f ? "1, 2" : "2", setting->value, NULL);
  else if (g_str_equal (setting->param->name, "width") || g_str_equal (setting->param->name, "height"))
    case_set_within (setting, 0, FALSE);
  else
    case_set_within (setting, share, FALSE);
  if (ink_setting_equal (setting, &base->items[index]))
    return UNSEEN;

  g_autoptr (GBytes) before = case_cached (trial->cache, trial->pipeline, trial->source, base, &test_job);
  g_autoptr (GBytes) cached = case_cached (trial->cache, trial->pipeline, trial->source, changed, &test_job);
  g_autoptr (GBytes) fresh  = case_afresh (trial->style, trial->source, changed, 2);

  if (! before || ! cached || ! fresh)
    return before && ! cached != ! fresh ? STALE : UNSEEN;
  if (! g_bytes_equal (cached, fresh))
    return STALE;
  return g_bytes_equal (before, fresh) ? UNSEEN : FOLLOWED;
}

static Outcome
try_param (const GArray *trials, int index, const InkParam *late)
{
  static const float shares[] = { 0.8f, 0.3f, 0 };
  Outcome            outcome  = UNSEEN;

  for (guint i = 0; i < trials->len && outcome == UNSEEN; i++)
    for (gsize k = 0; k < G_N_ELEMENTS (shares) && outcome == UNSEEN; k++)
      outcome = try_value (&g_array_index (trials, Trial, i), index, shares[k], late);
  return outcome;
}

/* The test scenes do not let these change the picture, so their stages are only kept from moving later. */
static const struct
{
  const char *style, *name; /* NULL for any style. */
  InkStage    latest;
} pinned[] = {
  { NULL, "hidden", INK_STAGE_ANALYZE },
  { NULL, "section-lines", INK_STAGE_PEN },
  { "outline", "ring", INK_STAGE_ANALYZE },
  { "sketch", "light-angle", INK_STAGE_PLACE },
  { "foliage", "select", INK_STAGE_ANALYZE },
  { "stipple", "window-high", INK_STAGE_ANALYZE },
  { "stipple", "structures", INK_STAGE_ANALYZE },
  { "stipple", "orientation", INK_STAGE_ANALYZE },
  { "stipple", "scale-bar", INK_STAGE_ANALYZE },
  { "stipple", "unit", INK_STAGE_ANALYZE },
  { "stipple", "callouts", INK_STAGE_ANALYZE },
  { "stipple", "text-size", INK_STAGE_ANALYZE },
  { "stipple", "balloons", INK_STAGE_ANALYZE },
  { "stipple", "parts-list", INK_STAGE_ANALYZE },
  { "stipple", "structure-darkness", INK_STAGE_PLACE },
  { "stipple", "specks", INK_STAGE_ANALYZE },
  { "stipple", "kre", INK_STAGE_PLACE },
  { "stipple", "width-by-distance", INK_STAGE_PEN },
  { "stipple", "width-by-light", INK_STAGE_PEN },
  { "stipple", "isosurface", INK_STAGE_OUTPUT },
};

/* Whether its stage is known to be early enough without seeing it at work. */
static gboolean
is_vouched_for (const InkStyle *style, const InkParam *param)
{
  for (gsize i = 0; i < G_N_ELEMENTS (pinned); i++)
    if (g_str_equal (pinned[i].name, param->name) &&
        (! pinned[i].style || g_str_equal (pinned[i].style, style->schema.name)))
      return param->stage <= pinned[i].latest;
  for (int table = 0; table < 2; table++)
    for (const InkParam *output = table ? ink_plot_params : ink_output_params; output->name; output++)
      if (output == param)
        return TRUE;
  return param->stage == INK_STAGE_SCENE;
}

TEST_EACH_STYLE ("the-caches-never-change-a-picture")
{
  g_autoptr (GArray)      trials   = list_trials (style);
  g_autoptr (InkSettings) settings = ink_settings_new (&style->schema);

  for (int i = 0; i < settings->count; i++)
    {
      const InkParam *param   = settings->items[i].param;
      const gboolean  vouched = is_vouched_for (style, param);
      const Outcome   outcome =
          vouched ? try_value (&g_array_index (trials, Trial, 0), i, 0.8f, NULL) : try_param (trials, i, NULL);

      if (outcome == STALE)
        g_test_fail_printf ("%s is declared in too late a stage", param->name);
      else if (outcome == UNSEEN && ! vouched)
        g_test_fail_printf ("%s changes no picture here, so its stage is not tested. Add a trial for it", param->name);
    }
}

TEST ("a-parameter-that-is-one-stage-late-is-caught")
{
  const InkStyle         *style    = ink_styles_find ("hatch");
  g_autoptr (GArray)      trials   = list_trials (style);
  g_autoptr (InkSettings) settings = ink_settings_new (&style->schema);

  for (const char *const *name = (const char *[]) { "projection", "omit-ids", "spacing", "wobble", NULL }; *name;
       name++)
    {
      const InkSetting *setting = ink_settings_find (settings, *name, NULL);
      InkParam          late    = *setting->param;

      late.stage++;
      g_assert_cmpint (try_param (trials, setting - settings->items, &late), ==, STALE);
    }
}
