/* For tests of volume files: a known function of x, y and z, to write and to find again. */
#pragma once

#include "sources/volume/ink-volume-file.h"
#include "support/ink-studio.h"

enum
{
  X     = 7,
  Y     = 5,
  Z     = 4,
  COUNT = X * Y * Z
};

#define NONE ((InkLayout) { { 0 } })
#define RAMP(big) with_ramp (g_string_new (NULL), 0, Z, big)

int ramp (int x, int y, int z);

void append_number (GString *to, guint64 bits, int size, gboolean big);

GString *with_ramp (GString *to, int first, int count, gboolean big);

/* Takes over @content. The path lasts. */
const char *put (const char *name, GString *content);

const char *put_text (const char *name, const char *text);

const char *folder_of (const char *path);

GString *packed (GString *plain, GZlibCompressorFormat format);

InkVolume *read_as (const char *path, InkLayout layout, guint *n_warnings, GError **error);

/* After slope and intercept, for values within 2,000 of 0. */
double voxel_at (const InkVolume *volume, int x, int y, int z);

void assert_ramp (const char *path, InkLayout layout, double slice_spacing);

/* The same for a ramp that repeats down so many @rows. */
void assert_tall_ramp (const char *path, InkLayout layout, double slice_spacing, int rows);

void assert_refused (const char *path, InkLayout layout, const char *word, const char *other);

/* Overwrites a little-endian number. */
GString *with_number (GString *file, gsize at, guint64 bits, int size);
