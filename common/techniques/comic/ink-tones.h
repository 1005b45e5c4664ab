/* A comic's flat shapes. Its parameters are InkComicParams. */
#pragma once

#include "techniques/comic/ink-comic-params.h"
#include "techniques/ink-technique.h"

/* Own tones or colors, shadows and blacks, each in a layer; then the outlines, which are white within the blacks. */
extern const InkTechnique ink_technique_comic;
