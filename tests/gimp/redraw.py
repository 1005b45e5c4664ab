"""What a redraw keeps. The answers are those of a new drawing, and of the boxes that were painted."""

import re

import numpy as np
from drawings import (
    HEIGHT,
    WIDTH,
    Gegl,
    Gimp,
    Gio,
    assert_alike,
    bend,
    call,
    draw,
    fresh,
    ink,
    inset,
    layers_of,
    load,
    outside,
    paint,
    pixels,
    redraw,
    refusal,
    robot,
    run_module,
    select,
    shape_of,
    shown,
    within,
)

THIN, WIDE = "line-width=2", "line-width=7"
BOX, OTHER = (120, 20, 70, 60), (110, 110, 90, 50)
RED = (200, 30, 10)

# How far beyond an erased line a new one may be hidden too.
REACH = 17


def an_untouched_drawing_comes_out_as_a_new_one():
    for style, change in ("sketch", "fill=wash seed=3"), ("hatch", "paper=watercolor"), ("technical", WIDE):
        group = fresh(style)
        redraw(group, change)
        wanted = fresh(style, change)
        assert list(layers_of(group)) == list(layers_of(wanted))
        assert not any(layer.get_mask() for layer in group.get_children())
        assert_alike(shown(group), shown(wanted), 0)


def no_precision_or_mode_is_taken_for_a_retouch():
    def to_bytes(image):
        image.convert_precision(Gimp.Precision.U8_NON_LINEAR)

    for precision, before, after in (
        (Gimp.Precision.U8_LINEAR, None, None),
        (Gimp.Precision.U8_NON_LINEAR, Gimp.Image.convert_grayscale, None),
        (Gimp.Precision.HALF_LINEAR, None, Gimp.Image.convert_grayscale),
        (Gimp.Precision.FLOAT_LINEAR, None, to_bytes),
    ):
        image = robot(precision)
        if before:
            before(image)
        group = draw(image, "sketch", "fill=wash markings=false")
        names = list(layers_of(group))
        if after:
            after(image)
        for settings in WIDE, THIN:
            redraw(group, settings)
        assert list(layers_of(group)) == names, (precision, list(layers_of(group)))
        assert not any(layer.get_mask() for layer in group.get_children())


def paint_and_erasures_survive_wider_lines():
    group = fresh("outline", THIN)
    lines = layers_of(group)["Contours"]
    assert pixels(lines)[within(OTHER)][..., 3].max() > 200
    paint(lines, BOX, RED)
    paint(lines, OTHER, None)
    before = shown(group)
    redraw(group)
    assert_alike(shown(group), before, 20)
    redraw(group, WIDE)

    assert list(layers_of(group))[:2] == ["Contours retouch", "Contours"]
    retouch = pixels(layers_of(group)["Contours retouch"])
    assert_alike(retouch[within(BOX)], np.full((BOX[3], BOX[2], 4), (*RED, 255)))
    assert not outside(retouch, BOX)[..., 3].any()
    assert_alike(ink(lines), ink(layers_of(fresh("outline", WIDE))["Contours"]), 0)
    mask = pixels(lines.get_mask(), "Y u8")[..., 0]
    assert not (mask * pixels(lines)[..., 3])[within(inset(OTHER, 4))].any()
    assert not outside(255 - mask, inset(OTHER, -REACH)).any()


def paint_of_the_inks_own_color_has_no_holes():
    group = fresh("outline", f"{WIDE} ink=black")
    paint(layers_of(group)["Contours"], BOX, (0, 0, 0))
    redraw(group, "line-width=1")
    assert (pixels(layers_of(group)["Contours retouch"])[within(inset(BOX, 4))] == (0, 0, 0, 255)).all()


def soft_strokes_look_as_they_did():
    for name, style, settings in ("Paper", "hatch", "paper=watercolor"), ("Lines", "sketch", ""), ("Shading", "technical", ""):
        group = fresh(style, settings)
        layer = layers_of(group)[name]
        Gimp.context_set_foreground(Gegl.Color.new("#2060c0"))
        Gimp.context_set_brush_size(40)
        Gimp.context_set_brush_hardness(0.1)
        assert Gimp.paintbrush_default(layer, [20, 40, 300, 60])
        assert Gimp.eraser_default(layer, [20, 140, 300, 120])
        before = shown(group)
        redraw(group)
        assert f"{name} retouch" in layers_of(group) and layer.get_mask()
        assert np.abs(shown(group) - before).mean() < 0.3, (name, np.abs(shown(group) - before).mean())


