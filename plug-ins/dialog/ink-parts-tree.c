#include "dialog/ink-parts-tree.h"

#include "base/ink-file.h"
#include "sources/mesh/ink-part-list.h"

#define HEIGHT 240
#define LISTS 3

static const struct
{
  const char *setting, *title;
} lists[LISTS] = { { "hide", N_ ("Hide") }, { "ghost", N_ ("Ghost") }, { "uncut", N_ ("Uncut") } };

typedef struct
{
  char      *name;
  GArray    *parts;    /* All that it stands for. */
  GPtrArray *children; /* Node */
} Node;

typedef struct
{
  const InkMesh *mesh;
  GObject       *config;
  InkCanvas     *canvas;
  GArray        *table;
  Node          *root;
  guint8        *chosen[LISTS]; /* For each part. */
  InkObjectMap  *map;
  const Node    *pointed;
  GtkTreeStore  *store;
  GtkWidget     *view, *search;
} Tree;

static void
free_node (gpointer data)
{
  Node *node = data;

  g_free (node->name);
  g_array_unref (node->parts);
  g_ptr_array_unref (node->children);
  g_free (node);
}

/* Takes over @name. @parent may be NULL. */
static Node *
add_node (Node *parent, char *name)
{
  Node *node = g_memdup2 (
      &(Node) { name, g_array_new (FALSE, FALSE, sizeof (guint)), g_ptr_array_new_with_free_func (free_node) },
      sizeof (Node));

  if (parent)
    g_ptr_array_add (parent->children, node);
  return node;
}

/* Adds @part to the nodes of @group and of all around it, and returns the first. */
static Node *
enter_group (const Tree *tree, GHashTable *nodes, const InkGroup *group, guint part)
{
  Node *outer = group ? enter_group (tree, nodes, group->outer, part) : NULL;
  Node *node  = group ? g_hash_table_lookup (nodes, group) : tree->root;

  if (! node)
    g_hash_table_insert (nodes, (gpointer) group, node = add_node (outer, g_strdup (group->name)));
  g_array_append_val (node->parts, part);
  return node;
}

static char *
name_part (const InkMesh *mesh, guint part)
{
  return *ink_mesh_part_name (mesh, part) ? g_strdup (ink_mesh_part_name (mesh, part))
                                          : g_strdup_printf (_ ("Part %u"), part + 1);
}

static void
grow (Tree *tree, const InkPartShape *shapes)
{
  const InkMesh         *mesh   = tree->mesh;
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL),
                         likes  = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Node *fasteners = add_node (tree->root = add_node (NULL, NULL), g_strdup (_ ("Bolts, pins and shafts")));

  for (guint part = 0; part < mesh->n_parts; part++)
    {
      if (! shapes[part].triangles)
        continue;

      Node *group = enter_group (tree, groups, ink_mesh_part_group (mesh, part), part);
      char *key   = g_strdup_printf ("%p %u", (void *) group, shapes[part].likeness);
      Node *like  = g_hash_table_lookup (likes, key);

      like = like ? like : add_node (group, name_part (mesh, part));
      g_hash_table_replace (likes, key, like);
      g_array_append_val (like->parts, part);
      g_array_append_val (add_node (like, name_part (mesh, part))->parts, part);
      if (shapes[part].is_fastener)
        g_array_append_val (fasteners->parts, part);
    }
}

static gboolean
holds_name (const Node *node, const char *wanted)
{
  g_autofree char *name  = ink_file_fold_name (node->name);
  gboolean         found = strstr (name, wanted) != NULL;

  for (guint i = 0; ! found && i < node->children->len; i++)
    found = holds_name (node->children->pdata[i], wanted);
  return found;
}

/* From the last, since a store is slow to append. */
static void
add_rows (const Tree *tree, const Node *node, GtkTreeIter *parent, const char *wanted)
{
  for (guint i = node->children->len; i-- > 0;)
    {
      const Node      *child = node->children->pdata[i];
      g_autofree char *name  = ink_file_fold_name (child->name);
      g_autofree char *label =
          child->parts->len > 1 ? g_strdup_printf ("%s (%u)", child->name, child->parts->len) : g_strdup (child->name);
      GtkTreeIter row;

      if (! child->parts->len || ! holds_name (child, wanted))
        continue;
      /* An assembly that holds everything is no choice. */
      if (child->parts->len == tree->root->parts->len && child->children->len)
        {
          add_rows (tree, child, parent, wanted);
          continue;
        }

      gtk_tree_store_insert_with_values (tree->store, &row, parent, 0, 0, label, 1, child, -1);
      if (child->parts->len > 1)
        add_rows (tree, child, &row, strstr (name, wanted) ? "" : wanted);
    }
}

static void
fill (Tree *tree)
{
  g_autofree char *wanted = g_strstrip (ink_file_fold_name (gtk_entry_get_text (GTK_ENTRY (tree->search))));

  gtk_tree_store_clear (tree->store);
  add_rows (tree, tree->root, NULL, wanted);
  if (*wanted)
    gtk_tree_view_expand_all (GTK_TREE_VIEW (tree->view));
}

