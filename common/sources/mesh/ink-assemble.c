#include "sources/mesh/ink-assemble.h"

#include "base/ink-file.h"
#include "base/ink-memory.h"
#include "base/ink-srgb.h"
#include "sources/mesh/ink-strays.h"

#define MOST_WARNINGS 8
#define MOST_DEPTH 12

#define LARGEST_UV 1e4f

/* Fainter surfaces stand for light or air, and are not drawn. */
#define LEAST_OPACITY 0.08f

struct _InkAssembly
{
  char         *path, *name;
  GPtrArray    *warnings;
  const InkJob *job;
  InkMesh      *mesh;
  InkVec3      *points;
  guint64       room[2];  /* For vertices and for triangles. */
  GPtrArray    *names;    /* Of the images. */
  GPtrArray    *contents; /* Their GBytes, or NULL. */
  char         *lost;     /* The name of a buffer that is not there. */
  GError       *error;
};

InkAssembly *
ink_assembly_new (const char *path, const InkMesh *earlier, GPtrArray *warnings, const InkJob *job)
{
  const InkAssembly assembly = { g_strdup (path),
                                 g_filename_display_name (path),
                                 warnings,
                                 job,
                                 ink_mesh_new (0, 0),
                                 .names    = g_ptr_array_new_with_free_func (g_free),
                                 .contents = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref) };

  assembly.mesh->n_parts = 0;
  if (earlier)
    ink_mesh_share_materials (assembly.mesh, earlier);
  return g_memdup2 (&assembly, sizeof assembly);
}

/* Takes over @text. */
static void
warn (InkAssembly *assembly, char *text)
{
  if (assembly->warnings && assembly->warnings->len < MOST_WARNINGS &&
      ! g_ptr_array_find_with_equal_func (assembly->warnings, text, g_str_equal, NULL))
    g_ptr_array_add (assembly->warnings, text);
  else
    g_free (text);
}

/* Some formats name their companions by URI, where a space is %20. */
char *
ink_assembly_find (InkAssembly *assembly, const char *given, gboolean quietly)
{
  g_autofree char *plain   = g_uri_unescape_string (given, NULL);
  const char      *name    = plain ? plain : given;
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/'), *shown = g_filename_display_basename (slashed);
  char            *path = ink_file_find_companion (assembly->path, given, assembly->job->reads);

  path = path ? path : ink_file_find_companion (assembly->path, name, assembly->job->reads);
  if (! path && ink_file_has_extension (name, "bin"))
    g_set_str (&assembly->lost, name);
  else if (! path && ! quietly)
    warn (assembly, g_strdup_printf (_ ("The model’s colors are missing. Put “%s” beside it to get them."), shown));
  return path;
}

int
ink_assembly_add_image (InkAssembly *assembly, const char *name, gconstpointer content, gsize size)
{
  guint index;

  if (g_ptr_array_find_with_equal_func (assembly->names, name, g_str_equal, &index))
    return (int) index + 1;

  g_autofree char *path = content ? NULL : ink_assembly_find (assembly, name, FALSE);

  g_ptr_array_add (assembly->names, g_strdup (name));
  g_ptr_array_add (assembly->contents, content ? g_bytes_new (content, size)
                                       : path  ? ink_file_read (path, NULL)
                                               : NULL);
  return (int) assembly->names->len;
}

void
ink_assembly_add_material (InkAssembly *assembly, const InkMaterial *material)
{
  InkMaterial own = *material;

  own.name = g_strdup (material->name);
  g_array_append_val (assembly->mesh->materials, own);
}

void
ink_assembly_add_camera (InkAssembly *assembly, const InkFileCamera *camera)
{
  InkFileCamera own = *camera;

  own.name = g_utf8_make_valid (camera->name, -1);
  g_array_append_val (assembly->mesh->cameras, own);
}

gboolean
ink_assembly_check (InkAssembly *assembly, guint64 n_vertices, guint64 n_triangles)
{
  return ! assembly->error && ink_mesh_check_size (assembly->name, n_vertices, n_triangles, &assembly->error);
}

gboolean
ink_assembly_reserve (InkAssembly *assembly, guint64 n_vertices, guint64 n_triangles)
{
  if (! ink_assembly_check (assembly, n_vertices, n_triangles))
    return FALSE;
  ink_mesh_make_room (assembly->mesh, n_vertices, n_triangles);
  assembly->points  = ink_alloc_large (n_vertices + 1, sizeof (InkVec3));
  assembly->room[0] = n_vertices;
  assembly->room[1] = n_triangles;
  return TRUE;
}

