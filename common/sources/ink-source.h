/* Passes as the user has them, before anything is known of what their numbers mean. */
#pragma once

#include "base/ink-plane.h"
#include "scene/ink-camera.h"
#include "scene/ink-depth.h"
#include "scene/ink-exact.h"
#include "scene/ink-lens.h"
#include "scene/ink-notes.h"
#include "scene/ink-object-table.h"
#include "scene/ink-shot.h"

/* In the order of ink_role_choices. */
typedef enum
{
  INK_ROLE_COLOR,
  INK_ROLE_DEPTH,
  INK_ROLE_NORMAL,
  INK_ROLE_UV,
  INK_ROLE_ID,
  INK_ROLE_MASK,
  INK_ROLE_POSITION,
  INK_ROLE_ALBEDO,
  INK_ROLE_MOTION,
  INK_ROLE_OCCLUSION,
  INK_ROLE_MATERIAL, /* IDs of materials, beside those of objects. */
  INK_ROLE_OTHER,
  INK_N_ROLES
} InkRole;

#define INK_ROLE_BIT(role) (1u << (role))
#define INK_ALL_ROLES (~0u)

typedef enum
{
  INK_ID_AUTO,        /* Numbers or flat colors. */
  INK_ID_CRYPTOMATTE, /* A hash in the first channel. */
} InkIdEncoding;

extern const InkChoice ink_role_choices[], ink_depth_encoding_choices[], ink_near_choices[];

/* The encodings that a role has, of which the first is "auto". */
const InkChoice *ink_role_encodings (InkRole role);

/* Whether the role's passes hold colors, and not data. */
static inline gboolean
ink_role_is_picture (InkRole role)
{
  return role == INK_ROLE_COLOR || role == INK_ROLE_ALBEDO;
}

/* Whether they hold numbers that must never be mixed. */
static inline gboolean
ink_role_is_ids (InkRole role)
{
  return role == INK_ROLE_ID || role == INK_ROLE_MATERIAL;
}

/* What is known of a pass. Zeros stand for "find out". */
typedef struct
{
  InkRole  role;
  int      encoding; /* An index into ink_role_encodings(). */
  InkNear  near;
  InkLens  lens;      /* Of a depth pass. */
  InkShot *shot;      /* The same: that which its range is to hold for, or NULL. */
  int      levels;    /* The same: 255 or 65535 if its file held whole numbers. */
  gboolean light;     /* Of a color pass: it is what a renderer measured, and is yet to be exposed. */
  gboolean resampled; /* Its layer has been scaled or rotated, which mixes the pixels along every border. */
} InkTag;

/* Reads "role", "role:encoding" or "depth:encoding:near". */
gboolean ink_tag_parse (const char *text, InkTag *tag, GError **error);

/* What @tag says of a pass that is used as @role. */
InkTag ink_tag_as (InkTag tag, InkRole role);

/* Whether a layer or file of this name comes from a format of linear floats. */
gboolean ink_name_is_float_file (const char *name);

typedef struct
{
  /* Color: finite sRGB and straight alpha. Others: the file's numbers in 1 or 3 channels, NaN where transparent. */
  InkPlane *plane;
  char     *name;
  InkRect   place; /* Where it lies in the picture, in the picture's pixels. */
  InkTag    tag;
} InkPass;

/* The resolution of a picture whose source has none. */
#define INK_DOTS_PER_INCH 300

/* The passes that may come late: the shapes can be decoded without them. */
#define INK_LATE_ROLES (INK_ROLE_BIT (INK_ROLE_ALBEDO) | INK_ROLE_BIT (INK_ROLE_MATERIAL) | INK_ROLE_BIT (INK_ROLE_UV))

typedef struct _InkSource InkSource;

/* Shared by reference, and not changed once shared. */
struct _InkSource
{
  int     width, height;
  float   zoom;                /* The picture's pixels for each of the scene's, or 0 to leave that to the depth pass. */
  float   pixel_aspect;        /* A pixel's width over its height. */
  float   resolution;          /* Pixels in an inch of its print. */
  InkPass passes[INK_N_ROLES]; /* A missing one has no plane. */
  GArray *exact;               /* InkExactPoint, in the scene's pixels: the edges of the mesh that it
                                  shows; or NULL. */
  GArray   *leaves;            /* InkLeaf: the same mesh's; or NULL. */
  GArray   *notes;             /* InkNote: the same. */
  GArray   *objects;           /* The object table for its ID pass, or NULL. */
  GArray   *materials;         /* The same for its material pass. */
  InkShot  *shot;              /* If it is a frame of one, which must outlast it; or NULL. */
  InkPlane *selection;         /* 0..1, the size of the picture, or NULL for all of it. */

  /* Unless it is NULL, adds the late passes. Whoever decodes the source calls it, once, on its own thread. */
  gboolean (*complete) (InkSource *source, gpointer data, GError **error);
  gpointer complete_data;

  /* In place of all that: a mesh or a volume, and the file that it came from. */
  gpointer       model;
  GDestroyNotify free_model;
  char          *path;
};

InkSource *ink_source_new (int width, int height);
InkSource *ink_source_of_model (gpointer model, GDestroyNotify free_model, const char *path);
InkSource *ink_source_ref (const InkSource *source);
void       ink_source_unref (InkSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkSource, ink_source_unref)

/* Adds a pass whose top left corner lies at (@x, @y). Set the color first: a pass of the same shape but another size,
 * at the same corner or center, is taken for the same view at another resolution and is stretched over it. */
void ink_source_set (InkSource *source, InkTag tag, const char *name, const InkPlane *plane, int x, int y);

/* The same source with about @lines pixels on its shorter side and no selection, for thumbnails. */
InkSource *ink_source_reduce (const InkSource *source, int lines, const InkJob *job);

/* The picture's pixels for each of the scene's, whose @shape is the depth pass or failing that the normals. */
static inline float
ink_source_zoom (const InkSource *source, const InkPass *shape)
{
  return source->zoom > 0 ? source->zoom : ink_max ((float) shape->place.width / shape->plane->width, 1);
}

/* Whether its passes name each point of a surface. */
static inline gboolean
ink_source_has_charts (const InkSource *source)
{
  return source->passes[INK_ROLE_UV].plane || source->passes[INK_ROLE_POSITION].plane;
}

/* Whether two sizes have the same proportions, but for rounding. */
gboolean ink_same_shape (int width_a, int height_a, int width_b, int height_b);
