# PyInstaller's recipe. It makes the program, and a checker that runs on the same files but is not shipped.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)
import contents
import licences

ROOT = contents.ROOT
ICON = str(Path(workpath, "icon.png"))
contents.draw_icon(ICON)

analysis = Analysis(
    [str(ROOT / "svmstudio" / "__main__.py"), str(Path(SPECPATH, "checker.py"))],
    pathex=[str(ROOT)],
    hiddenimports=contents.own_modules(),
    datas=contents.data_files() + copy_metadata("svmstudio"),
    excludes=contents.unused_modules(),
)
binaries, datas = contents.without_unused_qt(analysis.binaries, analysis.datas)
licences.write(Path(DISTPATH, "licences"), [Path(source) for _, source, kind in binaries if kind == "BINARY"])
modules = PYZ(analysis.pure)


def program(name, other_script, **options):
    scripts = [script for script in analysis.scripts if script[0] != other_script]
    return EXE(modules, scripts, name=name, exclude_binaries=True, **options)


program("checker", "__main__", console=True)
app = program("svmstudio", "checker", console=False, icon=None if sys.platform == "linux" else ICON)
folder = COLLECT(app, binaries, datas, name="svmstudio")
if sys.platform == "darwin":
    own = {"CFBundleTypeExtensions": ["svmscene", "svmlesson"], "LSHandlerRank": "Owner"}
    others = {"LSItemContentTypes": ["public.data"], "LSHandlerRank": "Alternate"}
    kinds = [kind | {"CFBundleTypeRole": "Editor"} for kind in (own, others)]
    BUNDLE(
        folder,
        name="svmstudio.app",
        icon=ICON,
        version=version("svmstudio"),
        info_plist={"CFBundleDocumentTypes": kinds},
    )
