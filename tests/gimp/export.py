"""Export, read back by Poppler, rsvg, Inkscape and ImageMagick and held against what GIMP shows; and stacks."""

import os
import re
import shutil
import subprocess

import numpy as np
from drawings import (
    HEIGHT,
    WIDTH,
    Gimp,
    Gio,
    assert_alike,
    call,
    distance,
    draw,
    inset,
    layers_of,
    load,
    open_gears,
    paint,
    pixels,
    redraw,
    refusal,
    robot,
    run_module,
    select,
    whole,
    within,
)

EXPORT = "plug-in-inkpass-export"
BOX, OTHER = (120, 20, 70, 60), (110, 110, 90, 50)
RED = (200, 30, 10)


def _run(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def _text(path):
    with open(path) as file:
        return file.read()


def _export(image, path, settings=""):
    call(EXPORT, image=image, file=Gio.File.new_for_path(path), settings=settings)
    return path


def _seen(path, width=WIDTH, height=HEIGHT):
    """On white, by an outside reader."""
    if path.endswith(".pdf"):
        _run("pdftoppm", "-scale-to-x", f"{4 * width}", "-scale-to-y", f"{4 * height}", "-png", "-singlefile", path, "read")
    elif path.endswith(".svg"):
        _run("rsvg-convert", "-w", f"{width}", "-h", f"{height}", "-o", "read.png", path)
    picture = "read.png" if path.endswith((".pdf", ".svg")) else path
    _run("convert", picture, "-background", "white", "-flatten", "-scale", f"{width}x{height}!", "-depth", "8", "rgb:read.rgb")
    return np.fromfile("read.rgb", np.uint8).reshape(height, width, 3).astype(int)


def _on_white(image):
    seen = whole(image)
    return seen[..., :3] + 255 - seen[..., 3:]


def _three_styles():
    image = open_gears()
    names = call("plug-in-inkpass-list-objects", image=image)
    draw(image, "sketch", "fill=wash paper=watercolor grain=0")
    draw(image, "comic", f"screen=gray objects='{names[0]}'")
    draw(image, "hatch", f"objects='{','.join(names[1:4])}'")
    return image


def every_format_shows_the_stack_as_gimp_does():
    image = _three_styles()
    wanted = _on_white(image)
    assert_alike(_seen(_export(image, "page.png")), wanted, 3)
    for name in "page.pdf", "page.svg", "PAGE ü.TIFF":
        assert distance(_seen(_export(image, name, "print-width=120")), wanted) < 2, name


def sizes_are_those_that_were_asked_for():
    image = robot()
    draw(image, "outline")
    size = re.search(r"([\d.]+) x ([\d.]+) pts", _run("pdfinfo", _export(image, "size.pdf", "print-width=120")))
    assert np.allclose([float(points) * 25.4 / 72 for points in size.groups()], [120, 67.5], atol=0.01)
    assert len(_run("pdfimages", "-list", "size.pdf").splitlines()) == 2, "lines and white paper need no picture"
    assert 'width="120mm" height="67.5mm"' in _text(_export(image, "size.svg", "print-width=120"))
    for name in "size.png", "size.tif":
        _export(image, name, "print-width=101.6 dpi=600")
        width, height, dpi = _run("identify", "-units", "PixelsPerInch", "-format", "%w %h %x", name).split()[:3]
        assert (int(width), int(height), round(float(dpi))) == (2400, 1350, 600)


def a_large_picture_is_drawn_afresh_and_not_scaled():
    image = robot()
    draw(image, "outline", "line-width=6")
    gray = _seen(_export(image, "crisp.png", "print-width=254 dpi=256"), 8 * WIDTH, 8 * HEIGHT)[..., 0]
    assert ((gray > 40) & (gray < 215)).sum() < 0.25 * (gray <= 40).sum()


def hidden_drawings_and_layers_are_left_out_and_opacity_counts():
    image = robot()
    lower = draw(image, "hatch")
    draw(image, "sketch").set_visible(False)
    layers_of(lower)["Hatching"].set_visible(False)
    draw(image, "outline", "ink=red").set_opacity(50)
    for name in "some.png", "some.pdf", "some.svg":
        assert distance(_seen(_export(image, name)), _on_white(image)) < 1.5, name


def erasures_stay_vectors_and_paint_becomes_a_picture():
    image = robot()
    group = draw(image, "hatch")
    for name, layer in layers_of(group).items():
        if name != "Paper":
            paint(layer, OTHER, None)
    assert "<image" not in _text(_export(image, "erased.svg"))
    assert _seen("erased.svg")[within(inset(OTHER, 3))].min() > 250
    paint(group.get_children()[0], BOX, RED)
    for name in "painted.svg", "painted.pdf", "painted.png":
        seen = _seen(_export(image, name))
        assert np.abs(seen[within(inset(BOX, 2))] - RED).max() < 4, name
        assert distance(seen, _on_white(image)) < 2, name
    assert _text("painted.svg").count("<image") == 1 and "<path" in _text("painted.svg")


def what_cannot_be_drawn_again_is_kept_as_it_shows():
    def multiplied(image, group):
        draw(image, "sketch", "fill=wash").set_mode(Gimp.LayerMode.MULTIPLY)

    def moved(image, group):
        group.set_offsets(40, 10)
        for layer in image.get_layers()[1:]:
            layer.set_visible(False)

    def partly_redrawn(image, group):
        select(image, OTHER)
        redraw(group, "spacing=12 ink=blue")

    def without_passes(image, group):
        for layer in image.get_layers()[1:]:
            image.remove_layer(layer)

    def under_a_layer_of_the_users(image, group):
        layer = Gimp.Layer.new(image, "<own> & more", 50, 40, Gimp.ImageType.RGB_IMAGE, 60, Gimp.LayerMode.NORMAL)
        image.insert_layer(layer, None, 0)
        layer.set_offsets(200, 100)

    for change in multiplied, moved, partly_redrawn, without_passes, under_a_layer_of_the_users:
        image = robot()
        change(image, draw(image, "hatch"))
        assert distance(_seen(_export(image, "kept.svg")), _on_white(image)) < 2, change.__name__


def a_cropped_drawing_still_has_vectors():
    image = robot()
    draw(image, "outline")
    image.crop(200, 120, 60, 30)
    assert "<image" not in _text(_export(image, "cropped.svg"))
    assert distance(_seen("cropped.svg", 200, 120), _on_white(image)) < 6


def a_stipple_drawing_is_drawn_again_from_its_scan():
    file = Gio.File.new_for_path("data/samples/ammonite.nrrd")
    image = call("plug-in-inkpass-stipple", file=file, settings=f"width={WIDTH} height={HEIGHT}")
    assert "<image" not in _text(_export(image, "scan.svg"))
    assert distance(_seen(_export(image, "scan.png")), _on_white(image)) < 0.5


def a_4k_wash_opens_in_rsvg_and_inkscape_without_seams():
    image = call("plug-in-inkpass-open-passes", files=["data/samples/robot-color.png", "data/samples/robot-depth.exr"])
    draw(image, "sketch", "fill=wash paper=watercolor density=0 searching=0 grain=0")
    size = "print-width=384 dpi=254"
    assert os.path.getsize(_export(image, "large.svg", size)) > 10**7
    wanted = _seen(_export(image, "large.png", size), 1100, 619)
    _run("inkscape", "large.svg", "-w", "1100", "-h", "619", "-o", "inkscape.png")
    for name in "large.svg", "inkscape.png":
        rows = (_seen(name, 1100, 619) - wanted).mean(axis=(1, 2))[1:-1]
        assert np.abs(rows).max() < 2.5, (name, np.abs(rows).max())


def a_plot_has_the_users_pens_and_lines_for_its_tones():
    image = robot()
    draw(image, "sketch", "fill=wash")
    pens = "plotter=true sheet=a3 pen-set='black 0.2, #c02020 0,5; #2040c0:.4'"
    text = _text(_export(image, "plot.svg", pens))
    assert 'width="420mm" height="297mm"' in text and "<image" not in text
    assert re.findall(r'stroke="(#\w+)" stroke-width="([\d.]+)"', text) == [
        ("#000000", "0.2"),
        ("#c02020", "0.5"),
        ("#2040c0", "0.4"),
    ]
    bare = _export(image, "bare.svg", f"{pens} plot-tones=false")
    assert 255 - _seen("plot.svg", 420, 297).mean() > 1.5 * (255 - _seen(bare, 420, 297).mean())
    assert _text(_export(image, "set.svg", "plotter=true pen-set=THREE")).count("<g ") == 3


def mistakes_are_named_and_nothing_is_overwritten():
    image = call("plug-in-inkpass-open-passes", files=["color.png", "depth.exr"])
    before = os.path.getsize("color.png")

    def message(path, settings=""):
        return refusal(EXPORT, image=image, file=Gio.File.new_for_path(path), settings=settings)

    assert "no drawing" in message("none.pdf")
    draw(image, "outline")
    assert ".pdf" in message("page.bmp")
    assert "folder" in message("nowhere/page.pdf")
    assert "made from" in message("color.png")
    assert "limit" in message("huge.png", "print-width=9000 dpi=9000")
    assert "print-width" in message("wide.svg", "plotter=true print-width=400")
    assert "Mine" in message("pens.svg", "plotter=true pen-set=Mine")
    assert os.path.getsize("color.png") == before
    assert not any(map(os.path.exists, ("none.pdf", "page.bmp", "huge.png", "wide.svg", "pens.svg")))


def a_source_that_moved_with_its_xcf_is_not_overwritten():
    os.mkdir("before")
    for name in ("color.png", "depth.exr"):
        shutil.copy(name, "before")
    image = call("plug-in-inkpass-open-passes", files=["before/color.png", "before/depth.exr"])
    draw(image, "outline")
    call("gimp-xcf-save", image=image, file=Gio.File.new_for_path("before/art.xcf"))
    os.rename("before", "after")
    moved = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path("after/art.xcf"))
    assert "made from" in refusal(EXPORT, image=moved, file=Gio.File.new_for_path("after/color.png"))