def opaque_paint_on_paper_keeps_its_color_on_other_paper():
    group = fresh("outline")
    paint(layers_of(group)["Paper"], (4, 4, 30, 20), (128, 128, 128))
    redraw(group, "paper=plain paper-color=yellow")
    assert (shown(group)[within((4, 4, 30, 20))] == (128, 128, 128, 255)).all()


def erasures_stay_beside_a_mask_that_is_switched_off():
    group = fresh("outline", THIN)
    lines = layers_of(group)["Contours"]
    lines.add_mask(lines.create_mask(Gimp.AddMaskType.BLACK))
    lines.set_apply_mask(False)
    paint(lines, OTHER, None)
    for settings in WIDE, "line-width=5":
        redraw(group, settings)
        assert not pixels(lines)[within(inset(OTHER, 4))][..., 3].any() and not lines.get_apply_mask()


def only_the_selection_changes():
    group = fresh("sketch")
    paint(layers_of(group)["Lines"], OTHER, RED)
    before, change = shown(group), f"{WIDE} fill=wash paper=none"
    select(group.get_image(), BOX)
    redraw(group, change)
    assert Gimp.Selection.bounds(group.get_image())[2:] == (BOX[0], BOX[1], BOX[0] + BOX[2], BOX[1] + BOX[3])
    assert_alike(outside(shown(group), BOX), outside(before, BOX), 0)
    assert_alike(shown(group)[within(BOX)], shown(fresh("sketch", change))[within(BOX)])

    Gimp.Selection.none(group.get_image())
    redraw(group)
    assert_alike(outside(shown(group), OTHER), outside(shown(fresh("sketch", change)), OTHER))
    assert (shown(group)[within(OTHER)] == (*RED, 255)).all()


def a_drawing_made_in_a_selection_stays_in_it():
    def in_a_soft_box(settings):
        image = robot()
        select(image, BOX)
        Gimp.Selection.feather(image, 12)
        return draw(image, "outline", settings)

    group, wanted = in_a_soft_box(THIN), shown(in_a_soft_box(WIDE))
    redraw(group, WIDE)
    assert_alike(shown(group), wanted, 3)
    Gimp.Selection.none(group.get_image())
    redraw(group)
    assert_alike(shown(group), wanted, 3)
    Gimp.Selection.all(group.get_image())
    redraw(group)
    assert_alike(shown(group), shown(fresh("outline", WIDE)))


def a_part_that_goes_and_comes_back_keeps_its_mask():
    group = fresh("sketch")
    fill = layers_of(group)["Fill"]
    fill.add_mask(fill.create_mask(Gimp.AddMaskType.BLACK))
    redraw(group, "fill=none searching=0 forms=false markings=false")
    assert list(layers_of(group)) == ["Lines", "Fill", "Paper"] and not pixels(fill)[..., 3].any()
    group.set_offsets(12, 7)
    redraw(group, "fill=scribble searching=0.5")
    assert list(layers_of(group)) == ["Lines", "Searching lines", "Fill", "Paper"]
    assert pixels(fill)[..., 3].any() and fill.get_mask()
    assert all(tuple(layer.get_offsets())[1:] == (12, 7) for layer in group.get_children())


def a_copy_of_the_group_is_a_drawing_of_its_own():
    group = fresh("outline", THIN)
    before, copy = shown(group), group.copy()
    group.get_image().insert_layer(copy, None, 0)
    redraw(copy, WIDE)
    assert_alike(shown(copy), shown(fresh("outline", WIDE)), 0)
    assert_alike(shown(group), before, 0)


