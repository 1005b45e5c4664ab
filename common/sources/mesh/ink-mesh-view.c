#include "sources/mesh/ink-mesh-view.h"

#include "base/ink-file.h"
#include "base/ink-limits.h"
#include "sources/mesh/ink-mesh-edges.h"

/* Exploded parts take this share of the usual room, and leave the rest to callouts. */
#define EXPLODED_ZOOM 0.9

/* clang-format off */
static const InkChoice side_choices[] = { INK_SIDE_CHOICES, { "quarter", N_("The near quarter") }, { NULL } };

static const InkChoice views_choices[] = {
  { "one", N_("One") }, { "four", N_("Front, top, side, isometric") }, { "six", N_("All six sides") }, { NULL },
};

static const InkChoice angle_choices[] = {
  { "third", N_("Third angle (ASME)") }, { "first", N_("First angle (ISO)") }, { NULL },
};

#define CUT .stage = INK_STAGE_ANALYZE, .only_if = INK_SIDES "|quarter"
#define PARTS  .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .hidden = TRUE

const InkParam ink_mesh_params[] = {
  { "section", INK_CHOICE (InkMeshParams, section.side, side_choices), .initial = "none", .stage = INK_STAGE_ANALYZE,
    .label = N_("Cut a_way"), .help = N_("The side that a section takes off, as seen from the front") },
  INK_SECTION_DEPTH (InkMeshParams, section.depth, INK_SIDES "|quarter"),
  { "hide", INK_TEXT (InkMeshParams, hide), PARTS, .label = N_("Hide"),
    .help = N_("The parts that are left out, by their names, their assemblies’ or their IDs") },
  { "ghost", INK_TEXT (InkMeshParams, ghost), PARTS, .label = N_("Ghost"),
    .help = N_("The parts that are drawn as faint outlines, and hide nothing") },
  { "uncut", INK_TEXT (InkMeshParams, uncut), PARTS, .label = N_("Uncut"),
    .help = N_("The parts that a section leaves whole. “kind:fasteners” stands for all bolts, pins and shafts") },
  { "explode", INK_DOUBLE (InkMeshParams, explode), .initial = "0", .legal = { 0, 3 }, .stage = INK_STAGE_ANALYZE, .per_picture = TRUE,
    .label = N_("E_xplode"), .help = N_("Moves the parts apart along their axes. At 1 they are just clear of each other") },
  { "explode-frames", INK_INT (InkMeshParams, explode_frames), .initial = "0", .legal = { 0, 100000 }, .slider = { 0, 240 },
    .stage = INK_STAGE_SCENE, .per_picture = TRUE, .label = N_("Frames to explode in"),
    .help = N_("In a sequence, the parts start together and move apart over so many frames. At 0 they are apart in all") },
  { "views", INK_CHOICE (InkMeshParams, views, views_choices), .initial = "one", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE,
    .label = N_("Views"), .help = N_("Several views are put on one sheet, in line and at one scale") },
  { "views-angle", INK_CHOICE (InkMeshParams, first_angle, angle_choices), .initial = "third", .stage = INK_STAGE_ANALYZE,
    .only_if = "views=four|six", .label = N_("Projection"),
    .help = N_("In the third angle, the view from above lies above the front view. In the first it lies below") },
  { "cut-tint", INK_DOUBLE (InkMeshParams, cut_tint), .initial = "0.7", .legal = { 0, 1 }, CUT,
    .label = N_("Tint of cut faces"), .help = N_("How much of the cut’s color the faces on the section plane take") },
  { "cut-color", INK_COLOR (InkMeshParams, cut_color), .initial = "#e2543c", CUT, .beside = TRUE,
    .label = N_("Color of the cut"), .help = N_("The color of the faces on the section plane") },
  { "orthographic", INK_BOOLEAN (InkMeshParams, orthographic), .initial = "false", .stage = INK_STAGE_ANALYZE,
    .label = N_("Ortho_graphic"), .help = N_("Draw without perspective, so that parallel edges stay parallel") },
  { "lens", INK_DOUBLE (InkMeshParams, focal_length), .initial = "60", .legal = { 4, 2000 }, .slider = { 18, 200 },
    .stage = INK_STAGE_ANALYZE, .only_if = "orthographic=false",
    .label = N_("Lens (mm)"), .help = N_("The focal length for a 36 mm sensor. A short lens stands close, and exaggerates depth") },
  { "ground", INK_BOOLEAN (InkMeshParams, ground), .initial = "false", .stage = INK_STAGE_ANALYZE,
    .label = N_("Stand it on the grou_nd"), .help = N_("Add a floor that takes the model’s shadow") },
  { "see-through", INK_BOOLEAN (InkMeshParams, see_through), .initial = "true", .stage = INK_STAGE_ANALYZE, .beside = TRUE,
    .label = N_("See through glass"), .help = N_("Draw what lies behind glass, and of the glass its outline and tint") },
  { "time", INK_DOUBLE (InkMeshParams, time), .initial = "0", .legal = { 0, 1e6 }, .slider = { 0, 10 }, .stage = INK_STAGE_SCENE, .per_picture = TRUE,
    .label = N_("Time (s)"), .help = N_("The moment of a glTF file’s animation, which repeats. A sequence plays on from there") },
  { "light-angle", INK_DOUBLE (InkMeshParams, light_angle), .initial = "125", .legal = { -180, 180 }, .stage = INK_STAGE_ANALYZE,
    .section = N_("Light"), .label = N_("Light from"), .help = N_("Where the light comes from, in degrees: 0 is the right and 90 the top") },
  { "light-height", INK_DOUBLE (InkMeshParams, light_height), .initial = "35", .legal = { -90, 90 }, .slider = { 0, 90 },
    .stage = INK_STAGE_ANALYZE, .section = N_("Light"), .label = N_("Light height"),
    .help = N_("How far the light stands before the page, in degrees: 0 is beside the scene, and 90 at the eye") },
  { "walk", INK_DOUBLE (InkMeshParams, walk), .initial = "0", .legal = { 0, 2 }, .slider = { 0, 1.2 }, .stage = INK_STAGE_ANALYZE, .per_picture = TRUE,
    .only_if = "orthographic=false", .section = N_("View"), .label = N_("Walk in"),
    .help = N_("How far the camera moves ahead: at 1 it stands in the middle of the model. Ctrl and the wheel do this in the preview") },
  { "camera", INK_TEXT (InkMeshParams, camera), .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("View"),
    .label = N_("File’s camera"), .help = N_("The name or number of a camera in a glTF file, which then takes the place of the view") },
  { "eye", INK_TEXT (InkMeshParams, eye), .initial = "", .stage = INK_STAGE_ANALYZE, .per_picture = TRUE, .section = N_("View"),
    .label = N_("Camera at"), .help = N_("The camera’s place as x,y,z in the model’s units, with z up. Left empty, it frames the model") },
  { NULL },
};
/* clang-format on */

