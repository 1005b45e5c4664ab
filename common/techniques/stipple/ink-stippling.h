/* Volume stippling, after Lu, Morris, Ebert, Rheingans and Hansen (2002). */
#pragma once

#include "techniques/stipple/ink-factors.h"

/* Takes InkStipplingParams, and needs the scene of a scan. */
extern const InkTechnique ink_technique_stippling;
