/* A scan as its file stores it. */
#pragma once

#include "base/ink-job.h"
#include "base/ink-linear.h"
#include "settings/ink-param.h"

#define INK_MAX_VOLUME_SIDE 16384
#define INK_MAX_VOXELS 2200000000.0

/* In the order of ink_voxel_choices. */
typedef enum
{
  INK_VOXEL_AUTO,
  INK_VOXEL_UINT8,
  INK_VOXEL_INT8,
  INK_VOXEL_UINT16,
  INK_VOXEL_INT16,
  INK_VOXEL_UINT32,
  INK_VOXEL_INT32,
  INK_VOXEL_FLOAT32,
  INK_VOXEL_FLOAT64,
  INK_VOXEL_UINT64,
  INK_VOXEL_INT64,
  INK_N_VOXEL_TYPES
} InkVoxelType;

extern const InkChoice ink_voxel_choices[];

/* In bytes. */
int ink_voxel_size (InkVoxelType type);

/* One voxel, in this machine's byte order. */
double ink_voxel_value (InkVoxelType type, const guint8 *bytes);

typedef struct
{
  int          size[3], frames; /* x runs fastest, and the time points slowest. */
  InkVoxelType type;
  GBytes      *bytes; /* In this machine's byte order. */
  double       slope, intercept;
  double       spacing[3];

  /* Where each index runs, as a unit vector: x is the patient's left, y the back and z the head. */
  InkVec3  axes[3];
  gboolean oriented;   /* Else the file does not say, and they are the plain axes. */
  gboolean anatomical; /* They are a patient's, and not merely those of some space. */
  InkVec3 *places;     /* Of each slice's first voxel, or NULL if the slices follow the third axis evenly. */
  InkVec3  origin;     /* Of the first voxel, in the space of the axes. */
  gboolean placed;     /* The file has told that, or its axes. */
  double   unit;       /* The millimeters in a unit of its lengths, or 0 if the file does not say. */
} InkVolume;

/* From one voxel to the next along an index. */
static inline InkVec3
ink_volume_step (const InkVolume *volume, int axis)
{
  return axis == 2 && volume->places && volume->size[2] > 1
             ? ink_vec3_scale (ink_vec3_sub (volume->places[volume->size[2] - 1], volume->places[0]),
                               1.0 / (volume->size[2] - 1))
             : ink_vec3_scale (volume->axes[axis], volume->spacing[axis]);
}

/* The millimeters in a unit called @word, such as "mm" or "micron"; or 0. Accepts NULL. */
double ink_volume_unit_called (const char *word);

/* Without its bytes, or NULL with an error that names @name if the size is absurd or past the limits. */
InkVolume *ink_volume_new (const char *name, const gint64 size[3], gint64 frames, InkVoxelType type, GError **error);
void       ink_volume_free (InkVolume *volume);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkVolume, ink_volume_free)

/* Of one time point. */
static inline gsize
ink_volume_voxels (const InkVolume *volume)
{
  return (gsize) volume->size[0] * volume->size[1] * volume->size[2];
}

static inline gsize
ink_volume_length (const InkVolume *volume)
{
  return ink_volume_voxels (volume) * volume->frames * ink_voxel_size (volume->type);
}

/* Takes the voxels from @offset in @bytes, or if that is negative, from their end. Fails if there are too few. */
gboolean ink_volume_take (InkVolume *volume, const char *name, GBytes *bytes, gint64 offset, gboolean big_endian,
                          GError **error);

/* A spacing that is no length leaves the axis as it is. */
void ink_volume_set_spacing (InkVolume *volume, int axis, double spacing);

/* Axes that span no space are ignored. Returns whether they were taken. */
gboolean ink_volume_orient (InkVolume *volume, const InkVec3 axes[3]);

/* @count voxels from the one at @first, with @low as 0 and @high as 1, and held to that range. NaN is 0. */
void ink_volume_shares (const InkVolume *volume, gsize first, int count, double low, double high, float *shares);

typedef struct
{
  double least, most, mean;
} InkStatistics;

/* Of all time points, after slope and intercept, without NaN and infinity. */
InkStatistics ink_volume_measure (const InkVolume *volume, const InkJob *job);
