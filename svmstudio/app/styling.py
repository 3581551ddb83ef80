"""The look of the controls. Every colour comes from the figure's theme."""

from string import Template

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from svmstudio.figure.theme import Theme
from svmstudio.resource_files import RESOURCES

ICONS = RESOURCES / "icons"
ICON_PIXELS = 72


def blend(under: str, over: str, share: float) -> str:
    pairs = zip(QColor(under).getRgbF(), QColor(over).getRgbF(), strict=True)  # type: ignore[call-overload]
    return QColor.fromRgbF(*(a + share * (b - a) for a, b in pairs)).name()


def apply_theme(app: QApplication, theme: Theme) -> None:
    """Widgets that paint themselves read the palette: PlaceholderText is muted, and Disabled is dimmed."""
    accent, warning = sorted(theme.classes[:2], key=lambda colour: QColor(colour).red())
    greys = {"panel": 0.035, "hover": 0.09, "line": 0.12, "edge": 0.26, "dim": 0.36}
    colours = {name: blend(theme.paper, theme.ink, share) for name, share in greys.items()} | {
        "paper": theme.paper,
        "ink": theme.ink,
        "muted": theme.muted,
        "accent": accent,
        "tint": blend(theme.paper, accent, 0.12),
        "soft": blend(theme.paper, accent, 0.4),
        "warning": warning,
        "warning_tint": blend(theme.paper, warning, 0.1),
    }
    sheet = Template((RESOURCES / "window.qss").read_text("utf-8")).substitute(
        colours, icons=ICONS.as_posix()
    )
    if app.styleSheet() == sheet:
        return
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours["panel"]), QColor(colours["panel"]))
    for name, roles in {
        "paper": (role.Base, role.ToolTipBase, role.HighlightedText),
        "panel": (role.AlternateBase,),
        "ink": (role.Text, role.WindowText, role.ButtonText, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
        "tint": (role.Midlight,),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colours[name]))
    for each in (role.Text, role.WindowText, role.ButtonText, role.PlaceholderText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours["dim"]))
    app.setStyle("Fusion")
    app.setPalette(palette)
    app.setStyleSheet(sheet)


def icon(name: str) -> QIcon:
    """A line drawing from resources/icons, in the colour of the text."""
    ink = QApplication.palette().text().color().name()
    drawing = (ICONS / f"{name}.svg").read_bytes().replace(b"currentColor", ink.encode())
    pixmap = QPixmap(ICON_PIXELS, ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    return QIcon(pixmap)