InkMatrix
ink_mesh_view_upright (const InkMesh *mesh, const InkMeshParams *params)
{
  return ink_orbit_upright (params->orbit.up ? params->orbit.up : mesh->up);
}

static gboolean
place_eye (InkEye *eye, const InkMesh *mesh, const InkMeshParams *params, GError **error)
{
  const InkMatrix upright = ink_mesh_view_upright (mesh, params);
  char           *rest    = params->eye;
  double          at[3];

  for (int axis = 0; axis < 3; axis++)
    {
      const char *start = rest + strspn (rest, ",; ");

      at[axis] = g_ascii_strtod (start, &rest);
      if (rest == start || ! (fabs (at[axis]) < 1e15) || (axis == 2 && rest[strspn (rest, " ")]))
        return ink_fail (error, INK_ERROR_SETTINGS,
                         _ ("“eye” is “%s”, but must be three numbers such as 8.6,-10.4,4.7."), params->eye);
    }
  eye->place = ink_vec3_scale (
      ink_vec3_sub (ink_matrix_undo (&upright, (InkVec3) { at[0], at[1], at[2] }), mesh->origin), 1 / mesh->size);
  return TRUE;
}

static gboolean
take_camera (InkEye *eye, const InkMesh *mesh, const char *wanted, GError **error)
{
  g_autoptr (GString) names  = g_string_new (NULL);
  g_autofree char    *folded = g_strstrip (ink_file_fold_name (wanted));

  for (guint i = 0; i < mesh->cameras->len; i++)
    {
      const InkFileCamera *camera = &g_array_index (mesh->cameras, InkFileCamera, i);
      const InkMatrix      turn   = ink_placing_turn (&camera->placing);
      g_autofree char     *name = ink_file_fold_name (camera->name), *number = g_strdup_printf ("%u", i + 1);

      g_string_append_printf (names, "%s%s%s%s", i ? ", " : "", number, *name ? " " : "", camera->name);
      if ((! g_str_equal (folded, name) && ! g_str_equal (folded, number)) ||
          ! isnormal (ink_matrix_determinant (&turn)))
        continue;
      eye->to_view.row[2] = ink_vec3_unit (ink_matrix_apply (&turn, (InkVec3) { 0, 0, 1 }));
      eye->to_view.row[0] =
          ink_vec3_unit (ink_vec3_cross (ink_matrix_apply (&turn, (InkVec3) { 0, 1, 0 }), eye->to_view.row[2]));
      eye->to_view.row[1] = ink_vec3_cross (eye->to_view.row[2], eye->to_view.row[0]);
      eye->place = ink_vec3_scale (ink_vec3_sub (ink_placing_origin (&camera->placing), mesh->origin), 1 / mesh->size);
      eye->orthographic = camera->orthographic;
      eye->focal        = eye->height / 2.0 / camera->half_height * (camera->orthographic ? mesh->size : 1);
      return TRUE;
    }
  if (! names->len)
    return ink_fail (error, INK_ERROR_SETTINGS, _ ("“camera” is “%s”, but this model has no camera. Leave it empty."),
                     wanted);
  return ink_fail (error, INK_ERROR_SETTINGS, _ ("“camera” is “%s”, but the model’s cameras are: %s."), wanted,
                   names->str);
}

