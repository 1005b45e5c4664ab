#include "dialog/ink-history.h"

#include "dialog/ink-widgets.h"

/* Changes that follow each other this closely, with no click or key between, are one step: turns of the wheel. */
#define SAME_STEP_MICROSECONDS 800000

typedef struct
{
  GObject    *object;
  GParamSpec *property;
} Watched;

struct _InkHistory
{
  GtkWindow     *window;
  GtkGesture    *clicks;
  GtkAccelGroup *keys;
  GArray        *watched;
  GPtrArray     *states; /* Each a GArray with a GValue for all that is watched. */
  guint          current, pending;
  gint64         last_change; /* 0 once the user has begun something new. */
};

static GArray *
take_state (const InkHistory *history)
{
  GArray *state = g_array_new (FALSE, TRUE, sizeof (GValue));

  g_array_set_clear_func (state, (GDestroyNotify) g_value_unset);
  g_array_set_size (state, history->watched->len);
  for (guint i = 0; i < state->len; i++)
    {
      const Watched *watched = &g_array_index (history->watched, Watched, i);

      g_object_get_property (watched->object, watched->property->name, &g_array_index (state, GValue, i));
    }
  return state;
}

/* Colors, files and lists are made anew whenever they are set, so it is their content that counts. */
static gboolean
same_value (GParamSpec *property, const GValue *a, const GValue *b)
{
  gpointer first = g_value_fits_pointer (a) ? g_value_peek_pointer (a) : NULL;
  gpointer other = g_value_fits_pointer (b) ? g_value_peek_pointer (b) : NULL;

  if (first && other && G_VALUE_HOLDS (a, GEGL_TYPE_COLOR))
    return ink_same_color (first, other);
  if (first && other && G_VALUE_HOLDS (a, G_TYPE_FILE))
    return g_file_equal (first, other);
  if (first && other && G_VALUE_HOLDS (a, G_TYPE_STRV))
    return g_strv_equal (first, other);
  return g_param_values_cmp (property, a, b) == 0;
}

static gboolean
differs_at (const InkHistory *history, const GArray *a, const GArray *b, guint index)
{
  return ! same_value (g_array_index (history->watched, Watched, index).property, &g_array_index (a, GValue, index),
                       &g_array_index (b, GValue, index));
}

static void
replace_current (InkHistory *history)
{
  g_array_unref (history->states->pdata[history->current]);
  history->states->pdata[history->current] = take_state (history);
}

static gboolean
is_dragging (const InkHistory *history)
{
  GtkWidget      *window = GTK_WIDGET (history->window);
  GdkModifierType held   = 0;

  if (gtk_widget_get_realized (window))
    gdk_window_get_device_position (
        gtk_widget_get_window (window),
        gdk_seat_get_pointer (gdk_display_get_default_seat (gtk_widget_get_display (window))), NULL, NULL, &held);
  return (held & GDK_BUTTON1_MASK) != 0;
}

static void
note_changes (InkHistory *history)
{
  g_autoptr (GArray) state   = take_state (history);
  const gint64       now     = g_get_monotonic_time ();
  gboolean           changed = FALSE;

  g_clear_handle_id (&history->pending, g_source_remove);
  for (guint i = 0; i < state->len; i++)
    changed |= differs_at (history, state, history->states->pdata[history->current], i);
  if (! changed)
    return;
  history->current +=
      ! history->last_change || (now - history->last_change > SAME_STEP_MICROSECONDS && ! is_dragging (history));
  history->last_change = now;
  g_ptr_array_set_size (history->states, history->current);
  g_ptr_array_add (history->states, g_steal_pointer (&state));
}

static void
on_idle (gpointer data)
{
  InkHistory *history = data;

  history->pending = 0;
  note_changes (history);
}

/* A preset changes many values at once. */
static void
on_change (InkHistory *history)
{
  if (! history->pending)
    history->pending = g_idle_add_once (on_idle, history);
}

