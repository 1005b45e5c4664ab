#include "sources/passes/ink-render.h"

#include "sources/passes/ink-color-map.h"
#include "sources/passes/ink-cryptomatte.h"
#include "sources/passes/ink-damage.h"
#include "sources/passes/ink-depth-decode.h"
#include "sources/passes/ink-icc.h"
#include "sources/passes/ink-ids.h"
#include "sources/passes/ink-levels.h"
#include "sources/passes/ink-normals.h"

/* Encodings and the camera show as well at this many lines as at more. */
#define SURVEY_LINES 540

/* clang-format off */
static const InkParam params_table[] = {
  { "roles", INK_TEXT (InkRenderParams, roles), .initial = "", .label = N_("Roles"),
    .help = N_("Corrections, as pairs of name=role, name=role:encoding or name=depth:encoding:near") },
  { "view-layer", INK_TEXT (InkRenderParams, view_layer), .initial = "", .label = N_("View layer"),
    .help = N_("Of several view layers, the one to put on top; left empty, the first that has depth") },
  { "view", INK_TEXT (InkRenderParams, view), .initial = "", .label = N_("View"),
    .help = N_("Of several stereo views, the one to put on top; left empty, the file’s first") },
  { "siblings", INK_BOOLEAN (InkRenderParams, siblings), .initial = "false", .label = N_("Siblings"),
    .help = N_("Also open the passes that lie beside the first file and are named like it") },
  { "derive", INK_BOOLEAN (InkRenderParams, derive), .initial = "false", .label = N_("Add _derived passes"),
    .help = N_("Add layers of normals in camera space, and of regions if there is no ID pass. The filters do not need them") },
  { NULL },
};
/* clang-format on */

static const InkParamTable tables[] = { { params_table, 0 },
                                        { ink_lens_params, offsetof (InkRenderParams, lens) },
                                        { NULL } };

const InkSchema ink_render_schema = { "open-passes", sizeof (InkRenderParams), tables };

InkRender *
ink_render_new (void)
{
  InkRender *render = g_new0 (InkRender, 1);

  render->passes   = g_ptr_array_new_with_free_func ((GDestroyNotify) ink_found_free);
  render->objects  = ink_object_table_new ();
  render->warnings = g_ptr_array_new_with_free_func (g_free);
  return render;
}

void
ink_render_free (InkRender *render)
{
  if (! render)
    return;
  g_ptr_array_unref (render->passes);
  g_ptr_array_unref (render->warnings);
  g_array_unref (render->objects);
  g_free (render);
}

static InkFound *
pass_at (const InkRender *render, guint index)
{
  return render->passes->pdata[index];
}

/* Depth Anything writes the photograph, a white strip and the depth side by side. Cuts @found down to the depth, and
 * returns the photograph; or NULL if it is no such pair. */
static InkFound *
split_side_by_side (InkFound *found)
{
  enum
  {
    STRIP = 50
  };
  g_autoptr (InkPlane) whole = ink_plane_ref (found->plane);
  const int            width = (whole->width - STRIP) / 2, height = whole->height;
  const InkJob         job = { 1 };

  if (found->linear || whole->channels < 3 || width < 16 || whole->width != 2 * width + STRIP)
    return NULL;
  for (int y = 0; y < height; y++)
    if (ink_rgb_min (ink_rgb_at (ink_plane_at (whole, width + 2 + y % (STRIP - 4), y))) < 0.97f)
      return NULL;

  g_autoptr (InkPlane) right =
      ink_plane_fit (whole, (InkRect) { -width - STRIP, 0, whole->width, height }, width, height, &job);

  if (! ink_color_map_find (right) && ! ink_plane_is_gray (right))
    return NULL;

  InkFound *photo = ink_found_new (
      found->path, "Color", ink_plane_fit (whole, (InkRect) { 0, 0, whole->width, height }, width, height, &job));

  ink_plane_unref (found->plane);
  found->plane       = g_steal_pointer (&right);
  found->frame_width = width;
  found->guess       = (InkRoleGuess) { { INK_ROLE_DEPTH, INK_DEPTH_INVERSE }, 2 };
  photo->guess       = (InkRoleGuess) { { INK_ROLE_COLOR }, 0.1f };
  return photo;
}

