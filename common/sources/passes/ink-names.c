#include "sources/passes/ink-names.h"

#define MATERIAL_RANK 4

/* Each phrase is one or more words of a name, run together. */
static const struct
{
  InkRole     role;
  int         rank;
  const char *phrases;
} vocabulary[] = {
  { INK_ROLE_COLOR, 9, " combined beauty finalimage rgba rgbcolor " },
  { INK_ROLE_COLOR, 8, " color colour rgb c ci composite farbe couleur " },
  { INK_ROLE_COLOR, 7, " image " },
  { INK_ROLE_COLOR, 2, " noisyimage " },
  { INK_ROLE_DEPTH, 9, " depth zdepth depthmap zbuffer z pz worlddepth scenedepth disparity tiefe profondeur " },
  { INK_ROLE_DEPTH, 5, " mist fog " },
  { INK_ROLE_DEPTH, 3, " denoisingdepth " },
  { INK_ROLE_NORMAL, 9, " normal normals normalmap n nn nrm worldnormal normalsshading shadingnormal shadingnormals " },
  { INK_ROLE_NORMAL, 6, " ng ngn normalsgeometry geometricnormal geometrynormal bumpnormals " },
  { INK_ROLE_NORMAL, 3, " denoisingnormal " },
  { INK_ROLE_UV, 9, " uv uvs uvw uvmap uvwcoords uvcoords st texcoord samplerinfo " },
  { INK_ROLE_ID, 9, " id ids indexob objectindex objectid objectids objid renderid nodeid clown segmentation " },
  { INK_ROLE_ID, 8, " cryptoobject cryptoprimitives " },
  { INK_ROLE_ID, 6, " crypto cryptomatte primid element " },
  { INK_ROLE_ID, MATERIAL_RANK,
    " indexma materialindex materialid materialids mtlid matid cryptomaterial cryptomattematerial cryptomattemat " },
  { INK_ROLE_ID, 5, " cryptoasset " },
  { INK_ROLE_MASK, 9, " mask maske masque " },
  { INK_ROLE_POSITION, 9, " position p pworld worldposition worldpos " },
  { INK_ROLE_ALBEDO, 9,
    " albedo diffcol diffusecolor diffusecolour diffusealbedo diffusefilter basecolor sourcecolor unlit flatcolor " },
  { INK_ROLE_ALBEDO, 4, " diffuse denoisingalbedo " },
  { INK_ROLE_MOTION, 9, " vector motion motionvector motionvectors velocity dpdtime forward " },
  { INK_ROLE_MOTION, 4, " dpcameradtime backward " },
  { INK_ROLE_OCCLUSION, 9, " ao occlusion ambientocclusion " },
  /* These end in a word above, but are something else. */
  { INK_ROLE_OTHER, 1,
    " glossycolor transmissioncolor subsurfacecolor specularcolor specularalbedo disparityl disparityr volumez " },
};

static const struct
{
  const char      *phrases;
  InkDepthEncoding encoding;
  InkNear          near;
} depth_words[] = {
  { " nearwhite whitenear ", .near = INK_NEAR_WHITE },
  { " nearblack blacknear ", .near = INK_NEAR_BLACK },
  { " mist ", INK_DEPTH_MIST },
  { " zbuffer ", INK_DEPTH_Z_BUFFER },
  { " srgb ", INK_DEPTH_SRGB },
  { " radial ", INK_DEPTH_RADIAL },
  { " inverse disparity midas dpt depthanything ", INK_DEPTH_INVERSE },
};

typedef struct
{
  int start, end;
} Word;

/* Words end at anything but a letter, and where the case turns: "VRayMtlID2" is V, Ray, Mtl, ID. */
static GArray *
split_words (const char *name)
{
  static const char *const extensions = " png exr tif tiff jpg jpeg pfm tga bmp webp hdr psd xcf pgm ppm ";
  GArray                  *words      = g_array_new (FALSE, FALSE, sizeof (Word));

  for (int i = 0; name[i];)
    {
      Word word = { i, i };

      while (g_ascii_isalpha (name[word.end]) || name[word.end] & 0x80)
        {
          word.end++;
          if (g_ascii_isupper (name[word.end]) &&
              (g_ascii_islower (name[word.end - 1]) || g_ascii_islower (name[word.end + 1])))
            break;
        }
      i = MAX (word.end, i + 1);

      g_autofree char *lower  = g_ascii_strdown (name + word.start, word.end - word.start);
      g_autofree char *spaced = g_strconcat (" ", lower, " ", NULL);

      if (word.start > 0 && name[word.start - 1] == '.' && strstr (extensions, spaced))
        break;
      if (word.end > word.start)
        g_array_append_val (words, word);
    }
  return words;
}

/* Words @first to @last, run together in lower case, between spaces. */
static char *
phrase_of (const char *name, const GArray *words, guint first, guint last)
{
  GString *phrase = g_string_new (" ");

  for (guint i = first; i <= last; i++)
    g_string_append_len (phrase, name + g_array_index (words, Word, i).start,
                         g_array_index (words, Word, i).end - g_array_index (words, Word, i).start);
  return g_string_free (g_string_ascii_down (g_string_append_c (phrase, ' ')), FALSE);
}

/* With the case lost, "VRAYZDEPTH" is one word, so a maker's prefix is taken off. */
static const char *
without_prefix (char *phrase)
{
  static const char *const prefixes[] = { " vray", " cgeometry", " cshading", " finalimagemovierenderqueue" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (phrase, prefixes[i]))
      {
        phrase[strlen (prefixes[i]) - 1] = ' ';
        return phrase + strlen (prefixes[i]) - 1;
      }
  return phrase;
}

/* The phrase that ends last wins, and of those the longest: "depth_test_color" is color, "Diffuse Color" is albedo. */
InkNameHint
ink_names_read (const char *name)
{
  g_autoptr (GArray) words = split_words (name);
  InkNameHint        hint  = { { INK_ROLE_OTHER } };
  InkTag             depth = { INK_ROLE_DEPTH };

  for (guint last = 0; last < words->len; last++)
    for (int first = last; first >= 0 && last - first < 4; first--)
      {
        g_autofree char *whole  = phrase_of (name, words, first, last);
        const char      *phrase = without_prefix (whole);
        const gboolean   letter = strlen (phrase) <= 3 || g_str_equal (phrase, " image ");

        for (gsize i = 0; i < G_N_ELEMENTS (vocabulary); i++)
          if (strstr (vocabulary[i].phrases, phrase) && ! (letter && (hint.rank || last + 1 < words->len)))
            hint = (InkNameHint) {
              { vocabulary[i].role }, vocabulary[i].rank, letter, g_array_index (words, Word, first).start
            };
        for (gsize i = 0; i < G_N_ELEMENTS (depth_words); i++)
          if (strstr (depth_words[i].phrases, phrase))
            {
              depth.encoding = depth_words[i].encoding ? (int) depth_words[i].encoding : depth.encoding;
              depth.near     = depth_words[i].near ? depth_words[i].near : depth.near;
            }
      }
  if (hint.tag.role == INK_ROLE_DEPTH)
    hint.tag = depth;
  return hint;
}

gboolean
ink_names_tell_of_materials (const char *name)
{
  const InkNameHint hint = ink_names_read (name);

  return hint.tag.role == INK_ROLE_ID && hint.rank == MATERIAL_RANK;
}
