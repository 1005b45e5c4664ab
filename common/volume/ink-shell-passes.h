/* A shell as the passes of a render, for the other styles to draw. */
#pragma once

#include "scene/ink-source.h"
#include "volume/ink-shell.h"

/* @upright stands the field up. The light's angles are in degrees. */
InkSource *ink_shell_passes (const InkShell *shell, const InkEye *eye, const InkMatrix *upright, double light_angle,
                             double light_height, const InkJob *job);
