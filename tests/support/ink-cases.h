/* Every style, with something for it to draw. */
#pragma once

#include "drawing/ink-raster-cache.h"
#include "support/ink-studio.h"

/* The still life, or for stipple a scan of two balls. */
InkSource *case_source (const InkStyle *style, int width, int height);

/* Settings with which @style draws such a source at that size. @preset may be NULL. */
InkSettings *case_settings (const InkStyle *style, const char *preset, int width, int height);

/* Sets a value that @t takes from the lowest to the highest: of all @legal ones, or else of the slider's. */
void case_set_within (const InkSetting *setting, float t, gboolean legal);

/* The picture as the preview makes it, with all that @cache and @pipeline have kept; NULL if it cannot be drawn. */
GBytes *case_cached (InkRasterCache *cache, InkPipeline *pipeline, const InkSource *source, const InkSettings *settings,
                     const InkJob *job);

/* The same from nothing. */
GBytes *case_afresh (const InkStyle *style, const InkSource *source, const InkSettings *settings, int threads);
