/* A view of a drawing that changes a little at a time, as in a preview. Layers that have stayed are not rendered again.
 */
#pragma once

#include "drawing/ink-raster.h"

typedef struct _InkProof InkProof;

InkProof *ink_proof_new (void);
void      ink_proof_free (InkProof *proof);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (InkProof, ink_proof_free)

/* Gives what ink_raster_all() does. One thread at a time may use a proof. */
guint8 *ink_proof_render (InkProof *proof, const InkDrawing *drawing, InkView view, const InkJob *job);
