#include "scene/ink-scene.h"

#include "scene/ink-centers.h"

guint32
ink_scene_owner (const InkScene *scene, InkVec at, InkVec *beside)
{
  InkVec nearest = at;

  for (int k = 0; k < 4; k++)
    {
      const InkVec near = ink_vec_step (at, ink_vec_way (k), 1.5f);

      nearest = *ink_plane_under (scene->depth.nearness, near) > *ink_plane_under (scene->depth.nearness, nearest)
                    ? near
                    : nearest;
    }
  *beside = ink_vec_sub (at, ink_centers_get (scene->centers, ink_scene_object (scene, nearest)));
  return ink_scene_object (scene, nearest);
}

static InkPlane *
cleared (const InkPlane *plane, const InkPlane *gone, const InkJob *job)
{
  InkPlane *copy = plane ? ink_plane_new (plane->width, plane->height, plane->channels) : NULL;

  INK_PARALLEL_FOR (job, y, plane ? plane->height : 0)
    {
      memcpy (ink_plane_at (copy, 0, y), ink_plane_at (plane, 0, y), sizeof (float) * plane->width * plane->channels);
      for (int x = 0; x < plane->width; x++)
        if (*ink_plane_at (gone, x, y) > 0)
          memset (ink_plane_at (copy, x, y), 0, sizeof (float) * plane->channels);
    }
  return copy;
}

InkScene *
ink_scene_without (const InkScene *scene, const InkPlane *gone, const InkJob *job)
{
  InkScene  *copy      = g_memdup2 (scene, sizeof *scene);
  InkPlane **changed[] = { &copy->depth.nearness, &copy->normals,  &copy->color, &copy->ids,
                           &copy->albedo,         &copy->materials };
  InkPlane  *shared[]  = { copy->depth.doubt, copy->mask,   copy->uv,    copy->occlusion,
                           copy->position,    copy->motion, copy->dither };

  for (gsize i = 0; i < G_N_ELEMENTS (changed); i++)
    *changed[i] = cleared (*changed[i], gone, job);
  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    ink_plane_ref (shared[i]);
  copy->exact  = scene->exact ? ink_exact_outside (scene->exact, gone) : NULL;
  copy->leaves = NULL;
  copy->notes  = NULL;

  copy->objects        = scene->objects ? g_array_ref (scene->objects) : NULL;
  copy->material_table = scene->material_table ? g_array_ref (scene->material_table) : NULL;
  copy->centers        = scene->centers ? g_hash_table_ref (scene->centers) : NULL;
  return copy;
}

void
ink_scene_free (InkScene *scene)
{
  if (! scene)
    return;

  InkPlane *planes[] = { scene->normals,   scene->color,    scene->albedo, scene->mask,      scene->ids,   scene->uv,
                         scene->occlusion, scene->position, scene->motion, scene->materials, scene->dither };

  for (gsize i = 0; i < G_N_ELEMENTS (planes); i++)
    ink_plane_unref (planes[i]);
  ink_depth_clear (&scene->depth);
  g_clear_pointer (&scene->objects, g_array_unref);
  g_clear_pointer (&scene->material_table, g_array_unref);
  g_clear_pointer (&scene->exact, g_array_unref);
  g_clear_pointer (&scene->leaves, g_array_unref);
  g_clear_pointer (&scene->notes, g_array_unref);

  g_clear_pointer (&scene->centers, g_hash_table_unref);
  g_free (scene);
}
