/* The structures of a label map, each as a small field of its own within the grid of a scan. */
#pragma once

#include "scene/ink-object-table.h"
#include "sources/volume/ink-shell.h"

#define INK_MOST_STRUCTURES 2000

typedef struct
{
  guint number, index; /* The second is what stands for it in the voxels. */

  gboolean has_ink; /* From a color table. */
  InkRgb   ink;

  InkVec3 corner;          /* Where the first voxel of its field lies in the scan's. */
  int     low[3], high[3]; /* Its box there. */

  /* These are NULL until it has been drawn. */
  InkField *field;
  InkShell *shell;
  InkScan   scan; /* What stands for a scan of it alone. */
} InkStructure;

typedef struct
{
  const InkField *grid;
  GArray         *structures; /* InkStructure, by their numbers. */
  GArray         *table;      /* For an object list. Each one's ID is its number. */
  guint16        *voxels;     /* On the grid: the index of a structure, or 0. */
  float           sigmas[3];  /* That take the steps off the map's voxels. */
} InkAtlas;

/* @labels lies in the space of @grid, whose file is called @scan_name. @colors is from ink_color_table_read(), or NULL.
 * Fails if it holds anything but labels, or if none lies in the grid. */
InkAtlas *ink_atlas_new (const InkVolume *labels, int frame, const InkField *grid, GHashTable *colors, const char *name,
                         const char *scan_name, const InkJob *job, GError **error);
void      ink_atlas_free (InkAtlas *atlas);

/* Its table, in which "Thalamus" also stands for "Thalamus_L" and for "Right-Thalamus". */
GArray *ink_atlas_names (const InkAtlas *atlas);

/* Gives a structure its surface within @cuts, which are in the grid's coordinates, unless it has that already. */
gboolean ink_atlas_shape (const InkAtlas *atlas, InkStructure *structure, const InkCuts *cuts, float smoothing,
                          const InkJob *job, GError **error);

/* Its own, or else one for the structure that has this @rank among those that are drawn. */
InkRgb ink_structure_ink (const InkStructure *structure, guint rank);