static const Node *
node_at (const Tree *tree, GtkTreePath *path)
{
  GtkTreeIter row;
  const Node *node = NULL;

  if (path && gtk_tree_model_get_iter (GTK_TREE_MODEL (tree->store), &row, path))
    gtk_tree_model_get (GTK_TREE_MODEL (tree->store), &row, 1, &node, -1);
  return node;
}

static guint
count_chosen (const Node *node, const guint8 *chosen)
{
  guint count = 0;

  for (guint i = 0; node && i < node->parts->len; i++)
    count += chosen[g_array_index (node->parts, guint, i)];
  return count;
}

static int
list_of (gpointer cell)
{
  return GPOINTER_TO_INT (g_object_get_data (cell, "list"));
}

static void
show_box (G_GNUC_UNUSED GtkTreeViewColumn *column, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *row,
          gpointer tree)
{
  const Node *node = NULL;

  gtk_tree_model_get (model, row, 1, &node, -1);

  const guint count = count_chosen (node, ((Tree *) tree)->chosen[list_of (cell)]);

  g_object_set (cell, "active", count > 0, "inconsistent", count > 0 && count < node->parts->len, NULL);
}

static void
toggle (GtkCellRenderer *cell, const char *place, Tree *tree)
{
  g_autoptr (GtkTreePath) path   = gtk_tree_path_new_from_string (place);
  const Node             *node   = node_at (tree, path);
  guint8                 *chosen = tree->chosen[list_of (cell)];
  const gboolean          all    = count_chosen (node, chosen) == node->parts->len;

  for (guint i = 0; i < node->parts->len; i++)
    chosen[g_array_index (node->parts, guint, i)] = ! all;

  g_autofree char *text = ink_part_list_spell (tree->mesh, chosen);

  g_object_set (tree->config, lists[list_of (cell)].setting, text, NULL);
}

static Tree *
tree_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "tree");
}

/* A list that names what is not there counts as empty, so that a click mends it. */
static void
read_list (GtkWidget *widget, const GParamSpec *property)
{
  const Tree *tree = tree_of (widget);

  for (int k = 0; k < LISTS; k++)
    if (! property || g_str_equal (property->name, lists[k].setting))
      {
        g_autofree char *text = NULL;

        g_object_get (tree->config, lists[k].setting, &text, NULL);

        g_autoptr (InkObjectList) list = ink_object_list_parse ("", text ? text : "", tree->table, NULL);

        for (guint part = 0; part < tree->mesh->n_parts; part++)
          tree->chosen[k][part] = list && ink_object_list_group (list, part + 1);
        gtk_widget_queue_draw (tree->view);
      }
}

/* Accepts NULL for @parts, which has a flag for each. */
static void
highlight (const Tree *tree, const guint8 *parts)
{
  g_autoptr (InkPlane) shares = parts ? ink_plane_new (tree->map->ids->width, tree->map->ids->height, 1) : NULL;

  for (gsize i = 0; shares && i < ink_plane_pixels (shares); i++)
    shares->data[i] = parts[ink_mesh_part_of_id (tree->mesh, ink_object_map_id (tree->map, i))];
  ink_canvas_set_highlight (tree->canvas, shares, shares ? tree->map->zoom : 1);
}

static gboolean
on_pointed (Tree *tree, const GdkEvent *event)
{
  g_autoptr (GtkTreePath) path = NULL;

  if (event->type == GDK_MOTION_NOTIFY)
    gtk_tree_view_get_path_at_pos (GTK_TREE_VIEW (tree->view), (int) event->motion.x, (int) event->motion.y, &path,
                                   NULL, NULL, NULL);

  const Node *node = tree->map ? node_at (tree, path) : NULL;

  if (node == tree->pointed)
    return GDK_EVENT_PROPAGATE;

  g_autofree guint8 *own = node ? g_new0 (guint8, tree->mesh->n_parts + 1) : NULL;

  for (guint i = 0; node && i < node->parts->len; i++)
    own[g_array_index (node->parts, guint, i)] = TRUE;
  tree->pointed = node;
  highlight (tree, own);
  return GDK_EVENT_PROPAGATE;
}

/* Opens the way to the row of @part's like ones, among the rows under @parent. */
static void
reveal (const Tree *tree, GtkTreeIter *parent, const guint8 *part)
{
  GtkTreeModel *model = GTK_TREE_MODEL (tree->store);
  GtkTreeIter   row;

  for (gboolean more = gtk_tree_model_iter_children (model, &row, parent); more;
       more          = gtk_tree_model_iter_next (model, &row))
    {
      const Node *node = NULL;

      gtk_tree_model_get (model, &row, 1, &node, -1);
      if (! node->children->len || ! count_chosen (node, part))
        continue;

      g_autoptr (GtkTreePath) path = gtk_tree_model_get_path (model, &row), outer = gtk_tree_path_copy (path);

      if (gtk_tree_path_up (outer) && gtk_tree_path_get_depth (outer))
        gtk_tree_view_expand_to_path (GTK_TREE_VIEW (tree->view), outer);
      gtk_tree_view_set_cursor (GTK_TREE_VIEW (tree->view), path, NULL, FALSE);
      reveal (tree, &row, part);
    }
}

