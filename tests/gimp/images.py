"""Images in any precision and profile, filtered, masked, scaled and turned. The answer is the plain image's drawing."""

import struct

import numpy as np
from drawings import (
    Gimp,
    Gio,
    call,
    distance,
    draw,
    layers_of,
    looks,
    paint,
    redraw,
    robot,
    run_module,
    within,
)

Precision = Gimp.Precision
WASH = "fill=wash"
BARE_WASH = "fill=wash density=0"  # The least change of color moves the loose strokes.


def _prophoto():
    """An ICC profile with the primaries and the gamma of ROMM RGB."""

    def xyz(*numbers):
        return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(65536 * number) for number in numbers))

    tags = {b"wtpt": xyz(0.9642, 1, 0.8249), b"rXYZ": xyz(0.7977, 0.288, 0), b"gXYZ": xyz(0.1352, 0.7119, 0)}
    tags[b"bXYZ"] = xyz(0.0313, 0.0001, 0.8249)
    tags.update({name + b"TRC": b"curv\0\0\0\0" + struct.pack(">IH6x", 1, 461) for name in (b"r", b"g", b"b")})
    start = 132 + 12 * len(tags)
    header = struct.pack(">I4xI", start + 20 * len(tags), 0x2100000) + b"mntrRGB XYZ " + bytes(12) + b"acsp"
    header = (header.ljust(68, b"\0") + tags[b"wtpt"][8:]).ljust(128, b"\0") + struct.pack(">I", len(tags))
    table = b"".join(name + struct.pack(">II", start + 20 * index, 20) for index, name in enumerate(tags))
    return Gimp.ColorProfile.new_from_icc_profile(header + table + b"".join(tags.values()))


def _with_profile(precision, profile):
    image = robot(precision)
    assert image.convert_color_profile(profile, Gimp.ColorRenderingIntent.RELATIVE_COLORIMETRIC, False)
    return image


def every_precision_and_profile_looks_like_srgb():
    for precision in Precision.U8_NON_LINEAR, Precision.U16_NON_LINEAR, Precision.U16_LINEAR, Precision.HALF_LINEAR:
        wanted = looks(draw(robot(precision), "sketch", BARE_WASH))
        for profile in Gimp.ColorProfile.new_rgb_adobe(), _prophoto():
            group = draw(_with_profile(precision, profile), "sketch", BARE_WASH)
            assert distance(looks(group), wanted) < 2, (precision, distance(looks(group), wanted))
            names = list(layers_of(group))
            redraw(group, "seed=2")
            assert list(layers_of(group)) == names


def _count_levels(layer):
    extent = layer.get_buffer().get_extent()
    return len(np.unique(np.frombuffer(layer.get_buffer().get(extent, 1, "RGBA u16", 0), "u2")[3::4]))


def deep_images_get_deep_washes():
    for precision in Precision.U16_NON_LINEAR, Precision.FLOAT_LINEAR:
        group = draw(robot(precision), "sketch", WASH)
        assert _count_levels(layers_of(group)["Wash"]) > 1000
        redraw(group, "seed=2")
        assert _count_levels(layers_of(group)["Wash"]) > 1000


def _filter(layer, operation):
    added = Gimp.DrawableFilter.new(layer, operation, operation)
    layer.append_filter(added)
    return added


def filters_on_the_color_are_drawn():
    plain, merged, live = robot(), robot(), robot()
    _filter(merged.get_layers()[0], "gegl:invert-gamma")
    merged.get_layers()[0].merge_filters()
    inverting = _filter(live.get_layers()[0], "gegl:invert-gamma")
    images = len(Gimp.get_images())
    group = draw(live, "sketch")
    assert len(Gimp.get_images()) == images
    assert distance(looks(group), looks(draw(merged, "sketch"))) < 0.5
    inverting.set_visible(False)
    before = looks(group)
    redraw(group)
    assert distance(looks(group), looks(draw(plain, "sketch"))) < 0.5 < distance(looks(group), before)


def what_the_mask_hides_is_not_drawn():
    for style in "sketch", "outline", "hatch", "technical":
        image = robot()
        color = image.get_layers()[0]
        color.add_mask(color.create_mask(Gimp.AddMaskType.WHITE))
        paint(color.get_mask(), (0, 0, 170, 180), (0, 0, 0))
        seen = looks(draw(image, style, "paper=white"))
        assert seen[within((0, 0, 135, 180))].min() > 235, style
        assert seen[within((180, 0, 140, 180))].min() < 128, style


def _gears():
    file = Gio.File.new_for_path("data/samples/gears.glb")
    return call("plug-in-inkpass-open-mesh", file=file, width=640, height=360)


def _lines(image):
    """Of the whole image, in the size that it was opened in. Only exact edges give hidden lines."""
    settings = f"hidden=shown paper=white scale={max(image.get_width(), image.get_height()) / 640}"
    group = call("plug-in-inkpass-outline", image=image, preset="plain", settings=settings)
    assert any(name.startswith("Hidden lines") for name in layers_of(group))
    return group


def _turn_and_flip(image):
    image.rotate(Gimp.RotationType.DEGREES90)
    image.flip(Gimp.OrientationType.HORIZONTAL)


def _crop_and_scale(image):
    image.crop(400, 240, 130, 50)
    image.scale(640, 384)


def lines_follow_the_image():
    """Changing the render and then drawing gives what drawing and then changing it does."""
    Gimp.context_set_interpolation(Gimp.InterpolationType.CUBIC)
    for change in (
        lambda image: image.scale(480, 270),
        lambda image: image.scale(1000, 563),
        lambda image: image.flip(Gimp.OrientationType.HORIZONTAL),
        lambda image: image.resize(640, 300, 0, -37),
        lambda image: image.crop(640, 250, 0, 61),
        _turn_and_flip,
        _crop_and_scale,
        lambda image: (_crop_and_scale(image), _turn_and_flip(image)),
    ):
        first, second = _gears(), _gears()
        group = _lines(first)
        change(first)
        change(second)
        wanted, found = looks(group)[..., 0], looks(_lines(second))[..., 0]
        likeness = np.corrcoef(wanted.ravel(), found.ravel())[0, 1]
        assert likeness > 0.85, (likeness, wanted.shape)


def paint_on_the_depth_outranks_its_original():
    image = _gears()
    for layer in image.get_layers()[:2]:
        paint(layer, (20, 20, 60, 60), (255, 255, 255))
    image.scale(480, 270)
    seen = looks(call("plug-in-inkpass-outline", image=image, settings="paper=white"))
    assert seen[within((10, 25, 10, 20))].min() < 128


run_module(globals())
