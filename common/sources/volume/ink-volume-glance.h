/* A scan's surface as plaster, shaded from its depth alone, for as long as its view is on the move. */
#pragma once

#include "sources/volume/ink-volume-view.h"

/* @view is as for ink_volume_view_complete(). See InkViewer.glance. */
InkScene *ink_volume_glance (InkVolumeView *view, InkCloud cloud, const InkJob *job);