const InkGroup *
ink_assembly_add_group (InkAssembly *assembly, const char *name, const InkGroup *outer)
{
  int depth = 0;

  for (const InkGroup *group = outer; group; group = group->outer)
    depth++;
  if (! *name || depth == MOST_DEPTH)
    return outer;

  InkGroup *group = g_memdup2 (&(InkGroup) { g_utf8_make_valid (name, -1), outer }, sizeof (InkGroup));

  g_ptr_array_add (assembly->mesh->groups, group);
  return group;
}

void
ink_assembly_add_part (InkAssembly *assembly, const char *name, const InkGroup *group)
{
  g_ptr_array_add (assembly->mesh->part_groups, (gpointer) group);

  assembly->mesh->n_parts++;
  g_ptr_array_add (assembly->mesh->part_names, g_utf8_make_valid (name, -1));
}

static void
take_corner (InkMesh *mesh, guint32 corner, const InkSurface *surface, gsize vertex, const InkMatrix *normal_turn)
{
  const InkVec3 normal =
      surface->normals ? ink_matrix_apply (normal_turn, ink_vec3_at (surface->normals + 3 * vertex)) : (InkVec3) { 0 };

  mesh->vertices[corner] = mesh->n_vertices + vertex;
  ink_mesh_set_normal (mesh, corner, isnormal (ink_vec3_dot (normal, normal)) ? normal : (InkVec3) { 0 });
  for (int set = 0; set < 2; set++)
    if (surface->uvs[set])
      mesh->uvs[set][corner] =
          (InkVec) { ink_clamp (surface->uvs[set][surface->uv_stride * vertex], -LARGEST_UV, LARGEST_UV),
                     ink_clamp (surface->uvs[set][surface->uv_stride * vertex + 1], -LARGEST_UV, LARGEST_UV) };
  for (int c = 0; surface->colors && c < 3; c++)
    {
      const float value = surface->colors[surface->color_stride * vertex + c];

      mesh->colors[corner][c] =
          ink_to_byte (surface->linear_colors ? ink_srgb_look_up (ink_srgb_table (), value) : value);
    }
}

/* Most models have no second UVs and no colors, so room for them is made late. */
static void
make_room_for (const InkAssembly *assembly, const InkSurface *surface)
{
  InkMesh    *mesh    = assembly->mesh;
  const gsize corners = 3 * assembly->room[1] + 1;

  for (int set = 0; set < 2; set++)
    if (surface->uvs[set] && ! mesh->uvs[set])
      mesh->uvs[set] = ink_alloc_large (corners, sizeof (InkVec));
  if (surface->colors && ! mesh->colors)
    mesh->colors = memset (ink_alloc_large (corners, sizeof *mesh->colors), 255, corners * sizeof *mesh->colors);
}

void
ink_assembly_add_surface (InkAssembly *assembly, const InkSurface *surface)
{
  InkMesh           *mesh     = assembly->mesh;
  const guint        index    = (guint) surface->material < mesh->materials->len ? surface->material : 0;
  const InkMaterial *material = &g_array_index (mesh->materials, InkMaterial, index);
  const InkMatrix    turn     = ink_placing_turn (&surface->placing);
  const InkMatrix cofactor = { { ink_vec3_cross (turn.row[1], turn.row[2]), ink_vec3_cross (turn.row[2], turn.row[0]),
                                 ink_vec3_cross (turn.row[0], turn.row[1]) } };
  const gboolean  mirrored = ink_matrix_determinant (&turn) < 0;
  InkVec3        *points   = assembly->points + mesh->n_vertices;

  g_return_if_fail (mesh->n_parts && (guint64) mesh->n_vertices + surface->n_vertices <= assembly->room[0] &&
                    (guint64) mesh->n_triangles + surface->n_triangles <= assembly->room[1]);
  if (material->opacity < MAX (material->cutoff, material->transmits ? 0 : LEAST_OPACITY))
    return;
  make_room_for (assembly, surface);
  for (gsize i = 0; i < surface->n_vertices; i++)
    points[i] = ink_vec3_step (ink_placing_origin (&surface->placing),
                               ink_matrix_apply (&turn, ink_vec3_at (surface->positions + 3 * i)), 1);
  for (const guint32 *own = surface->indices; own < surface->indices + 3 * (gsize) surface->n_triangles; own += 3)
    {
      const InkVec3 sum = ink_vec3_step (ink_vec3_step (points[own[0]], points[own[1]], 1), points[own[2]], 1);

      if (! isfinite (ink_vec3_dot (sum, sum)))
        continue;
      for (int k = 0; k < 3; k++)
        take_corner (mesh, 3 * mesh->n_triangles + k, surface, own[mirrored ? 2 - k : k], &cofactor);
      mesh->faces[mesh->n_triangles++] = (InkFace) { mesh->n_parts - 1, index, material->one_sided != 0 };
    }
  mesh->n_vertices += surface->n_vertices;
}

