/* Surface nets (Gibson 1998): each cell of eight voxels that the surface passes has one vertex. */
#include "sources/volume/ink-shell.h"

#include "base/ink-limits.h"
#include "base/ink-memory.h"
#include "base/ink-sets.h"
#include "base/ink-survey.h"
#include "sources/volume/ink-crowding.h"

#define MOST_QUADS 16000000

typedef struct
{
  const InkSolid *solid;
  InkShell       *shell;
  guint64        *cells;  /* Laid out as the solid's bits: those that have a vertex. */
  guint32        *firsts; /* For each of their words, the first vertex within its slice. */
  guint (*starts)[2];     /* For each slice, its first vertex and quad. */
} Work;

static guint64
next_to (const guint64 *word)
{
  return word[0] >> 1 | word[1] << 63;
}

static gsize
word_at (const Work *work, int x, int y, int z)
{
  return ink_solid_row (work->solid, y, z) - work->solid->bits + x / 64;
}

INK_HOT static void
count_slice (const Work *work, int z)
{
  guint vertices = 0, quads = 0;

  for (int y = 0; y + 1 < work->solid->field->size[1]; y++)
    for (int word = 0; word < work->solid->words; word++)
      {
        const gsize index = word_at (work, 64 * word, y, z);
        guint64     any = 0, all = G_MAXUINT64;

        for (int k = 0; k < 4; k++)
          {
            const guint64 *bits = ink_solid_row (work->solid, y + k % 2, z + k / 2) + word;

            any |= *bits | next_to (bits);
            all &= *bits & next_to (bits);
            quads += k < 3 ? __builtin_popcountll (work->solid->bits[index] ^ (k ? *bits : next_to (bits))) : 0;
          }
        work->cells[index]  = any & ~all;
        work->firsts[index] = vertices;
        vertices += __builtin_popcountll (any & ~all);
      }
  work->starts[z + 1][0] = vertices;
  work->starts[z + 1][1] = quads;
}

static inline guint32
vertex_of (const Work *work, const int cell[3])
{
  const gsize index = word_at (work, cell[0], cell[1], cell[2]);

  return work->starts[cell[2]][0] + work->firsts[index] +
         __builtin_popcountll (work->cells[index] & ((G_GUINT64_CONSTANT (1) << cell[0] % 64) - 1));
}

typedef struct
{
  InkVec3 corner;
  float   values[8];
  guint   inside; /* A bit for each corner. */
  guint   planes; /* A bit for each that passes near. */
} Cell;

static InkVec3
corner_of (const Cell *cell, int k)
{
  return (InkVec3) { cell->corner.x + (k & 1), cell->corner.y + (k >> 1 & 1), cell->corner.z + (k >> 2) };
}

/* Where the solid ends between a corner inside and one outside. Returns 1 + the plane that ends it, or 0. */
static inline int
crossing (const InkSolid *solid, const Cell *cell, int in, int out, InkVec3 *at)
{
  const InkVec3 from = corner_of (cell, in), to = corner_of (cell, out);
  double        share =
      cell->values[out] < solid->level ? (cell->values[in] - solid->level) / (cell->values[in] - cell->values[out]) : 1;
  int cut = 0;

  for (guint rest = cell->planes; rest; rest &= rest - 1)
    {
      const InkSection *plane = &solid->cuts.planes[__builtin_ctz (rest)];
      const double      near = ink_section_beyond (plane, from), far = ink_section_beyond (plane, to);

      if (far > 0 && far > near && near / (near - far) < share)
        {
          share = near / (near - far);
          cut   = 1 + __builtin_ctz (rest);
        }
    }
  *at = ink_vec3_step (from, ink_vec3_sub (to, from), share);
  return cut;
}

/* The mean of the crossings; beside a cut, it is moved onto that, so that rims are sharp. Sets the cuts of the three
 * edges from the first corner. */
static inline void
place_vertex (const Work *work, const Cell *cell, guint32 vertex, guint8 cuts[3])
{
  InkVec3 sums[2]   = { { 0 } }, at;
  guint   counts[2] = { 0 }, planes = 0;

  for (int axis = 0; axis < 3; axis++)
    for (guint rest = (cell->inside ^ cell->inside >> (1 << axis)) & "\x55\x33\x0f"[axis]; rest; rest &= rest - 1)
      {
        const int low = __builtin_ctz (rest), in = cell->inside >> low & 1 ? low : low | 1 << axis;
        const int cut = crossing (work->solid, cell, in, in ^ 1 << axis, &at);

        sums[cut > 0] = ink_vec3_step (sums[cut > 0], at, 1);
        counts[cut > 0]++;
        planes |= 1u << cut >> 1;
        if (low == 0)
          cuts[axis] = cut;
      }
  at                        = ink_vec3_scale (sums[! counts[0]], 1.0 / MAX (counts[! counts[0]], 1));
  work->shell->rims[vertex] = planes && (counts[0] || planes & (planes - 1));
  for (; planes; planes &= planes - 1)
    {
      const InkSection *plane = &work->solid->cuts.planes[__builtin_ctz (planes)];

      at = ink_vec3_step (at, plane->normal, -ink_section_beyond (plane, at));
    }
  work->shell->vertices[vertex] = (InkShellVertex) { { at.x, at.y, at.z } };
}

