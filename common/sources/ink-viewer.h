/* Turns a model and a view of it into a scene. Its parameters begin with InkOrbitParams. */
#pragma once

#include "scene/ink-orbit.h"
#include "scene/ink-scene.h"
#include "sources/ink-source.h"

typedef struct
{
  /* Works out what holds for every view. May be NULL. */
  gpointer (*prepare) (const InkSource *source, gconstpointer params, const InkJob *job, GError **error);
  GDestroyNotify free_prepared;

  /* The scene may point into @prepared, until the next look. */
  InkScene *(*look) (gpointer prepared, const InkSource *source, gconstpointer params, const InkJob *job,
                     GError **error);

  /* A rough look, in a fraction of the time: a scene with only its size, its zoom, a color and exact edges. NULL if
   * there is a fault, or if it would show nothing new. It ends the last look too. */
  InkScene *(*glance) (gpointer prepared, const InkSource *source, gconstpointer params, const InkJob *job);
} InkViewer;
