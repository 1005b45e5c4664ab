/* The passes of one render, gathered from files, and what is understood of them. */
#pragma once

#include "settings/ink-settings.h"
#include "sources/passes/ink-camera-fit.h"
#include "sources/passes/ink-found.h"

typedef struct
{
  char    *roles, *view_layer, *view;
  InkLens  lens;
  gboolean siblings, derive;
} InkRenderParams;

extern const InkSchema ink_render_schema;

typedef struct
{
  GPtrArray *passes; /* InkFound. Once understood, in the order of the layers from the top. */

  guint settled; /* The roles whose encodings the caller knows already, as bits. They are not looked into. */

  /* Set by ink_render_understand(). */
  int        width, height;
  InkFound  *chosen[INK_N_ROLES]; /* What a filter will take for each role, or NULL. */
  InkCamera  camera;              /* Its focal length is in the pixels of the full frame. */
  GArray    *objects;             /* The table for the chosen ID pass. */
  GPtrArray *warnings;            /* Text. */
} InkRender;

InkRender *ink_render_new (void);
void       ink_render_free (InkRender *render);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkRender, ink_render_free)

/* Takes over @found, which has been recognized. Fails if its frame has other proportions than those before it. */
gboolean ink_render_add (InkRender *render, InkFound *found, GError **error);

/* Drops the passes that came from @path. */
void ink_render_remove (InkRender *render, const char *path);

/* The name of the layer that @found becomes: its own, after its view layer and view if the render has several. */
char *ink_render_name_of (const InkRender *render, const InkFound *found);

/* Applies corrections such as "a.png=depth:z-buffer:black Mist=other". */
gboolean ink_render_correct (InkRender *render, const char *roles, GError **error);

/* Chooses a pass for each role, works out encodings and the camera, and looks for damage. */
gboolean ink_render_understand (InkRender *render, const InkRenderParams *params, const InkJob *job, GError **error);

/* The chosen passes in @roles of a render that has been understood, as a filter would find them in its image. @shot may
 * be NULL. */
InkSource *ink_render_source (const InkRender *render, guint roles, InkShot *shot, const InkJob *job);
