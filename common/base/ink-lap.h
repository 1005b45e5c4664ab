/* Where the time goes. With G_MESSAGES_DEBUG=Inkpass, each lap prints a line "lap NAME SECONDS". */
#pragma once

/* Ends a lap that began with this thread's last call. With NULL, it only begins one. */
void ink_lap (const char *name);