def a_duplicate_of_the_image_finds_its_own_passes():
    image = robot()
    decoy = image.get_layers()[1].copy()
    image.insert_layer(decoy, None, 0)
    decoy.transform_flip_simple(Gimp.OrientationType.HORIZONTAL, True, 0)
    group = call("plug-in-inkpass-outline", image=image, depth=image.get_layers()[2], settings=f"scale=0.5 {THIN}")
    copy = image.duplicate().get_layers()[0]
    for each in group, copy:
        redraw(each, WIDE)
        assert_alike(shown(each), shown(fresh("outline", WIDE)), 0)


def a_deleted_layer_stays_away_and_its_duplicate_as_it_is():
    group = fresh("outline", THIN)
    image, lines = group.get_image(), layers_of(group)["Contours"]
    before, copy = ink(lines), lines.copy()
    image.insert_layer(copy, group, 0)
    image.remove_layer(lines)
    for settings in WIDE, "seed=2":
        redraw(group, settings)
        assert "Contours" not in layers_of(group)
        assert_alike(ink(copy), before, 0)


def a_changed_canvas_keeps_the_drawing_on_its_render():
    for change in lambda image: image.crop(250, 150, 40, 10), lambda image: image.resize(260, 200, -30, 12):
        group, image = fresh("outline", THIN), robot()
        paint(layers_of(group)["Contours"], BOX, RED)
        names = set(layers_of(group))
        change(group.get_image())
        change(image)
        red = (shown(group) == (*RED, 255)).all(axis=2)
        redraw(group, WIDE)
        assert red.sum() == BOX[2] * BOX[3] and (shown(group)[red] == (*RED, 255)).all()
        assert set(layers_of(group)) <= names | {"Contours retouch"}, list(layers_of(group))
        assert_alike(shown(group)[~red], shown(draw(image, "outline", WIDE))[~red])


def a_transformed_layer_is_kept_hidden():
    for change in lambda image: image.flip(Gimp.OrientationType.HORIZONTAL), lambda image: image.scale(400, 225):
        group, image = fresh("outline", THIN), robot()
        paint(layers_of(group)["Contours"], BOX, RED)
        change(group.get_image())
        change(image)
        before = ink(layers_of(group)["Contours"])
        redraw(group, WIDE)
        assert_alike(ink(layers_of(group)["Contours before redraw"]), before, 0)
        assert_alike(shown(group), shown(draw(image, "outline", WIDE)))


def paths_are_replaced_unless_edited():
    group = fresh("outline", "paths=true")
    image = group.get_image()
    edited, named = image.get_paths()[:2]
    count, shape, old = len(image.get_paths()), bend(edited), shape_of(named)
    named.set_name("Mine")
    redraw(group, "wobble=6")
    assert len(image.get_paths()) == count + 1 and shape_of(edited) == shape
    assert shape_of(image.get_path_by_name("Mine")) != old
    select(image, BOX)
    before = image.get_paths()
    redraw(group)
    assert set(before) < set(image.get_paths())


def vector_layers_follow_their_paths_or_are_refused():
    plain = "forms=false markings=false simplify=0 taper=0 wobble=0 line-width=6"
    if not hasattr(Gimp, "VectorLayer"):
        assert "3.2" in refusal("plug-in-inkpass-outline", image=robot(), settings="vector-layers=true")
        return
    group, pixel_twin = fresh("outline", f"{plain} ink=red vector-layers=true"), fresh("outline", f"{plain} ink=red")
    image = group.get_image()

    def vector_layers():
        return [layer for layer in group.get_children() if layer.is_vector_layer()]

    assert {layer.get_path() for layer in vector_layers()} == set(image.get_paths()) != set()
    red, twin_red = (shown(each)[..., 1] < 128 for each in (group, pixel_twin))
    assert (red & twin_red).sum() > 0.7 * (red | twin_red).sum() > 0
    restyled, masked = vector_layers()[:2]
    count, shape = len(vector_layers()), shape_of(restyled.get_path())
    restyled.set_name("Mine")
    restyled.set_stroke_width(9)
    masked.add_mask(masked.create_mask(Gimp.AddMaskType.WHITE))
    redraw(group, "wobble=6 vector-layers=true")
    restyled = image.get_layer_by_name("Mine")
    assert restyled.get_stroke_width() == 9 and shape_of(restyled.get_path()) != shape
    assert masked.is_valid() and len(vector_layers()) == count + 1
    assert {layer.get_path() for layer in vector_layers()} == set(image.get_paths())


