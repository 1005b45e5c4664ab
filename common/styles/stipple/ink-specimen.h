/* A scan, made ready for any view. It keeps its surfaces for as long as the settings that shape them stay. */
#pragma once

#include "styles/stipple/ink-sight.h"
#include "styles/stipple/ink-stipple.h"

typedef struct _InkSpecimen InkSpecimen;

InkSpecimen *ink_specimen_new (const InkFrame *frame, GError **error);
void         ink_specimen_free (InkSpecimen *specimen);

/* The sight lasts until the next call. */
InkSight *ink_specimen_look (InkSpecimen *specimen, const InkFrame *frame, GError **error);
