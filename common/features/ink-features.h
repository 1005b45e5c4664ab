/* What is worth drawing in a scene. Each feature is worked out on first use and kept, so that techniques share it. One
 * thread at a time may ask. What a canceled job has left unfinished is worked out again for the next. */
#pragma once

#include "features/ink-palette.h"
#include "features/ink-relief.h"
#include "features/lines/ink-line-graph.h"

typedef struct _InkFeatures InkFeatures;

/* @scene must outlast them. @unit is the user's unit of length, in its pixels. Fails if an object list is wrong. */
InkFeatures *ink_features_new (const InkScene *scene, const InkLineParams *lines, float unit, GError **error);

/* Those of a scene that is what is left of that of @whole, which must outlast them. They share its camera and choices.
 */
InkFeatures *ink_features_of_part (InkFeatures *whole, const InkScene *part);
void         ink_features_free (InkFeatures *features);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkFeatures, ink_features_free)

/* Has @features take what no setting changes from @base, which is of the same scene and must outlast them. */
void ink_features_build_on (InkFeatures *features, InkFeatures *base);

/* Features of one render's scene are the same if these texts are. */
char *ink_features_key (const InkLineParams *lines, float unit);

const InkScene *ink_features_scene (const InkFeatures *features);

/* The object under each pixel: the scene's IDs, or without those the regions that are found. */
const InkPlane *ink_features_objects (InkFeatures *features, const InkJob *job);

/* Fitted where there is a normal pass. */
const InkCamera *ink_features_camera (InkFeatures *features, const InkJob *job);

/* For ink_focus_at(). NULL for a scan. */
const InkPlane *ink_features_focus (InkFeatures *features, const InkJob *job);

const InkLineGraph *ink_features_lines (InkFeatures *features, const InkJob *job);
const InkRelief    *ink_features_relief (InkFeatures *features, const InkJob *job);

/* An InkZone for each pixel. */
const guint8 *ink_features_zones (InkFeatures *features, const InkJob *job);

/* NULL without a color pass. */
const InkPalette *ink_features_palette (InkFeatures *features, const InkJob *job);

/* On the relief's grid: how much of the sky each cell sees, by the render's pass or else by its depth; or NULL. */
const InkPlane *ink_features_openness (InkFeatures *features, const InkJob *job);
