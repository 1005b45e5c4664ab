"""Runs in GIMP for holds_channels. It reads the layers' own numbers, which any export would round."""

import os

import numpy as np
import OpenImageIO as oiio
from gi.repository import Gegl, Gimp


def channels_of_file(path):
    config = oiio.ImageSpec()
    config.attribute("oiio:UnassociatedAlpha", 1)
    reader, part = oiio.ImageInput.open(path, config), 0
    while reader.seek_subimage(part, 0):
        image = oiio.ImageBuf(path, part, 0, config)
        image.read(part, 0, True, oiio.FLOAT)
        pixels = image.get_pixels(oiio.FLOAT, image.roi_full)
        yield from zip(image.spec().channelnames, np.moveaxis(pixels, 2, 0))
        part += 1


def channels_of_layers(path):
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-inkpass-open-passes")
    config = procedure.create_config()
    config.set_property("files", [path])
    image = procedure.run(config).index(1)
    width, height = image.get_width(), image.get_height()
    for layer in image.get_layers():
        _, x, y = layer.get_offsets()
        data = layer.get_buffer().get(Gegl.Rectangle.new(-x, -y, width, height), 1, None, Gegl.AbyssPolicy.NONE)
        yield from np.moveaxis(np.frombuffer(data, "f4").reshape(height, width, -1), 2, 0)
    image.delete()


def same(a, b):
    return a.shape == b.shape and all(np.array_equal(a[::n], b[::n], equal_nan=True) for n in (37, 1))


paths = os.environ["PAIRS"].split("\n")
for opened, read in zip(paths[::2], paths[1::2]):
    found, wanted = list(channels_of_layers(opened)), list(channels_of_file(read))
    lost = [name for name, pixels in wanted if not any(same(pixels, other) for other in found)]
    print(f"lost {lost}" if lost or not wanted else "all channels found", "in", read, flush=True)