def the_image_behind_an_enlarged_scan_knows_its_file():
    before = {image.get_id() for image in Gimp.get_images()}
    file = Gio.File.new_for_path("data/samples/ammonite.nrrd")
    call("plug-in-inkpass-stipple", file=file, settings="width=90 height=90 enlarge=2 paths=true")
    made = [image for image in Gimp.get_images() if image.get_id() not in before]
    assert len(made) == 2 and all(image.get_parasite("inkpass-source") for image in made)


def a_saved_stack_draws_the_same_on_another_image_and_in_a_sequence():
    image = _three_styles()
    call("plug-in-inkpass-save-stack", image=image, preset="Für mich")
    other = open_gears()
    top = call("plug-in-inkpass-stack", image=other, preset="für MICH")
    assert top == other.get_layers()[0]
    assert_alike(whole(other), whole(image), 0)
    view = f"width={WIDTH} height={HEIGHT} framing=tight first=1 last=1"
    inputs = ["data/samples/gears.glb"]
    call("plug-in-inkpass-sequence", style="stack", preset="Für mich", inputs=inputs, output="frame.png", settings=view)
    assert distance(pixels(load("frame.png").get_layers()[0]), whole(image), 20) < 6


def the_built_in_stacks_suit_any_render_and_a_failure_adds_nothing():
    for name, count in ("architect", 3), ("product", 2), ("stack-v1.inkpass", 2):
        image = robot()
        call("plug-in-inkpass-stack", image=image, preset=name)
        assert len(image.get_layers()) == 2 + count
    image = robot()
    assert "“Door”" in refusal("plug-in-inkpass-stack", image=image, preset="product", settings="objects=Door")
    assert len(image.get_layers()) == 2


run_module(globals())
