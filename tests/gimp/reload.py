"""What a reload changes and keeps. The answers are those of drawing afresh, and of the boxes that were painted."""

import os
import subprocess

import numpy as np
from drawings import (
    HEIGHT,
    WIDTH,
    Gimp,
    Gio,
    assert_alike,
    call,
    draw,
    inset,
    layers_of,
    load,
    open_gears,
    paint,
    pixels,
    refusal,
    run_module,
    save,
    select,
    shown,
    whole,
    within,
)

RELOAD = "plug-in-inkpass-reload"
BOX, OTHER = (120, 20, 70, 60), (110, 110, 90, 50)
RED = (200, 30, 10)


def _render(folder, size="320x180", flip=False):
    """The robot's passes, in a folder of their own."""
    os.makedirs(folder, exist_ok=True)
    files = [f"{folder}/color.png", f"{folder}/depth.exr"]
    for file in files:
        changes = ["--resample:interp=0", size] + ["--flop"] * flip
        subprocess.run(["oiiotool", os.path.basename(file), *changes, "-o", file], check=True)
    return files


def _open(files, settings=""):
    return call("plug-in-inkpass-open-passes", files=files, settings=settings)


def _draw_stack(image):
    return [draw(image, "sketch", "fill=wash"), draw(image, "hatch", "except=kind:backdrop")]


def _names(image):
    return [layer.get_name() for layer in image.get_layers()]


def _assert_as_afresh(image, groups, fresh_image, fresh_groups):
    assert (image.get_width(), image.get_height()) == (fresh_image.get_width(), fresh_image.get_height())
    assert _names(image) == _names(fresh_image), _names(image)
    for group, wanted in zip(groups, fresh_groups, strict=True):
        assert list(layers_of(group)) == list(layers_of(wanted)), list(layers_of(group))
        assert_alike(shown(group), shown(wanted), 0)


def a_changed_file_gives_the_pixels_of_drawing_afresh():
    image = _open(_render("again"))
    groups = _draw_stack(image)
    before = whole(image)
    fresh = _open(_render("again", flip=True))
    call(RELOAD, image=image)
    _assert_as_afresh(image, groups, fresh, _draw_stack(fresh))
    assert np.abs(whole(image) - before).mean() > 3


def new_files_of_another_size_and_shape_do_too_and_are_remembered():
    image = _open(_render("small"))
    groups = _draw_stack(image)
    for size in "480x270", "300x240":
        files = _render(size, size)
        call(RELOAD, image=image, files=files)
        call(RELOAD, image=image)
        fresh = _open(files)
        _assert_as_afresh(image, groups, fresh, _draw_stack(fresh))


def paint_and_erasures_are_kept_and_scaled():
    for factor in 1, 2:
        image = _open(_render("plain"))
        group = draw(image, "sketch", "fill=wash")
        paint(layers_of(group)["Wash"], BOX, RED)
        for layer in group.get_children():
            paint(layer, OTHER, None)
        save(image, "retouched.xcf")
        image = load("retouched.xcf")
        call(RELOAD, image=image, files=_render(f"by-{factor}", f"{WIDTH * factor}x{HEIGHT * factor}", flip=True))
        group = image.get_layers()[0]
        box, other = (tuple(factor * number for number in inset(each, 3)) for each in (BOX, OTHER))
        assert_alike(pixels(layers_of(group)["Wash retouch"])[within(box)], np.full((box[3], box[2], 4), (*RED, 255)))
        assert pixels(layers_of(group)["Paper"].get_mask(), "Y u8")[within(other)].max() == 0
        assert not any("before redraw" in name for name in layers_of(group))


def a_selection_limits_nothing_and_stays():
    image = _open(_render("first"))
    groups = _draw_stack(image)
    select(image, BOX)
    files = _render("second", flip=True)
    call(RELOAD, image=image, files=files)
    assert tuple(Gimp.Selection.bounds(image))[2:] == (120, 20, 190, 80)
    assert not image.get_channels()
    Gimp.Selection.none(image)
    fresh = _open(files)
    _assert_as_afresh(image, groups, fresh, _draw_stack(fresh))


def a_crop_and_a_flip_are_kept():
    for change in lambda image: image.crop(200, 120, 60, 30), lambda image: image.flip(Gimp.OrientationType.HORIZONTAL):
        image = _open(_render("uncut"))
        change(image)
        color, size = whole(image), (image.get_width(), image.get_height())
        call(RELOAD, image=image)
        assert (image.get_width(), image.get_height()) == size
        assert_alike(whole(image), color)


def the_users_own_layers_stay_and_a_pass_that_is_gone_goes():
    files = _render("own")
    subprocess.run(["oiiotool", "depth16.png", "--resample", "320x180", "-o", "own/mist.png"], check=True)
    image = _open([*files, "own/mist.png"])
    copy = image.get_layers()[0].copy()
    image.insert_layer(copy, None, 0)
    paint(copy, BOX, RED)
    copy.set_visible(False)
    for _ in range(2):
        call(RELOAD, image=image, files=files)
        assert _names(image) == [copy.get_name(), "color.png", "depth.exr"], _names(image)
    assert_alike(shown(draw(image, "sketch")), shown(draw(_open(files), "sketch")), 0)