static gboolean
begin_step (InkHistory *history)
{
  note_changes (history);
  history->last_change = 0;
  return GDK_EVENT_PROPAGATE;
}

static void
go (InkHistory *history, int steps)
{
  GtkWidget *focus = gtk_window_get_focus (history->window);

  /* A number that is still being typed is the latest change. */
  if (focus && GTK_IS_SPIN_BUTTON (focus))
    gtk_spin_button_update (GTK_SPIN_BUTTON (focus));
  begin_step (history);
  if (history->current + steps >= history->states->len)
    {
      gtk_widget_error_bell (GTK_WIDGET (history->window));
      return;
    }

  const GArray *from = history->states->pdata[history->current], *to = history->states->pdata[history->current + steps];

  for (guint i = 0; i < to->len; i++)
    if (differs_at (history, from, to, i))
      g_object_set_property (g_array_index (history->watched, Watched, i).object,
                             g_array_index (history->watched, Watched, i).property->name,
                             &g_array_index (to, GValue, i));
  history->current += steps;
  /* A control may have rounded what it was given, which is no new step. */
  replace_current (history);
}

static gboolean
undo (InkHistory *history)
{
  go (history, -1);
  return GDK_EVENT_STOP;
}

static gboolean
redo (InkHistory *history)
{
  go (history, 1);
  return GDK_EVENT_STOP;
}

static void
add_key (InkHistory *history, const char *name, gboolean (*action) (InkHistory *))
{
  guint           key;
  GdkModifierType modifiers;

  gtk_accelerator_parse (name, &key, &modifiers);
  gtk_accel_group_connect (history->keys, key, modifiers, 0, g_cclosure_new_swap (G_CALLBACK (action), history, NULL));
}

InkHistory *
ink_history_new (GtkWindow *window)
{
  InkHistory *history = g_new (InkHistory, 1);

  *history = (InkHistory) { window, gtk_gesture_multi_press_new (GTK_WIDGET (window)), gtk_accel_group_new (),
                            g_array_new (FALSE, FALSE, sizeof (Watched)),
                            g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  g_ptr_array_add (history->states, take_state (history));
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (history->clicks), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (history->clicks, "pressed", G_CALLBACK (begin_step), history);
  g_signal_connect_swapped (window, "key-press-event", G_CALLBACK (begin_step), history);
  add_key (history, "<Primary>z", undo);
  add_key (history, "<Primary><Shift>z", redo);
  add_key (history, "<Primary>y", redo);
  gtk_window_add_accel_group (window, history->keys);
  return history;
}

void
ink_history_free (InkHistory *history)
{
  for (guint i = 0; i < history->watched->len; i++)
    g_signal_handlers_disconnect_by_data (g_array_index (history->watched, Watched, i).object, history);
  g_signal_handlers_disconnect_by_data (history->window, history);
  g_clear_handle_id (&history->pending, g_source_remove);
  gtk_window_remove_accel_group (history->window, history->keys);
  g_object_unref (history->keys);
  g_object_unref (history->clicks);
  g_ptr_array_unref (history->states);
  g_array_unref (history->watched);
  g_free (history);
}

void
ink_history_watch (InkHistory *history, gpointer object, const char *property)
{
  guint                   count;
  g_autofree GParamSpec **all    = g_object_class_list_properties (G_OBJECT_GET_CLASS (object), &count);
  g_autofree char        *signal = g_strconcat ("notify", property ? "::" : NULL, property, NULL);

  for (guint i = 0; i < count; i++)
    if (property ? g_str_equal (all[i]->name, property)
                 : (all[i]->flags & (G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY)) == G_PARAM_READWRITE)
      g_array_append_val (history->watched, ((Watched) { object, all[i] }));
  g_signal_connect_swapped (object, signal, G_CALLBACK (on_change), history);
  replace_current (history);
}
