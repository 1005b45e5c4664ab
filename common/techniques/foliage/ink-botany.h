/* What can be told of a plant from its names, its color and the run of its surfaces. */
#pragma once

#include "techniques/foliage/ink-foliage-params.h"

typedef enum
{
  INK_NAMED_NOTHING,
  INK_NAMED_LEAVES,
  INK_NAMED_OTHER, /* Wood, stone, glass and the like. */
} InkNamed;

typedef struct
{
  InkNamed         part;
  InkPrimitiveKind kind; /* Automatic, if no name tells. */
} InkNaming;

typedef struct _InkBotany InkBotany;

InkBotany *ink_botany_new (const InkScene *scene);
void       ink_botany_free (InkBotany *botany);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkBotany, ink_botany_free)

/* Whether any name in the scene tells anything. */
gboolean ink_botany_has_names (const InkBotany *botany);

/* By the names of a pixel's material and of its object. */
InkNaming ink_botany_naming (const InkBotany *botany, int x, int y);

/* The albedo, or else the render's color. */
InkRgb ink_botany_color (const InkScene *scene, InkVec at);

static inline gboolean
ink_botany_is_green (InkRgb color)
{
  return color.g > 1.04f * ink_max (color.r, color.b);
}

/* Whether the surface at a place runs straight on in some direction, as a rail or a frond does and a leaf does not. */
gboolean ink_botany_runs_on (const InkScene *scene, InkVec at, float unit);