/* An ID pass that tells nothing apart gives way to any that does, such as one of materials. A single index is kept,
 * since someone has set it. */
static void
rank_ids (InkFound *found)
{
  if (found->guess.tag.role != INK_ROLE_ID)
    return;
  if (ink_ids_are_blank (found->plane))
    found->guess.rank = 0.01f;
  else if (found->guess.tag.encoding == INK_ID_CRYPTOMATTE && ! ink_ids_are_several (found->plane))
    found->guess.rank = 2 + found->guess.rank / 100;
}

gboolean
ink_render_add (InkRender *render, InkFound *taken, GError **error)
{
  g_autoptr (InkFound) found = taken;
  g_autoptr (InkFound) photo = split_side_by_side (found);
  const InkFound      *first = render->passes->len ? pass_at (render, 0) : found;

  if (! ink_same_shape (first->frame_width, first->frame_height, found->frame_width, found->frame_height))
    {
      g_autofree char *name  = g_filename_display_basename (found->path);
      g_autofree char *other = g_filename_display_basename (first->path);

      return ink_fail (error, INK_ERROR_INPUT,
                       _ ("“%s” measures %d × %d pixels and “%s” %d × %d, so their aspect differs and they cannot show "
                          "the same view. Render them at one size, or leave one out."),
                       name, found->frame_width, found->frame_height, other, first->frame_width, first->frame_height);
    }
  rank_ids (found);
  found->tag = found->guess.tag;
  g_ptr_array_add (render->passes, g_steal_pointer (&found));
  if (photo)
    g_ptr_array_add (render->passes, g_steal_pointer (&photo));
  return TRUE;
}

void
ink_render_remove (InkRender *render, const char *path)
{
  for (guint i = render->passes->len; i-- > 0;)
    if (g_str_equal (pass_at (render, i)->path, path))
      g_ptr_array_remove_index (render->passes, i);
  memset (render->chosen, 0, sizeof render->chosen);
}

char *
ink_render_name_of (const InkRender *render, const InkFound *found)
{
  gboolean layers = FALSE, views = FALSE;

  for (guint i = 0; i < render->passes->len; i++)
    {
      layers |= *found->layer && ! g_str_equal (pass_at (render, i)->layer, found->layer);
      views |= *found->view && *pass_at (render, i)->view && ! g_str_equal (pass_at (render, i)->view, found->view);
    }
  return g_strconcat (layers ? found->layer : "", layers ? "." : "", found->name,
                      views && ! strstr (found->name, found->view) ? "." : NULL, found->view, NULL);
}

static gboolean
correct_one (InkRender *render, const char *name, const char *text, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  gboolean            known = FALSE;
  InkTag              tag;

  if (! ink_tag_parse (text, &tag, error))
    return FALSE;
  for (guint i = 0; i < render->passes->len; i++)
    {
      InkFound        *found = pass_at (render, i);
      g_autofree char *full  = ink_render_name_of (render, found);

      g_string_append_printf (names, "%s%s", i ? ", " : "", full);
      if (g_ascii_strcasecmp (name, full) == 0 || g_ascii_strcasecmp (name, found->name) == 0)
        {
          ink_found_correct (found, tag);
          known = TRUE;
        }
    }
  return known ||
         ink_fail (error, INK_ERROR_SETTINGS, _ ("There is no pass called “%s”. Use one of: %s."), name, names->str);
}

gboolean
ink_render_correct (InkRender *render, const char *roles, GError **error)
{
  g_auto (GStrv) pairs = ink_settings_split (roles, error);

  for (char **pair = pairs; pair && *pair; pair++)
    {
      char *equals = strrchr (*pair, '=');

      *equals = '\0';
      if (! correct_one (render, *pair, equals + 1, error))
        return FALSE;
    }
  return pairs != NULL;
}