InkCut
ink_mesh_view_cut (const InkMesh *mesh, const InkMeshParams *params)
{
  const InkMatrix upright = ink_mesh_view_upright (mesh, params);

  return ink_cut_of (&params->section, &params->orbit, &upright, ink_mesh_bounds (mesh));
}

gboolean
ink_mesh_view_eye (const InkMesh *mesh, const InkMeshParams *params, InkRect size, InkEye *eye, GError **error)
{
  const InkMatrix   upright = ink_mesh_view_upright (mesh, params);
  const InkCloud    bounds  = ink_mesh_bounds (mesh);
  const InkCut      cut     = ink_mesh_view_cut (mesh, params);
  g_autofree float *left  = params->section.side && ! ink_cut_is_quarter (&cut) && ! *params->uncut && ! *params->ghost
                                ? ink_section_flatten (cut.planes, bounds)
                                : NULL;
  InkOrbitParams    orbit = params->orbit;

  orbit.width  = size.width;
  orbit.height = size.height;
  orbit.zoom *= ink_mix (1, EXPLODED_ZOOM, ink_saturate (params->explode));
  *eye = ink_orbit_frame (&orbit, &upright, (InkCloud) { left ? left : bounds.points, bounds.count },
                          params->orthographic ? 0 : params->focal_length / 36 * MAX (orbit.width, orbit.height));
  if (! ink_limits_check ("width, height", params->orbit.width, params->orbit.height, 80, error) ||
      (*params->eye && ! place_eye (eye, mesh, params, error)) ||
      (*params->camera && ! take_camera (eye, mesh, params->camera, error)))
    return FALSE;
  if (! eye->orthographic)
    eye->place =
        ink_vec3_step (eye->place, eye->to_view.row[2], -params->walk * ink_vec3_dot (eye->place, eye->to_view.row[2]));
  return TRUE;
}

InkZBuffer *
ink_mesh_view_through (const InkMesh *mesh, const InkMeshParams *params, const InkEye *eye, gboolean draft,
                       const InkJob *job)
{
  const InkCut cut    = ink_mesh_view_cut (mesh, params);
  InkZBuffer  *buffer = ink_zbuffer_new (mesh, eye, &cut, params->see_through ? INK_GLASS_CLEAR : INK_GLASS_SOLID, job);

  if (! draft)
    ink_mesh_edges_keep_wires (buffer, job);
  return buffer;
}
