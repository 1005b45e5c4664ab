"""The sample ammonite, stippled on a turntable, as numbered files. From the project's folder:

./run exec gimp-console -i --batch-interpreter=python-fu-eval --quit -b - <data/scripts/turntable.py
"""

from gi.repository import Gimp


def draw_turntable(volume: str, output: str) -> None:
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-inkpass-sequence")
    config = procedure.create_config()
    config.set_property("style", "stipple")
    config.set_property("inputs", [volume])
    config.set_property("output", output)
    config.set_property("turn", 45)
    config.set_property("settings", "width=540 height=540")
    result = procedure.run(config)
    if result.index(0) != Gimp.PDBStatusType.SUCCESS:
        raise RuntimeError(Gimp.get_pdb().get_last_error())


draw_turntable("data/samples/ammonite.nrrd", "out/ammonite-##.png")
