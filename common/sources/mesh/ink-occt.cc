#include "sources/mesh/ink-occt.h"

#include <BRepBndLib.hxx>
#include <BRepMesh_IncrementalMesh.hxx>
#include <IGESCAFControl_Reader.hxx>
#include <Message.hxx>
#include <RWMesh_FaceIterator.hxx>
#include <STEPCAFControl_Reader.hxx>
#include <TDataStd_Name.hxx>
#include <TDocStd_Document.hxx>
#include <XCAFDoc_ShapeTool.hxx>
#include <XCAFPrs_DocumentExplorer.hxx>
#include <vector>

/* How far facets may stray from their surface: as a share of the part's size, and in radians. */
constexpr double SAG = 0.001, TURN = 0.25;

template <typename Word>
static GVariant *
words_of (const std::vector<Word> &words)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_UINT32, words.data (), words.size (), sizeof (guint32));
}

static GVariant *
face_of (const RWMesh_FaceIterator &face)
{
  const float         *rgba = static_cast<const NCollection_Vec4<float> &> (face.FaceColor ()).GetData ();
  std::vector<float>   color (rgba, rgba + (face.HasFaceColor () ? 4 : 0)), positions, normals;
  std::vector<guint32> indices;

  for (int node = face.NodeLower (); node <= face.NodeUpper (); node++)
    for (int axis = 1; axis <= 3; axis++)
      {
        positions.push_back ((float) face.NodeTransformed (node).Coord (axis));
        if (face.HasNormals ())
          normals.push_back ((float) face.NormalTransformed (node).Coord (axis));
      }
  for (int triangle = face.ElemLower (); triangle <= face.ElemUpper (); triangle++)
    for (int k = 1; k <= 3; k++)
      indices.push_back (face.TriangleOriented (triangle).Value (k) - face.NodeLower ());
  return g_variant_new ("(@au@au@au@au)", words_of (color), words_of (positions), words_of (normals),
                        words_of (indices));
}

static void
add_faces (GVariantBuilder *faces, const XCAFPrs_DocumentNode &node)
{
  const TopoDS_Shape shape = XCAFDoc_ShapeTool::GetShape (node.RefLabel);
  Bnd_Box            box;

  BRepBndLib::Add (shape, box, false);
  if (box.IsVoid () || box.IsOpen ())
    return;

  const BRepMesh_IncrementalMesh mesher (shape, SAG * sqrt (box.SquareExtent ()), false, TURN);

  for (RWMesh_FaceIterator face (node.RefLabel, TopLoc_Location (), true, node.Style); face.More (); face.Next ())
    g_variant_builder_add_value (faces, face_of (face));
}

static void
add_node (GVariantBuilder *parts, const XCAFPrs_DocumentNode &node, int depth)
{
  Handle (TDataStd_Name) label;
  double rows[12];

  g_autoptr (GVariantBuilder) faces = g_variant_builder_new (G_VARIANT_TYPE ("a" INK_OCCT_FACE));
  g_autofree char            *name  = g_utf8_make_valid (node.RefLabel.FindAttribute (TDataStd_Name::GetID (), label)
                                                             ? TCollection_AsciiString (label->Get ()).ToCString ()
                                                             : "",
                                             -1);

  if (! node.IsAssembly)
    add_faces (faces, node);
  for (int i = 0; i < 12; i++)
    rows[i] = node.Location.Transformation ().Value (i / 4 + 1, i % 4 + 1);
  g_variant_builder_add (parts, "(us@ada" INK_OCCT_FACE ")", depth, name,
                         g_variant_new_fixed_array (G_VARIANT_TYPE_DOUBLE, rows, 12, sizeof (double)), faces);
}

template <typename Reader>
static bool
transfer (const char *path, const Handle (TDocStd_Document) & document)
{
  Reader reader;

  return reader.ReadFile (path) == IFSelect_RetDone && reader.Transfer (document);
}

GBytes *
ink_occt_read (const char *path, GBytes *is_iges)
{
  g_autoptr (GVariantBuilder) parts = g_variant_builder_new (G_VARIANT_TYPE (INK_OCCT_PARTS));

  Message::DefaultMessenger ()->ChangePrinters ().Clear ();
  try
    {
      const Handle (TDocStd_Document) document = new TDocStd_Document ("BinXCAF");

      if (is_iges ? transfer<IGESCAFControl_Reader> (path, document) : transfer<STEPCAFControl_Reader> (path, document))
        for (XCAFPrs_DocumentExplorer each (document, XCAFPrs_DocumentExplorerFlags_None); each.More (); each.Next ())
          add_node (parts, each.Current (), each.CurrentDepth ());
    }
  catch (...)
    {
      return g_bytes_new (nullptr, 0);
    }

  g_autoptr (GVariant) all = g_variant_ref_sink (g_variant_builder_end (parts));

  return g_variant_get_data_as_bytes (all);
}
