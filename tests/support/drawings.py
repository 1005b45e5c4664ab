"""Helpers for tests that run in GIMP's Python and look at a drawing's layers."""

import traceback

import gi
import numpy as np

gi.require_version("Gimp", "3.0")
gi.require_version("Gegl", "0.4")
from gi.repository import Gegl, Gimp, Gio

Gegl.init(None)

WIDTH, HEIGHT = 320, 180


def call(name, **arguments):
    procedure = Gimp.get_pdb().lookup_procedure(name)
    config = procedure.create_config()
    for key, value in arguments.items():
        config.set_property(key, value)
    result = procedure.run(config)
    if result.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(result.index(1))
    return result.index(1) if result.length() > 1 else None


def refusal(name, **arguments):
    """The message with which a call fails."""
    try:
        call(name, **arguments)
    except RuntimeError as error:
        return str(error)
    raise AssertionError(f"{name} succeeded")


def load(path):
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, Gio.File.new_for_path(path))


def save(image, path):
    assert Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, Gio.File.new_for_path(path), None)


_robot = []


def robot(precision=Gimp.Precision.U8_NON_LINEAR):
    if not _robot:
        _robot.append(call("plug-in-inkpass-open-passes", files=["color.png", "depth16.png"]))
        Gimp.context_set_interpolation(Gimp.InterpolationType.NONE)
        _robot[0].scale(WIDTH, HEIGHT)
        _robot[0].get_layers()[1].detach_parasite("inkpass-shape")
    image = _robot[0].duplicate()
    if image.get_precision() != precision:
        image.convert_precision(precision)
    return image


def draw(image, style, settings=""):
    return call(f"plug-in-inkpass-{style}", image=image, settings=f"scale=0.5 {settings}")


def redraw(group, settings=""):
    assert call("plug-in-inkpass-redraw", image=group.get_image(), drawing=group, settings=settings) == group


def layers_of(group):
    """All layers within, from the top, by name."""
    found = {}
    for child in group.get_children():
        found.update(layers_of(child) if child.is_group() else {child.get_name(): child})
    return found


def pixels(drawable, form="R'G'B'A u8"):
    width, height = drawable.get_width(), drawable.get_height()
    data = drawable.get_buffer().get(Gegl.Rectangle.new(0, 0, width, height), 1, form, Gegl.AbyssPolicy.NONE)
    return np.frombuffer(data, np.uint8).reshape(height, width, -1).astype(int)


def ink(drawable):
    """Its colors times their alpha, so that those of transparent pixels do not count."""
    return pixels(drawable, "R'aG'aB'aA u8")


def shown(group):
    """How the group looks by itself."""
    copy = group.get_image().duplicate()
    for index, layer in enumerate(copy.get_layers()):
        layer.set_lock_visibility(False)
        layer.set_visible(index == group.get_image().get_item_position(group))
    seen = ink(Gimp.Layer.new_from_visible(copy, copy, "seen"))
    copy.delete()
    return seen


def whole(image):
    """All that the image shows."""
    copy = image.duplicate()
    seen = ink(Gimp.Layer.new_from_visible(copy, copy, "seen"))
    copy.delete()
    return seen


def open_gears(view=""):
    file = Gio.File.new_for_path("data/samples/gears.glb")
    return call("plug-in-inkpass-open-mesh", file=file, settings=f"width={WIDTH} height={HEIGHT} {view}")


def fresh(style, settings="", precision=Gimp.Precision.U8_NON_LINEAR):
    return draw(robot(precision), style, settings)


def assert_alike(first, second, levels=2):
    assert first.shape == second.shape, f"{first.shape} is not {second.shape}"
    wrong = np.argwhere((np.abs(first - second) > levels).any(axis=-1))
    assert not len(wrong), f"{len(wrong)} differ, as at {wrong[0]}: {first[tuple(wrong[0])]}, {second[tuple(wrong[0])]}"


def within(box):
    x, y, width, height = box
    return np.s_[y : y + height, x : x + width]


def inset(box, margin):
    return box[0] + margin, box[1] + margin, box[2] - 2 * margin, box[3] - 2 * margin


def outside(picture, box):
    rest = picture.copy()
    rest[within(box)] = 0
    return rest


def select(image, box):
    image.select_rectangle(Gimp.ChannelOps.REPLACE, *box)


def paint(drawable, box, color):
    """Paints over a box of the image, or for None erases it."""
    select(drawable.get_image(), box)
    if color is None:
        assert drawable.edit_clear()
    else:
        Gimp.context_set_foreground(Gegl.Color.new("#{:02x}{:02x}{:02x}".format(*color)))
        assert drawable.edit_fill(Gimp.FillType.FOREGROUND)
    Gimp.Selection.none(drawable.get_image())


def bend(path):
    """Edits a path, and returns what tells it from others."""
    path.stroke_translate(path.get_strokes()[0], 3, 4)
    return shape_of(path)


def shape_of(path):
    return [list(path.stroke_get_points(stroke).controlpoints) for stroke in path.get_strokes()]


def looks(group):
    """How the group looks by itself, in sRGB whatever the image's profile."""
    copy = group.get_image().duplicate()
    for index, layer in enumerate(copy.get_layers()):
        if index != group.get_image().get_item_position(group):
            copy.remove_layer(layer)
    copy.flatten()
    copy.convert_precision(Gimp.Precision.FLOAT_NON_LINEAR)
    if copy.get_base_type() == Gimp.ImageBaseType.RGB:
        copy.convert_color_profile(Gimp.ColorProfile.new_rgb_srgb(), Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
    seen = pixels(copy.get_layers()[0], "R'G'B' u8")
    copy.delete()
    return seen


def distance(first, second, block=10):
    """The mean difference in levels between squares of so many pixels, in which single marks do not count."""
    rows, columns = first.shape[0] // block, first.shape[1] // block
    change = (first - second)[: rows * block, : columns * block]
    return np.abs(change.reshape(rows, block, columns, block, -1).mean(axis=(1, 3))).mean()


def run_module(names):
    """Runs the functions that the calling file defines, but for those that start with an underscore."""
    own = ((name, test) for name, test in list(names.items()) if getattr(test, "__module__", None) == names["__name__"])
    run((name.replace("_", " "), test) for name, test in own if not name.startswith("_"))


def run(tests):
    """Leaves a line for each test in results.txt: its name, or that and a file with its traceback."""
    with open("results.txt", "w") as results:
        for number, (name, test) in enumerate(tests):
            try:
                test()
                print(name, file=results)
            except Exception:  # noqa: BLE001
                with open(f"failure-{number}.txt", "w") as failure:
                    traceback.print_exc(-2, file=failure)
                print(name, f"failure-{number}.txt", sep="\t", file=results)
    for image in Gimp.get_images():
        image.delete()
