"""EXR files that OpenImageIO writes, each against its plain twin."""

import json
import os
import re
import subprocess

import numpy as np
import OpenImageIO as oiio
from drawings import Gio, call, distance, draw, load, looks, pixels, run_module, save

_color = oiio.ImageBufAlgo.resize(oiio.ImageBuf("color.png"), roi=oiio.ROI(0, 320, 0, 180, 0, 1, 0, 4))
_color = oiio.ImageBufAlgo.colorconvert(_color, "sRGB", "linear").get_pixels(oiio.FLOAT)
RGB, ALPHA = _color[..., :3].clip(0, 1), _color[..., 3:].clip(0, 1)
DEPTH = oiio.ImageBuf("depth.exr").get_pixels(oiio.FLOAT)[::2, ::2, :1]
SURFACE = (DEPTH < 1e8).astype("f4")
HALVES = SURFACE * (1 + (np.arange(320) >= 150))[None, :, None]


def _write(name, passes, **attributes):
    """@passes maps the names of channels, with commas between, to their numbers."""
    numbers = np.concatenate(list(passes.values()), axis=2).astype("f4")
    spec = oiio.ImageSpec(320, 180, numbers.shape[2], oiio.FLOAT)
    spec.channelnames = ",".join(passes).split(",")
    for key, value in attributes.items():
        spec.attribute(key, *(("float[8]", value) if isinstance(value, tuple) else (value,)))
    output = oiio.ImageOutput.create(name)
    assert output.open(name, spec) and output.write_image(numbers) and output.close()
    return name


def _render(name, rgb=RGB, alpha=ALPHA, more=None, **attributes):
    return _write(name, {"R,G,B": rgb, "A": alpha, "Z": DEPTH, **(more or {})}, **attributes)


def _open(*files, **arguments):
    return call("plug-in-inkpass-open-passes", files=list(files), **arguments)


def _sketch(*files):
    return looks(draw(_open(*files), "sketch", "fill=wash"))


def _refusal(*files):
    try:
        draw(_open(*files), "outline")
    except RuntimeError as error:
        return str(error)
    raise AssertionError("it was drawn")


PLAIN = _sketch(_render("plain.exr"))


def sunlit_and_dim_renders_keep_their_tones():
    for factor in 1 / 20, 12, 3000:
        seen = _sketch(_render("lit.exr", RGB * factor))
        assert distance(seen, PLAIN) < 2, (factor, distance(seen, PLAIN))


def a_shot_has_one_exposure():
    for frame, factor in enumerate((2, 8, 8)):
        _render(f"dawn-{frame:04}.exr", RGB * factor)
    os.makedirs("dawn", exist_ok=True)
    call("plug-in-inkpass-sequence", style="technical", inputs=["dawn-####.exr"], output="dawn/####.png")
    first, second = (pixels(load(f"dawn/000{frame}.png").get_layers()[0])[..., :3] for frame in (0, 1))
    assert first.mean() < second.mean() - 3, (first.mean(), second.mean())


def other_primaries_are_converted():
    """The matrix is that of the ACES configuration of OpenColorIO."""
    to_acescg = np.array([[0.6131, 0.3395, 0.0474], [0.0702, 0.9164, 0.0135], [0.0206, 0.1096, 0.8698]])
    primaries = 0.713, 0.293, 0.165, 0.83, 0.128, 0.044, 0.32168, 0.33767
    assert distance(_sketch(_render("untold.exr", RGB @ to_acescg.T)), PLAIN) > 0.5
    for attributes in {"chromaticities": primaries}, {"colorInteropID": "lin_ap1_scene"}:
        assert distance(_sketch(_render("aces.exr", RGB @ to_acescg.T, **attributes)), PLAIN) < 0.1


def alpha_is_premultiplied():
    """A veil looks as it does in a PNG, whose alpha is straight."""
    veil = ALPHA * np.where(HALVES == 2, 1, 0.6)
    straight = RGB / ALPHA.clip(1e-6, 1)
    encoded = np.where(straight < 0.0031308, 12.92 * straight, 1.055 * straight ** (1 / 2.4) - 0.055)
    _write("veil.png", {"R,G,B": encoded, "A": veil}, **{"oiio:UnassociatedAlpha": 1})
    wanted = _sketch("veil.png", _write("z.exr", {"Z": DEPTH}))
    assert distance(_sketch(_render("veil.exr", straight * veil, veil)), wanted) < 0.3


def _svg_size(name):
    with open(name) as svg:
        text = svg.read()
    width, height = map(float, re.search(r'width="([\d.]+)mm" height="([\d.]+)mm"', text).groups())
    return width / height, text


def wide_pixels_are_wide_in_every_output():
    image = _open(_render("wide-0001.exr", PixelAspectRatio=2.0))
    call("plug-in-inkpass-outline", image=image, svg=Gio.File.new_for_path("wide.svg"))
    for extension in "svg", "png":
        call("plug-in-inkpass-sequence", style="outline", inputs=["wide-####.exr"], output=f"frame-####.{extension}")
    for name in "wide.svg", "frame-0001.svg":
        ratio, text = _svg_size(name)
        assert abs(ratio / (2 * 320 / 180) - 1) < 0.01 and 'preserveAspectRatio="none"' in text
    _, across, down = load("frame-0001.png").get_resolution()
    assert abs(down / across - 2) < 0.01
    call("plug-in-inkpass-outline", image=image, svg=Gio.File.new_for_path("plot.svg"), plotter=True)
    tall = [float(y) for y in re.findall(r'd="M ?[\d.]+[ ,]([\d.]+)', _svg_size("plot.svg")[1])]
    assert max(tall) - min(tall) < 297 * 180 / 640


