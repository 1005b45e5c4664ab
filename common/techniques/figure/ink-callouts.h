/* Numbers or names in the margin with their leaders, a parts list, and a scan's bearings. */
#pragma once

#include "scene/ink-figure.h"
#include "techniques/ink-technique.h"

/* The technique takes InkFigureParams, and this is their table. */
extern const InkTechnique ink_technique_callouts;
extern const InkParam     ink_callout_params[];