static guint
planes_near (const InkSolid *solid, guint among, InkVec3 from, int length)
{
  guint near = 0;

  for (; among; among &= among - 1)
    {
      const InkSection *plane = &solid->cuts.planes[__builtin_ctz (among)];

      near |= ink_section_beyond (plane, from) + MAX (plane->normal.x * length, 0) > -1.8 &&
                      ink_vec3_dot (plane->normal, plane->normal) > 0
                  ? among & -among
                  : 0;
    }
  return near;
}

static inline Cell
cell_at (const InkSolid *solid, const int at[3], guint planes)
{
  Cell cell = { { at[0], at[1], at[2] }, .planes = planes_near (solid, planes, (InkVec3) { at[0], at[1], at[2] }, 0) };

  for (int k = 0; k < 8; k++)
    {
      cell.values[k] = ink_field_row (solid->field, at[1] + (k >> 1 & 1), at[2] + (k >> 2))[at[0] + (k & 1)];
      cell.inside |= ink_solid_holds (solid, at[0] + (k & 1), at[1] + (k >> 1 & 1), at[2] + (k >> 2)) << k;
    }
  return cell;
}

INK_HOT static void
build_slice (const Work *work, int z)
{
  guint32  vertex = work->starts[z][0];
  InkQuad *quad   = work->shell->quads + work->starts[z][1];

  for (int y = 0; y + 1 < work->solid->field->size[1]; y++)
    for (int word = 0; word < work->solid->words; word++)
      for (guint64 rest   = work->cells[word_at (work, 64 * word, y, z)],
                   planes = rest ? planes_near (work->solid, (1u << INK_PLANES) - 1, (InkVec3) { 64 * word, y, z }, 63)
                                 : 0;
           rest; rest &= rest - 1, vertex++)
        {
          const int  at[]    = { 64 * word + __builtin_ctzll (rest), y, z };
          const Cell cell    = cell_at (work->solid, at, planes);
          guint8     cuts[3] = { 0 };

          place_vertex (work, &cell, vertex, cuts);
          for (int axis = 0; axis < 3; axis++)
            if ((cell.inside ^ cell.inside >> (1 << axis)) & 1)
              {
                *quad = (InkQuad) { .axis = axis, .reversed = ! (cell.inside & 1), .cut = cuts[axis] };
                for (int k = 0; k < 4; k++)
                  {
                    int other[] = { at[0], at[1], at[2] };

                    other[(axis + 1) % 3] -= k == 0 || k == 3;
                    other[(axis + 2) % 3] -= k < 2;
                    quad->corners[k] = k == 2 ? vertex : vertex_of (work, other);
                  }
                quad++;
              }
        }
}

/* Their vertices stay, unused. A surface has about 1.5 quads for each unit of area. */
static void
drop_specks (InkShell *shell, float speck)
{
  g_autofree guint32 *parents = ink_alloc_large (shell->n_vertices + 1, sizeof (guint32));
  g_autofree guint32 *sizes   = ink_alloc_large (shell->n_vertices + 1, sizeof (guint32));
  g_autofree guint32 *cut_off = g_new0 (guint32, shell->n_vertices + 1);
  guint               kept = 0, largest = 0;

  ink_sets_start (parents, shell->n_vertices);
  for (const InkQuad *quad = shell->quads; quad < shell->quads + shell->n_quads; quad++)
    for (int k = 1; k < 4; k++)
      ink_sets_join (parents, quad->corners[0], quad->corners[k]);
  for (guint i = 0; i < shell->n_vertices; i++)
    {
      parents[i] = parents[parents[i]];
      sizes[parents[i]]++;
      largest = MAX (largest, sizes[parents[i]]);
    }

  const float least = 1.5f * INK_PI * speck * speck;

  for (guint i = 0; i < shell->n_quads; i++)
    if (shell->quads[i].cut && shell->quads[i].cut <= INK_SCAN_SIDES)
      cut_off[parents[shell->quads[i].corners[0]]]++;
  for (guint i = 0; i < shell->n_vertices; i++)
    if (sizes[i] && sizes[i] < largest / 5 && cut_off[i] > 0.01f * sizes[i])
      sizes[i] = 0;
  for (guint i = 0; i < shell->n_quads; i++)
    if (sizes[parents[shell->quads[i].corners[0]]] >= ink_min (least, largest))
      shell->quads[kept++] = shell->quads[i];
  shell->n_quads = kept;
}