/* The view layer or view, at @offset in an InkFound, that goes on top. */
static const char *
choose_set (const InkRender *render, gsize offset, const char *wanted, const char *setting, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  const char         *first = NULL;

  for (guint i = 0; i < render->passes->len; i++)
    {
      const InkFound *found = pass_at (render, i);
      const char     *own   = G_STRUCT_MEMBER (char *, found, offset);

      if (*wanted ? g_ascii_strcasecmp (own, wanted) == 0
                  : found->tag.role == (offset == offsetof (InkFound, view) ? INK_ROLE_COLOR : INK_ROLE_DEPTH))
        return own;
      if (! first && found->tag.role == INK_ROLE_COLOR)
        first = own;
      if (! strstr (names->str, own))
        g_string_append_printf (names, "%s%s", names->len ? ", " : "", own);
    }
  if (! *wanted)
    return first ? first : "";
  ink_fail (error, INK_ERROR_SETTINGS, _ ("“%s” cannot be “%s”. Use one of: %s."), setting, wanted, names->str);
  return NULL;
}

static int
compare_passes (gconstpointer a, gconstpointer b, gpointer data)
{
  const InkFound *pair[2] = { a, b }, *top = data;
  int             elsewhere[2];

  for (int i = 0; i < 2; i++)
    elsewhere[i] = (*pair[i]->layer && ! g_str_equal (pair[i]->layer, top->layer)) +
                   (*pair[i]->view && ! g_str_equal (pair[i]->view, top->view));
  if (elsewhere[0] != elsewhere[1])
    return elsewhere[0] - elsewhere[1];
  if (pair[0]->tag.role != pair[1]->tag.role)
    return (int) pair[0]->tag.role - (int) pair[1]->tag.role;
  return (pair[0]->guess.rank < pair[1]->guess.rank) - (pair[0]->guess.rank > pair[1]->guess.rank);
}

/* A gray or flat-colored render is only told from depth and IDs by there being no other. */
static void
find_missing_color (InkRender *render)
{
  g_autofree InkRoleGuess *guesses = g_new0 (InkRoleGuess, render->passes->len);

  for (guint i = 0; i < render->passes->len; i++)
    guesses[i] =
        (InkRoleGuess) { pass_at (render, i)->tag, pass_at (render, i)->guess.rank, pass_at (render, i)->guess.gray };

  const int color = ink_recognize_pick (guesses, render->passes->len, INK_ROLE_COLOR);

  if (color >= 0 && guesses[color].tag.role != INK_ROLE_COLOR)
    pass_at (render, color)->tag = (InkTag) { INK_ROLE_COLOR };
}

static gboolean
choose (InkRender *render, const InkRenderParams *params, GError **error)
{
  find_missing_color (render);

  InkFound top = { .layer = (char *) choose_set (render, offsetof (InkFound, layer), params->view_layer, "view-layer",
                                                 error) };

  top.view = top.layer ? (char *) choose_set (render, offsetof (InkFound, view), params->view, "view", error) : NULL;
  if (! top.view)
    return FALSE;
  g_ptr_array_sort_values_with_data (render->passes, compare_passes, &top);
  memset (render->chosen, 0, sizeof render->chosen);
  for (guint i = render->passes->len; i-- > 0;)
    render->chosen[pass_at (render, i)->tag.role] = pass_at (render, i);
  for (guint i = 0; i < render->passes->len && ! render->chosen[INK_ROLE_MATERIAL]; i++)
    if (pass_at (render, i)->tag.role == INK_ROLE_ID && pass_at (render, i) != render->chosen[INK_ROLE_ID] &&
        ink_names_tell_of_materials (pass_at (render, i)->name))
      render->chosen[INK_ROLE_MATERIAL] = pass_at (render, i);
  if (! render->chosen[INK_ROLE_DEPTH])
    render->chosen[INK_ROLE_DEPTH] = render->chosen[INK_ROLE_POSITION];
  render->width  = pass_at (render, 0)->frame_width;
  render->height = pass_at (render, 0)->frame_height;
  return TRUE;
}