def the_plotters_settings_are_remembered():
    group = fresh("outline", "svg=first.svg plotter=true sheet=custom sheet-width=123 sheet-height=77")
    redraw(group, "svg=second.svg")
    with open("second.svg") as svg:
        assert 'width="123mm" height="77mm"' in svg.read()
    redraw(group, WIDE)


def version_1_keeps_its_retouch():
    """Its lines are not those of today, so the retouch cannot be lifted off them."""
    group = load("drawing-v1.xcf").get_layers()[0]
    paint(group.get_children()[0], (2, 2, 20, 10), RED)
    before = ink(group.get_children()[0])
    redraw(group, "seed=5")
    assert_alike(ink(layers_of(group)["Lines before redraw"]), before, 0)


def a_group_without_stored_pixels_is_compared_with_its_settings():
    group = fresh("outline", THIN)
    record = bytes(group.get_parasite("inkpass-drawing").get_data()).decode()
    record = re.sub(r"\[(output|parts|places|names)\][^\[]*", "", record).replace("version=2", "version=1")
    group.attach_parasite(Gimp.Parasite.new("inkpass-drawing", Gimp.PARASITE_PERSISTENT, list(record.encode())))
    for layer in group.get_children():
        layer.detach_parasite("inkpass-pixels")
    paint(layers_of(group)["Contours"], BOX, RED)
    redraw(group, WIDE)
    assert (shown(group)[within(BOX)] == (*RED, 255)).all()
    assert_alike(outside(shown(group), BOX), outside(shown(fresh("outline", WIDE)), BOX))


def paint_keeps_the_filters_of_its_layer():
    group = fresh("outline", THIN)
    lines = layers_of(group)["Contours"]
    paint(lines, BOX, RED)
    lines.append_filter(Gimp.DrawableFilter.new(lines, "gegl:invert-gamma", "Invert"))
    before = shown(group)
    redraw(group)
    assert_alike(shown(group), before, 20)


def version_2_opens_whole():
    """Its Contours were painted red in BOX and erased in OTHER, after an outline was drawn in the upper 170 rows."""
    group = load("drawing-v2.xcf").get_layers()[0]
    redraw(group, f"{WIDE} forms=false markings=false")
    lines = layers_of(group)["Contours"]
    assert (pixels(layers_of(group)["Contours retouch"])[within(BOX)] == (*RED, 255)).all()
    assert not (pixels(lines.get_mask(), "Y u8")[..., 0] * pixels(lines)[..., 3])[within(inset(OTHER, 4))].any()
    assert (shown(group)[:170, :, 3] == 255).all() and not shown(group)[170:].any()
    assert sorted(path.get_name() for path in group.get_image().get_paths()) == ["Borders", "Contours", "Occlusions"]


def a_stipple_is_unsaved_and_redrawn_from_its_scan():
    def stipple(settings):
        scan = Gio.File.new_for_path("data/samples/ammonite.nrrd")
        return call("plug-in-inkpass-stipple", file=scan, settings=f"width={WIDTH} height={HEIGHT} {settings}")

    image = stipple("")
    assert image.is_dirty()
    redraw(image.get_layers()[0], "azimuth=70")
    assert_alike(shown(image.get_layers()[0]), shown(stipple("azimuth=70").get_layers()[0]), 0)


def mistakes_are_named_and_change_nothing():
    group = fresh("outline")
    image = group.get_image()
    image.clean_all()
    for drawing, settings, words in (
        (image.get_layers()[1], "", "not a group that Inkpass drew"),
        (fresh("outline"), "", "not a group that Inkpass drew"),
        (group, "widht=3", "line-width"),
        (group, "svg=figure.pdf", "figure.pdf"),
        (group, "plotter=true", "no file for the plot"),
    ):
        try:
            call("plug-in-inkpass-redraw", image=image, drawing=drawing, settings=settings)
        except RuntimeError as error:
            assert words in str(error) and not image.is_dirty(), error
        else:
            raise AssertionError(f"{settings} was accepted")


run_module(globals())