static void
measure (InkShell *shell)
{
  g_autoptr (GArray) gradients = ink_survey_new ();
  g_autoptr (GArray) edges     = ink_survey_new ();

  for (guint i = 0; i < shell->n_quads; i += shell->n_quads / 2000 + 1)
    if (! shell->quads[i].cut)
      {
        const InkVec3 at       = ink_vec3_at (shell->vertices[shell->quads[i].corners[0]].at),
                      gradient = ink_field_gradient (shell->probe.field, at);

        ink_survey_add (gradients, ink_vec3_length (gradient));
        ink_survey_add (
            edges,
            -ink_probe_edge (&shell->probe, ink_shell_within (shell, at, ink_vec3_scale (ink_vec3_unit (gradient), -1),
                                                              ink_vec3_length (gradient))));
      }
  shell->gradient = ink_max (ink_survey_quantile (gradients, 0.75f, 1), 1e-6f);
  shell->edge     = ink_max (ink_survey_quantile (edges, 0.75f, 1), 1e-6f);
}

InkShell *
ink_shell_new (InkProbe probe, const InkCuts *cuts, float speck, const InkJob *job, GError **error)
{
  const int            slices = probe.field->size[2];
  g_autoptr (InkSolid) solid  = ink_solid_new (probe.field, ink_probe_level (&probe), cuts, job);
  const gsize          words  = (gsize) solid->words * probe.field->size[1] * slices;
  g_autoptr (InkShell) shell  = g_new0 (InkShell, 1);
  g_autofree guint64  *cells  = ink_alloc_large (words, sizeof (guint64));
  g_autofree guint32  *firsts = ink_alloc_large (words, sizeof (guint32));
  g_autofree gpointer  starts = g_new0 (guint, 2 * slices);
  const Work           work   = { solid, shell, cells, firsts, starts };

  INK_PARALLEL_FOR (job, z, slices - 1)
    count_slice (&work, z);
  for (int z = 1; z < slices; z++)
    for (int k = 0; k < 2; k++)
      work.starts[z][k] += work.starts[z - 1][k];
  *shell = (InkShell) { probe, *cuts, work.starts[slices - 1][0], work.starts[slices - 1][1] };
  if (shell->n_quads > MOST_QUADS)
    {
      ink_fail (error, INK_ERROR_LIMIT,
                _ ("The window lies in the scan’s noise, so its surface is too tangled to draw. Move the window, or "
                   "raise the smoothing."));
      return NULL;
    }
  if (! ink_limits_check_memory (_ ("The scan’s surface"), 100 * (guint64) shell->n_quads, error))
    return NULL;
  shell->vertices = ink_alloc_large (shell->n_vertices + 1, sizeof (InkShellVertex));
  shell->voxels   = ink_alloc_large (shell->n_vertices + 1, sizeof (InkVoxel));
  shell->rims     = g_new0 (guint8, shell->n_vertices + 1);
  shell->quads    = ink_alloc_large (shell->n_quads + 1, sizeof (InkQuad));
  INK_PARALLEL_FOR (job, z, slices - 1)
    build_slice (&work, z);
  shell->crowding = ink_crowding_new (solid, job);
  if (speck > 0)
    drop_specks (shell, speck);
  measure (shell);
  return g_steal_pointer (&shell);
}

static InkVoxel
voxel_at (const InkShell *shell, InkVec3 at, gboolean on_surface)
{
  const InkField *field    = shell->probe.field;
  const InkVec3   gradient = ink_field_gradient (field, at);
  const double    length   = ink_vec3_length (gradient);
  const InkVec3   outward  = ink_vec3_scale (gradient, -1 / (length + 1e-30));

  return (InkVoxel) { { outward.x, outward.y, outward.z },
                      ink_probe_windowed (
                          &shell->probe,
                          ink_field_value (field, on_surface ? ink_shell_within (shell, at, outward, length) : at)),
                      ink_saturate (length / shell->gradient),
                      on_surface ? ink_max (ink_crowding_openness (shell->crowding, at, outward), 1e-6f) : 1 };
}

InkVoxel
ink_shell_voxel_at (const InkShell *shell, InkVec3 at)
{
  return voxel_at (shell, at, FALSE);
}

InkVoxel
ink_shell_voxel_of (const InkShell *shell, guint32 vertex)
{
  if (shell->voxels[vertex].open == 0)
    shell->voxels[vertex] = voxel_at (shell, ink_vec3_at (shell->vertices[vertex].at), TRUE);
  return shell->voxels[vertex];
}

void
ink_shell_free (InkShell *shell)
{
  g_clear_pointer (&shell->crowding, ink_field_free);
  g_free (shell->vertices);
  g_free (shell->rims);
  g_free (shell->voxels);
  g_free (shell->quads);
  g_free (shell);
}