/* Every nth pixel, so that slopes stay even. */
static InkPlane *
survey_of (const InkFound *found, InkRole role, const InkFound *like)
{
  const int step = MAX (1, MIN (like->frame_width, like->frame_height) / SURVEY_LINES);

  return ink_found_sample (found, role, like->frame_width / step, like->frame_height / step);
}

static gboolean
decode_depth (InkDepth *depth, const InkRender *render, const InkFound *found, InkLens lens, const InkJob *job,
              GError **error)
{
  g_autoptr (InkPlane) values = survey_of (found, INK_ROLE_DEPTH, found);
  g_autoptr (InkPlane) color =
      render->chosen[INK_ROLE_COLOR] ? survey_of (render->chosen[INK_ROLE_COLOR], INK_ROLE_COLOR, found) : NULL;
  InkTag tag = ink_tag_as (found->tag, INK_ROLE_DEPTH);

  tag.lens = lens;
  return ink_depth_decode (depth, values, found->name, tag, color, job, error);
}

static int
count_levels (const InkFound *found)
{
  const float step = ink_levels_measure (found->plane).step;

  return step > 0 ? (int) lroundf (1 / step) : 0;
}

static void
resolve_depths (InkRender *render, InkDepth *chosen, InkLens lens, const InkJob *job)
{
  for (guint i = 0; i < render->passes->len; i++)
    {
      InkFound          *found     = pass_at (render, i);
      const gboolean     is_depth  = found->tag.role == INK_ROLE_DEPTH;
      const gboolean     is_chosen = found == render->chosen[INK_ROLE_DEPTH];
      g_auto (InkDepth)  own       = { 0 };
      InkDepth          *depth     = is_chosen ? chosen : &own;
      g_autoptr (GError) error     = NULL;

      /* Blender's mist needs no looking into unless it is all there is. */
      if (! is_chosen && (! is_depth || (found->tag.encoding == INK_DEPTH_MIST && found->linear)))
        continue;
      if (! decode_depth (depth, render, found, lens, job, &error))
        {
          if (is_chosen)
            g_ptr_array_add (render->warnings, g_strdup (error->message));
        }
      else if (is_depth)
        found->resolved =
            (InkTag) { INK_ROLE_DEPTH, depth->encoding, depth->near, lens, .levels = count_levels (found) };
    }
}

static void
resolve_normals (InkRender *render, const InkDepth *depth, InkLens lens, const InkJob *job)
{
  render->camera = (InkCamera) { .orthographic = lens.projection == INK_PROJECTION_ORTHOGRAPHIC,
                                 .focal        = ink_lens_focal (lens, render->width, render->height) };
  for (guint i = 0; i < render->passes->len; i++)
    {
      InkFound *found = pass_at (render, i);

      if (found->tag.role != INK_ROLE_NORMAL)
        continue;

      g_autoptr (InkPlane) values  = survey_of (found, INK_ROLE_NORMAL, depth ? render->chosen[INK_ROLE_DEPTH] : found);
      g_autoptr (InkPlane) normals = values->channels == 3 ? ink_normals_decode (values, job) : NULL;

      if (! normals)
        continue;

      InkCamera camera = ink_camera_fit (depth, normals, lens, found->tag.encoding);

      found->resolved.encoding = camera.encoding;
      camera.focal *= (double) render->width / normals->width;
      if (found == render->chosen[INK_ROLE_NORMAL])
        render->camera = camera;
    }
}

static gboolean
is_unsettled (const InkRender *render, InkRole role)
{
  return render->chosen[role] && ! (render->settled & INK_ROLE_BIT (role));
}