def _outline(name, more, **attributes):
    return looks(draw(_open(_render(name, more=more, **attributes)), "outline"))


def _cryptomatte(name, ids):
    return {",".join(f"{name}00.{c}" for c in "RGBA"): np.concatenate([ids * 3.7e12, SURFACE, 0 * ids, 0 * ids], axis=2)}


def the_id_pass_that_tells_most_is_taken():
    wanted = _outline("ids.exr", {"IndexOB.X": HALVES})
    assert distance(_outline("ids.exr", {}), wanted) > 0.1
    for more in (
        _cryptomatte("CryptoObject", HALVES),
        {"IndexMA.X": HALVES},
        {**_cryptomatte("CryptoObject", SURFACE), **_cryptomatte("CryptoMaterial", HALVES)},
    ):
        assert distance(_outline("ids.exr", {"IndexOB.X": 0 * HALVES, **more}), wanted) < 0.02, list(more)
    assert distance(_outline("ids.exr", {"IndexOB.X": 0 * HALVES}), _outline("ids.exr", {})) == 0


def _objects(image):
    return sorted(call("plug-in-inkpass-list-objects", image=image))


def _assert_named(image, names, chosen):
    """The names outlast saving, and choosing by one changes the drawing."""
    save(image, "named.xcf")
    drawn = []
    for each in image, load("named.xcf"):
        assert _objects(each) == names, _objects(each)
        drawn.append(looks(draw(each, "technical", f"own-colors='blue: {chosen}'")))
    assert distance(*drawn) == 0 and distance(drawn[0], looks(draw(load("named.xcf"), "technical"))) > 1


def _manifest(names):
    return {name: f"{int(np.float32(3.7e12 * n).view('u4')):08x}" for n, name in enumerate(names, 1)}


def cryptomatte_names_its_objects():
    manifest = _manifest(('Left "arm"', "Tür"))
    attributes = {"cryptomatte/3ae39a5/name": "CryptoObject", "cryptomatte/3ae39a5/manifest": json.dumps(manifest)}
    image = _open(_render("named.exr", more=_cryptomatte("CryptoObject", HALVES), **attributes))
    _assert_named(image, sorted(manifest), "tÜR")
    assert _objects(_open(_render("plain-ids.exr", more={"IndexOB.X": HALVES}))) == ["1", "2"]


def a_frame_is_stale_when_its_manifest_changes():
    attributes = {"cryptomatte/3ae39a5/name": "CryptoObject", "cryptomatte/3ae39a5/manif_file": "names.json"}
    _render("matted01.exr", more=_cryptomatte("CryptoObject", HALVES), **attributes)
    command = ["inkpass-batch", "-s", "technical", "--settings", "own-colors='blue: Door'", "-o", "blue##.png", "matted##.exr"]
    blue_sides = []
    for names in ("Door", "Wall"), ("Wall", "Door"):
        with open("names.json", "w") as sidecar:
            json.dump(_manifest(names), sidecar)
        subprocess.run(command, check=True, capture_output=True)
        drawn = oiio.ImageBuf("blue01.png").get_pixels(oiio.FLOAT)
        blue = drawn[..., 2] - drawn[..., 0]
        blue_sides.append("left" if blue[:, :150].sum() > blue[:, 150:].sum() else "right")
    assert blue_sides == ["left", "right"], blue_sides


def a_mesh_names_its_objects():
    with open("named.obj", "w") as mesh:
        mesh.write("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 1\nv 2 1 1\n")
        mesh.write("o Wall\nf 1 2 3 4\no Front door\nf 2 5 6 3\n")
    image = call("plug-in-inkpass-open-mesh", file=Gio.File.new_for_path("named.obj"), width=160, height=120)
    _assert_named(image, ["Front door", "Wall"], "front*")
    stored = load(os.path.join(os.path.dirname(__file__), "../fixtures/objects-v1.xcf"))
    _assert_named(stored, ["Front door", "Wall"], "wall")


def the_file_output_node_calls_its_color_image():
    layered = _write("node.exr", {"Image.R,Image.G,Image.B": RGB, "Image.A": ALPHA, "Depth.V": DEPTH})
    assert distance(_sketch(layered), PLAIN) == 0
    _write("Depth0007.exr", {"V": DEPTH})
    image = _open(_write("Image0007.exr", {"R,G,B": RGB, "A": ALPHA}), siblings=True)
    assert [layer.get_name() for layer in image.get_layers()] == ["Image0007.exr", "Depth0007.exr"]


def an_unknown_codec_is_named():
    knows_htj2k = subprocess.run(["pkg-config", "--atleast-version=3.4", "OpenEXR"], check=False).returncode == 0
    codec, name = (b"\x63", "99") if knows_htj2k else (b"\x0b", "HTJ2K")
    with open("plain.exr", "rb") as plain, open("new.exr", "wb") as new:
        new.write(re.sub(rb"(compression\0compression\0\x01\0\0\0).", lambda old: old[1] + codec, plain.read()))
    message = _refusal("new.exr")
    assert name in message and "ZIP" in message, message


def an_empty_view_is_called_so():
    passes = {"R,G,B": 0 * RGB, "A": 0 * ALPHA, "Z": 0 * DEPTH + 1e10, "N.X,N.Y,N.Z": 0 * RGB}
    assert "Nothing is in view" in _refusal(_write("void.exr", passes))


run_module(globals())
