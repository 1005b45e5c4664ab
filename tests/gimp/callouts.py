"""Figures: their text in GIMP, in Poppler's eyes and in an XML parser's."""

import os
import subprocess
from xml.etree import ElementTree

import numpy as np
from drawings import (
    Gimp,
    Gio,
    call,
    layers_of,
    load,
    pixels,
    redraw,
    refusal,
    run_module,
    save,
    whole,
)

NAME = 'Lid <b>&"(é'


def _file(path):
    return Gio.File.new_for_path(path)


def _figure():
    with open("stack.obj", "w", encoding="utf-8") as obj:
        for name, top, half in (("Base", 0, 2), (NAME, 1, 1)):
            obj.write(f"o {name}\n")
            obj.writelines(f"v {x} {y} {z}\n" for x in (-half, half) for y in (top - 1, top) for z in (-half, half))
            faces = ("1243", "5786", "1562", "3487", "1375", "2684")
            obj.writelines("f " + " ".join(str(int(corner) - 9) for corner in face) + "\n" for face in faces)

    image = call("plug-in-inkpass-open-mesh", file=_file("stack.obj"), settings="width=800 height=450 explode=1")
    return image, call("plug-in-inkpass-technical", image=image, settings="callouts=names text-size=50")


def _texts(group):
    return {
        layer.get_text(): layer for layer in layers_of(group).values() if layer.is_text_layer() and layer.get_visible()
    }


def _exported(image):
    """The texts of its SVG, which its PDF must have too."""
    for path in ("figure.svg", "figure.pdf"):
        call("plug-in-inkpass-export", image=image, file=_file(path))
    texts = {each.text for each in ElementTree.parse("figure.svg").iter("{http://www.w3.org/2000/svg}text")}
    printed = subprocess.run(["pdftotext", "figure.pdf", "-"], check=True, capture_output=True, encoding="utf-8").stdout
    assert all(text in printed for text in texts), printed
    return texts


def names_are_text_in_gimp_and_stay_text_in_svg_and_pdf():
    image, group = _figure()
    assert set(_texts(group)) == _exported(image) == {"Base", NAME}


def an_export_has_its_text_where_gimp_shows_it():
    image, group = _figure()
    layer = _texts(group)["Base"]
    call("plug-in-inkpass-export", image=image, file=_file("figure.png"), settings="dpi=254 print-width=80")
    _, x, y = layer.get_offsets()
    darks = [
        picture[y : y + layer.get_height(), x : x + layer.get_width(), 0] < 128
        for picture in (whole(image), pixels(load("figure.png").get_layers()[0]))
    ]
    assert darks[0].sum() > 80
    assert np.abs(np.argwhere(darks[0]).mean(0) - np.argwhere(darks[1]).mean(0)).max() < 1


def a_long_list_is_as_high_in_gimp_as_in_an_export():
    image = call(
        "plug-in-inkpass-open-mesh", file=_file("data/samples/gears.glb"), settings="width=960 height=540 explode=1"
    )
    group = call("plug-in-inkpass-outline", image=image, settings="callouts=numbers")
    text, layer = max(_texts(group).items(), key=lambda item: len(item[0]))
    call("plug-in-inkpass-export", image=image, file=_file("list.svg"))
    rows = {
        each.text: float(each.get("y"))
        for each in ElementTree.parse("list.svg").iter("{http://www.w3.org/2000/svg}text")
    }
    lines = text.split("\n")
    assert len(lines) > 10
    assert abs(layer.get_height() - (rows[lines[-1]] - rows[lines[0]]) * len(lines) / (len(lines) - 1)) < 3


def what_is_typed_survives_a_redraw_a_new_view_and_another_size():
    image, group = _figure()
    _texts(group)["Base"].set_text("Footing")
    redraw(group, "line-width=4")
    call("plug-in-inkpass-reload", image=image, settings="azimuth=70")
    assert set(_texts(group)) == {"Footing", NAME}
    call("plug-in-inkpass-reload", image=image, settings="width=1200 height=675")
    assert set(_texts(group)) == _exported(image) == {"Footing", NAME}
    assert "Guide lines" in layers_of(group)


def typed_text_is_hidden_and_not_lost_when_its_callout_goes():
    image, group = _figure()
    _texts(group)["Base"].set_text("Footing")
    redraw(group, "callouts=none")
    assert not _exported(image)
    assert [layer.get_text() for layer in layers_of(group).values() if layer.is_text_layer()] == ["Footing"]
    redraw(group, "callouts=names")
    assert set(_texts(group)) == {"Footing", NAME}


def a_stored_figure_keeps_its_notes_and_its_typed_text():
    group = load(os.environ["FIXTURE"]).get_layers()[0]
    redraw(group, "line-width=4")
    assert set(_texts(group)) == {"Footing", NAME}
    assert pixels(layers_of(group)["Guide lines"])[..., 3].any()


def a_label_map_is_found_again_though_the_xcf_does_not_name_it():
    z, y, x = np.mgrid[-20:20, -20:20, -20:20]
    head = np.clip(50 * (18 - np.sqrt(x * x + y * y + z * z)), 0, 200)
    os.mkdir("elsewhere")
    for path, voxels in (("head.nrrd", head), ("elsewhere/Jane Doe.nrrd", 7 * (np.abs([x, y, z]).max(0) < 6))):
        with open(path, "wb") as file:
            file.write(
                b"NRRD0004\ntype: uchar\ndimension: 3\nencoding: raw\nsizes: 40 40 40\n\n"
                + voxels.astype(np.uint8).tobytes()
            )
    labels = _file("elsewhere/Jane Doe.nrrd")
    save(
        call(
            "plug-in-inkpass-stipple",
            file=_file("head.nrrd"),
            labels=labels,
            settings="width=400 height=300 callouts=names",
        ),
        "head.xcf",
    )
    with open("head.xcf", "rb") as file:
        assert b"Jane" not in file.read()
    image = load("head.xcf")
    call("plug-in-inkpass-reload", image=image, settings="azimuth=80")
    assert _exported(image) == {"Label 7"}
    assert "Dots of structures" in layers_of(image.get_layers()[0])
    os.remove("elsewhere/Jane Doe.nrrd")
    assert "Jane Doe" in refusal("plug-in-inkpass-reload", image=image, settings="azimuth=10")


assert Gimp.fonts_get_list("Sans-serif")
run_module(globals())