static void
on_picked (GtkWidget *widget, int x, int y)
{
  const Tree         *tree = tree_of (widget);
  const InkObjectMap *map  = tree->map;

  if (! map || x < 0)
    return;

  g_autofree guint8 *part = g_new0 (guint8, tree->mesh->n_parts + 1);

  part[ink_mesh_part_of_id (tree->mesh,
                            (guint32) *ink_plane_under (map->ids, (InkVec) { x / map->zoom, y / map->zoom }))] = TRUE;
  part[tree->mesh->n_parts]                                                                                    = FALSE;
  highlight (tree, part);
  if (! memchr (part, TRUE, tree->mesh->n_parts))
    return;

  /* A section that has the focus scrolls into sight as it opens. */
  GtkWidget *section = gtk_widget_get_ancestor (widget, GTK_TYPE_EXPANDER);

  gtk_widget_grab_focus (section);
  gtk_expander_set_expanded (GTK_EXPANDER (section), TRUE);
  reveal (tree, NULL, part);
}

static GtkWidget *
make_view (Tree *tree)
{
  GtkTreeView *view = g_object_new (GTK_TYPE_TREE_VIEW, "model", tree->store, "enable-search", FALSE, "tooltip-text",
                                    _ ("A click on the model finds its part here"), NULL);
  GtkTreeViewColumn *names = gtk_tree_view_column_new_with_attributes (
      _ ("Name"), g_object_new (GTK_TYPE_CELL_RENDERER_TEXT, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL), "text", 0,
      NULL);

  gtk_tree_view_column_set_expand (names, TRUE);
  gtk_tree_view_append_column (view, names);
  for (int k = 0; k < LISTS; k++)
    {
      GtkCellRenderer *cell = gtk_cell_renderer_toggle_new ();

      g_object_set_data (G_OBJECT (cell), "list", GINT_TO_POINTER (k));
      g_signal_connect (cell, "toggled", G_CALLBACK (toggle), tree);
      gtk_tree_view_insert_column_with_data_func (view, -1, _ (lists[k].title), cell, show_box, tree, NULL);
    }
  g_signal_connect_swapped (view, "motion-notify-event", G_CALLBACK (on_pointed), tree);
  g_signal_connect_swapped (view, "leave-notify-event", G_CALLBACK (on_pointed), tree);
  return GTK_WIDGET (view);
}

static void
free_tree (gpointer data)
{
  Tree *tree = data;

  for (int k = 0; k < LISTS; k++)
    g_free (tree->chosen[k]);
  free_node (tree->root);
  g_array_unref (tree->table);
  ink_object_map_unref (tree->map);
  g_object_unref (tree->store);
  g_free (tree);
}

GtkWidget *
ink_parts_tree_new (const InkMesh *mesh, GObject *config, InkCanvas *canvas)
{
  const InkPartShape *shapes = ink_part_shapes_of (mesh);
  Tree               *tree   = g_new (Tree, 1);
  GtkWidget          *box    = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  *tree = (Tree) { mesh, config, canvas, ink_part_list_table (mesh, shapes),
                   .store = gtk_tree_store_new (2, G_TYPE_STRING, G_TYPE_POINTER) };
  for (int k = 0; k < LISTS; k++)
    tree->chosen[k] = g_new0 (guint8, mesh->n_parts + 1);
  grow (tree, shapes);
  tree->view   = make_view (tree);
  tree->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search parts"), NULL);
  g_object_set_data_full (G_OBJECT (box), "tree", tree, free_tree);
  gtk_container_add (GTK_CONTAINER (box), tree->search);
  gtk_container_add (GTK_CONTAINER (box),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "shadow-type",
                                   GTK_SHADOW_IN, "height-request", HEIGHT, "child", tree->view, NULL));
  g_signal_connect_swapped (tree->search, "search-changed", G_CALLBACK (fill), tree);
  g_signal_connect_object (config, "notify", G_CALLBACK (read_list), box, G_CONNECT_SWAPPED);
  g_signal_connect_object (canvas, "picked", G_CALLBACK (on_picked), box, G_CONNECT_SWAPPED);
  read_list (box, NULL);
  fill (tree);
  return box;
}

void
ink_parts_tree_set_map (GtkWidget *widget, const InkObjectMap *map)
{
  Tree *tree = tree_of (widget);

  if (! map)
    return;
  ink_object_map_unref (tree->map);
  tree->map     = ink_object_map_ref (map);
  tree->pointed = NULL;
  ink_canvas_set_highlight (tree->canvas, NULL, 1);
}