static void
resolve_shape (InkRender *render, InkLens lens, const InkJob *job)
{
  g_auto (InkDepth) depth = { 0 };

  if (! is_unsettled (render, INK_ROLE_DEPTH) && ! is_unsettled (render, INK_ROLE_NORMAL) && render->settled)
    return;
  resolve_depths (render, &depth, lens, job);
  resolve_normals (render, depth.nearness ? &depth : NULL, lens, job);
}

/* Runs beside the above. Returns what is wrong with the ID pass, or NULL. */
static gpointer
name_objects (gpointer data)
{
  const InkRender     *render = data;
  const InkFound      *id     = render->chosen[INK_ROLE_ID];
  g_autoptr (InkPlane) ids    = is_unsettled (render, INK_ROLE_ID)
                                    ? ink_found_sample (id, INK_ROLE_ID, id->frame_width, MIN (id->frame_height, 200))
                                    : NULL;

  g_array_set_size (render->objects, 0);
  for (guint i = 0; id && i < render->passes->len; i++)
    if (pass_at (render, i)->manifest && g_str_equal (pass_at (render, i)->layer, id->layer))
      ink_cryptomatte_name (render->objects, pass_at (render, i), id);
  return ids ? ink_damage_describe (&(InkPass) { ids, id->name, .tag = id->tag }) : NULL;
}

gboolean
ink_render_understand (InkRender *render, const InkRenderParams *params, const InkJob *job, GError **error)
{
  g_ptr_array_set_size (render->warnings, 0);
  if (render->passes->len == 0)
    return ink_fail (error, INK_ERROR_INPUT,
                     _ ("There are no files to open. Name a multilayer EXR, or a render and its passes."));
  if (! choose (render, params, error))
    return FALSE;
  for (guint i = 0; i < render->passes->len; i++)
    {
      InkFound *found = pass_at (render, i);

      found->resolved       = found->tag;
      found->resolved.light = found->light && found->tag.role == INK_ROLE_COLOR;
      if (ink_role_is_picture (found->tag.role) && ! found->in_srgb)
        found->in_srgb = found->profile ? ink_icc_convert (found->profile, found->plane, job)
                                        : ink_primaries_convert (&found->primaries, found->plane, job);
    }

  InkErrand *naming = ink_errand_start (job->threads, name_objects, render);

  resolve_shape (render, params->lens, job);

  char *damage = ink_errand_finish (naming);

  if (damage)
    g_ptr_array_add (render->warnings, damage);
  return TRUE;
}

InkSource *
ink_render_source (const InkRender *render, guint roles, InkShot *shot, const InkJob *job)
{
  InkSource *source              = ink_source_new (render->width, render->height);
  InkPlane  *planes[INK_N_ROLES] = { NULL };

  /* The color comes last, since it is exposed for what the depth shows. */
  for (int role = INK_N_ROLES; role-- > 0;)
    if (render->chosen[role] && roles & INK_ROLE_BIT (role))
      {
        const InkFound *found = render->chosen[role];

        planes[role] = role == INK_ROLE_COLOR ? ink_found_develop (found, found->frame_width, found->frame_height,
                                                                   (InkMetering) { planes[INK_ROLE_DEPTH], shot }, job)
                                              : ink_found_whole (found, role, job);
      }
  for (int role = 0; role < INK_N_ROLES; role++)
    {
      g_autoptr (InkPlane) plane = planes[role];

      if (plane)
        ink_source_set (source, ink_tag_as (render->chosen[role]->resolved, role), render->chosen[role]->name, plane, 0,
                        0);
    }
  source->pixel_aspect = (float) pass_at (render, 0)->pixel_aspect;
  source->objects      = g_array_ref (render->objects);
  source->materials    = planes[INK_ROLE_MATERIAL] && render->chosen[INK_ROLE_MATERIAL]->manifest
                             ? g_array_ref (render->chosen[INK_ROLE_MATERIAL]->manifest)
                             : NULL;
  source->shot         = shot;
  return source;
}