void
ink_assembly_fail (InkAssembly *assembly, const char *report)
{
  g_autofree char *cause = g_strstrip (g_utf8_make_valid (report, -1));
  g_autofree char *lost  = assembly->lost ? g_filename_display_name (assembly->lost) : NULL;
  GError         **error = assembly->error ? NULL : &assembly->error;

  if (lost)
    ink_fail (error, INK_ERROR_INPUT, _ ("“%s” keeps its data in “%s”, which is missing. Put that file beside it."),
              assembly->name, lost);
  else if (strstr (cause, "bad_alloc"))
    ink_fail (error, INK_ERROR_LIMIT, _ ("“%s” needs more memory than is available. Decimate it first."),
              assembly->name);
  else
    ink_fail (error, INK_ERROR_INPUT, _ ("“%s” is damaged, cut off or without faces. Export or copy it again.\n%s"),
              assembly->name, cause);
}

/* Maps whose image cannot be had are taken off their materials. */
static void
decode_images (InkAssembly *assembly)
{
  InkMesh *mesh = assembly->mesh;

  g_ptr_array_set_size (mesh->textures, (int) assembly->contents->len);
  INK_PARALLEL_FOR (assembly->job, i, assembly->contents->len)
    mesh->textures->pdata[i] = assembly->contents->pdata[i] ? ink_texture_decode (assembly->contents->pdata[i]) : NULL;
  for (guint i = 0; i < assembly->contents->len; i++)
    if (assembly->contents->pdata[i] && ! mesh->textures->pdata[i])
      {
        g_autofree char *shown = g_filename_display_basename (assembly->names->pdata[i]);

        warn (assembly, g_strdup_printf (_ ("The texture “%s” is damaged, too large or of an unknown kind. Save it as "
                                            "PNG, JPEG or WebP to get its colors."),
                                         shown));
      }
  for (guint i = 0; i < mesh->materials->len; i++)
    for (int kind = 0; kind < INK_N_MAPS; kind++)
      {
        InkMap           *map     = &g_array_index (mesh->materials, InkMaterial, i).maps[kind];
        const InkTexture *texture = map->image ? mesh->textures->pdata[map->image - 1] : NULL;

        if (! texture || (kind == INK_MAP_OPACITY && texture->channels < 4 && ! map->by_gray))
          map->image = 0;
      }
}

static void
normalize (InkMesh *mesh, const InkVec3 *points)
{
  InkBox box = ink_box_empty ();

  for (gsize corner = 0; corner < 3 * (gsize) mesh->n_triangles; corner++)
    ink_box_add (&box, points[mesh->vertices[corner]]);
  mesh->origin = ink_box_middle (&box);
  mesh->size   = MAX (ink_box_side (&box), 1e-30) / 2;
  for (gsize corner = 0; corner < 3 * (gsize) mesh->n_triangles; corner++)
    ink_vec3_put (mesh->positions + 3 * (gsize) mesh->vertices[corner],
                  ink_vec3_scale (ink_vec3_sub (points[mesh->vertices[corner]], mesh->origin), 1 / mesh->size));
}

InkMesh *
ink_assembly_end (InkAssembly *assembly, GError **error)
{
  InkMesh *mesh = assembly->error ? NULL : assembly->mesh;

  if (mesh)
    {
      if (assembly->contents->len)
        decode_images (assembly);
      ink_strays_drop (mesh, assembly->points);
      normalize (mesh, assembly->points);
    }
  else
    {
      g_propagate_error (error, assembly->error);
      ink_mesh_free (assembly->mesh);
    }
  g_ptr_array_unref (assembly->names);
  g_ptr_array_unref (assembly->contents);
  g_free (assembly->points);
  g_free (assembly->lost);
  g_free (assembly->name);
  g_free (assembly->path);
  g_free (assembly);
  return mesh;
}
