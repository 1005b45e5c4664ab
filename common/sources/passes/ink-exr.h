/* Reads OpenEXR files, through OpenEXRCore. */
#pragma once

#include "base/ink-reads.h"
#include "sources/passes/ink-found.h"

/* Whether the file starts as an EXR does. */
gboolean ink_exr_has_magic (const char *path);

/* Whether it is one plain picture, which GIMP opens without loss by itself. Reads only the header. */
gboolean ink_exr_is_plain (const char *path, gboolean *plain, GError **error);

/* Notes the Cryptomatte manifests that it keeps in files of their own. Reads only the header. */
void ink_exr_note_manifests (const char *path, InkReads *reads);

/* Every pass of every part at its full resolution, as an array of InkFound. Deep files are refused. A pass that cannot
 * serve one of @roles, as bits, is not decoded, and has one black pixel. */
GPtrArray *ink_exr_read (const char *path, guint roles, const InkJob *job, GError **error);
