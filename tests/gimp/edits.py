"""Applies seeded random edits to a drawing's group, redraws it twice, and finds every edit still there.

An edit is given the group, one of its layers, a cell of the drawing that no other edit has, and the random source. It
returns a function that checks it. Painting comes first, since the other edits may lock or move the layer.
"""

import random

import numpy as np
from drawings import (
    Gimp,
    assert_alike,
    bend,
    fresh,
    ink,
    inset,
    layers_of,
    paint,
    pixels,
    redraw,
    run,
    select,
    shape_of,
    within,
)

CASES = 24
CELLS = [(x + 20, y + 20, 66, 50) for x in (0, 106, 212) for y in (0, 90)]


def paints(group, layer, cell, chance):
    color = [chance.randrange(230) for _ in range(3)]
    paint(layer, cell, color)

    def check():
        """A redraw within a selection may have taken a part of it to a layer of its own."""
        above = [other for name, other in layers_of(group).items() if name.startswith(f"{layer.get_name()} retouch")]
        found = np.max([ink(other) for other in above], axis=0)
        assert_alike(found[within(cell)], np.full((cell[3], cell[2], 4), (*color, 255)), 3)

    return check


def erases(group, layer, cell, chance):
    inked = pixels(layer)[..., 3] > 64
    erased = np.zeros_like(inked)
    erased[within(cell)] = inked[within(cell)]
    erased[within(inset(cell, 4))] |= np.roll(inked, (1, 1), (0, 1))[within(inset(cell, 4))]
    paint(layer, cell, None)

    def check():
        assert not erased.any() or not pixels(layer.get_mask(), "Y u8")[erased].any()

    return check


def masks(group, layer, cell, chance):
    if not layer.get_mask():
        layer.add_mask(layer.create_mask(Gimp.AddMaskType.WHITE))
    mask = layer.get_mask()
    paint(mask, cell, (150, 150, 150))
    before = pixels(mask, "Y u8")[within(cell)]
    return lambda: assert_alike(pixels(layer.get_mask(), "Y u8")[within(cell)], before, 0)


def equal(read):
    """A check that what is read now will be read again."""
    before = read()

    def check():
        assert read() == before, f"{before} became {read()}"

    return check


def duplicates(group, layer, cell, chance):
    copy = layer.copy()
    group.get_image().insert_layer(copy, group, chance.randrange(len(group.get_children()) + 1))
    return equal(lambda: (copy.get_parent(), pixels(copy).tobytes()))


def filters(group, layer, cell, chance):
    item = chance.choice([layer, group])
    item.append_filter(Gimp.DrawableFilter.new(item, "gegl:gaussian-blur", "Soft"))
    return equal(lambda: item.get_filters()[-1].get_id())


def renames(group, layer, cell, chance):
    item = chance.choice([layer, group])
    item.set_name(f"Tusche é {chance.random()}")
    return equal(item.get_name)


def sets(group, layer, cell, chance):
    item = chance.choice([layer, group])
    name, value = chance.choice(
        [
            ("color_tag", Gimp.ColorTag.VIOLET),
            ("opacity", 40),
            ("mode", Gimp.LayerMode.MULTIPLY),
            ("visible", False),
        ]
    )
    getattr(item, f"set_{name}")(value)
    return equal(getattr(item, f"get_{name}"))


def moves(group, layer, cell, chance):
    item = chance.choice([layer, group])
    x, y = tuple(item.get_offsets())[1:]
    item.set_offsets(x + chance.randint(-30, 30), y + chance.randint(-30, 30))


def reorders(group, layer, cell, chance):
    group.get_image().reorder_item(layer, group, chance.randrange(len(group.get_children())))


def nests(group, layer, cell, chance):
    inner = Gimp.GroupLayer.new(group.get_image(), "Inner")
    group.get_image().insert_layer(inner, group, 0)
    group.get_image().reorder_item(layer, inner, 0)


def edits_a_path(group, layer, cell, chance):
    path = group.get_image().get_paths()[0]
    bend(path)
    return equal(lambda: (path in group.get_image().get_paths(), shape_of(path)))


def locks(group, layer, cell, chance):
    item, name = chance.choice([layer, group]), chance.choice(["content", "position", "visibility", "alpha"])
    getattr(item, f"set_lock_{name}")(True)
    return equal(getattr(item, f"get_lock_{name}"))


IN_CELLS = [paints, erases, masks]
OTHERS = [duplicates, filters, renames, sets, moves, reorders, nests, edits_a_path, locks]


def try_case(seed):
    chance = random.Random(seed)
    style = chance.choice(["sketch", "outline", "hatch", "technical"])
    precision = chance.choice([Gimp.Precision.U8_NON_LINEAR, Gimp.Precision.FLOAT_LINEAR])
    group = fresh(style, "paths=true", precision)
    image, own = group.get_image(), layers_of(group)
    edits = [(chance.choice(IN_CELLS), cell) for cell in chance.sample(CELLS, 3)]
    edits += [(edit, None) for edit in OTHERS if chance.random() < 0.5]
    checks = [edit(group, chance.choice(list(own.values())), cell, chance) for edit, cell in edits]

    before = list(layers_of(group).values())
    checks.append(equal(lambda: [layer for layer in layers_of(group).values() if layer in before]))
    checks.append(equal(lambda: [(layer.get_parent(), tuple(layer.get_offsets()), layer.get_name()) for layer in before]))

    if chance.random() < 0.5:
        select(image, (chance.randrange(200), chance.randrange(100), 100, 70))
    redraw(group, f"line-width={chance.uniform(1, 8):.1f}")
    Gimp.Selection.none(image)
    change = f"line-width={chance.uniform(1, 8):.1f} seed={chance.randrange(99)}"
    redraw(group, change)

    for check in filter(None, checks):
        check()
    for name, wanted in layers_of(fresh(style, change, precision)).items():
        assert name not in own or np.abs(ink(own[name]) - ink(wanted)).max() <= 1, f"{name} is not redrawn"


run((f"random edits survive a redraw: case {seed}", lambda seed=seed: try_case(seed)) for seed in range(CASES))