def corrected_roles_are_remembered():
    files, roles = _render("corrected"), "roles=depth.exr=depth:planar:white"
    image = _open(files, roles)
    group = draw(image, "outline")
    call(RELOAD, image=image)
    assert_alike(shown(group), shown(draw(_open(files, roles), "outline")), 0)
    assert (shown(group) != shown(draw(_open(files), "outline"))).any()


def a_mesh_turns_from_its_remembered_camera():
    view = "elevation=50 orthographic=true"
    image = open_gears(view)
    first = call("plug-in-inkpass-list-objects", image=image)[0]

    def drawings(image):
        return [draw(image, "technical"), draw(image, "outline", f"ink=red objects='{first}'")]

    groups = drawings(image)
    call(RELOAD, image=image, settings="azimuth=55")
    call(RELOAD, image=image, settings="width=400 height=300")
    fresh = open_gears(f"{view} azimuth=55 width=400 height=300")
    _assert_as_afresh(image, groups, fresh, drawings(fresh))


def a_scan_turns_with_its_passes():
    def open_scan(view):
        file = Gio.File.new_for_path("data/samples/ammonite.nrrd")
        image = call("plug-in-inkpass-stipple", file=file, settings=f"width=200 height=160 darkness=0.7 {view}")
        return image, [image.get_layers()[0]] + ([draw(image, "hatch")] if "isosurface" in view else [])

    for passes in "", "isosurface=true":
        image, groups = open_scan(passes)
        call(RELOAD, image=image, settings="azimuth=80 width=240")
        _assert_as_afresh(image, groups, *open_scan(f"{passes} azimuth=80 width=240"))


def _write_boxes(names):
    """Two cubes, of which "left" is at the left whichever comes first."""
    faces = (0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)
    with open("boxes.obj", "w") as file:
        for index, name in enumerate(names):
            print("o", name, file=file)
            for corner in range(8):
                print("v", (corner & 1) + (name != "left") * 2, corner >> 1 & 1, corner >> 2, file=file)
            for face in faces:
                print("f", *(8 * index + corner + 1 for corner in face), file=file)
    return call("plug-in-inkpass-open-mesh", file=Gio.File.new_for_path("boxes.obj"), settings="width=320 height=180")


def objects_are_matched_by_name_even_if_listed_by_number():
    image = _write_boxes(["left", "right"])
    groups = [draw(image, "outline", f"objects={objects}") for objects in ("left", 1)]
    before = shown(groups[0])
    assert_alike(shown(groups[1]), before, 0)
    assert (shown(draw(_write_boxes(["right", "left"]), "outline", "objects=1")) != before).any()
    call(RELOAD, image=image)
    for group in groups:
        assert np.abs(shown(group) - before).mean() < 0.5


def a_failure_changes_nothing():
    image = _write_boxes(["left", "right"])
    draw(image, "hatch")
    draw(image, "outline", "objects=right")
    save(image, "boxes.xcf")
    image = load("boxes.xcf")
    image.clean_all()
    before, images = whole(image), len(Gimp.get_images()) + 1
    _write_boxes(["left", "bright"])
    for arguments, words in (
        ({"settings": "width=500"}, ("“right”", "bright", "nothing has been changed")),
        ({"settings": "asimuth=3"}, ("asimuth",)),
        ({"files": ["nowhere.obj"]}, ("nowhere.obj",)),
    ):
        message = refusal(RELOAD, image=image, **arguments)
        assert all(word in message for word in words), message
    assert not image.is_dirty()
    assert len(Gimp.get_images()) == images
    assert_alike(whole(image), before, 0)


def a_source_that_has_moved_is_found_beside_the_xcf():
    image = _open(_render("project/renders"))
    save(image, "project/work.xcf")
    os.rename("project", "moved")
    call(RELOAD, image=load("moved/work.xcf"))
    os.renames("moved/renders/color.png", "moved/alone/renamed.png")
    image = load("moved/work.xcf")
    call(RELOAD, image=image)
    assert "renamed.png" in _names(image)
    os.remove("moved/alone/renamed.png")
    assert "color.png” is gone" in refusal(RELOAD, image=load("moved/work.xcf"))


def a_drawing_of_version_1_takes_a_new_render():
    image = load("drawing-v1.xcf")
    files = _render("for-v1")
    call(RELOAD, image=image, files=files)
    group = next(layer for layer in image.get_layers() if layer.is_group())
    assert (image.get_width(), image.get_height()) == (WIDTH, HEIGHT)
    assert shown(group)[..., :3].std() > 10


run_module(globals())
