"""Small controls shared by Clew's Qt views. They show untrusted text as text."""

from __future__ import annotations

import html
from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QPushButton, QToolButton, QVBoxLayout, QWidget

from browser.shell.icons import icon


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """A label that never renders HTML. `role` is title, heading, muted or danger."""
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    return widget


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def tooltip_text(*lines: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it HTML and escape it."""
    body = "<br>".join(html.escape(shortened(line, 100)) for line in lines if line)
    return f"<p style='white-space:pre'>{body}</p>"


def menu_text(text: str, limit: int = 48) -> str:
    """In a menu `&` marks a mnemonic and a tab starts the shortcut column."""
    return shortened(" ".join(text.split()), limit).replace("&", "&&")


def icon_button(name: str, title: str, clicked: Callable[[], object] | None = None) -> QToolButton:
    button = QToolButton()
    button.setIcon(icon(name))
    button.setIconSize(QSize(16, 16))
    button.setFixedSize(28, 28)
    button.setToolTip(title)
    button.setAccessibleName(title)
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if clicked:
        button.clicked.connect(lambda: clicked())
    return button


def push_button(title: str, clicked: Callable[[], object], primary: bool = False) -> QPushButton:
    button = QPushButton(title)
    button.setProperty("primary", primary)
    button.setAutoDefault(False)
    button.clicked.connect(lambda: clicked())
    return button


class Menu(QMenu):
    """A menu with rounded corners where the desktop can draw them."""

    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(title, parent)
        # Without a compositor, X11 paints translucent corners black.
        if QGuiApplication.platformName() != "xcb":
            self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground)
            self.setWindowFlags(
                self.windowFlags() | Qt.WindowType.FramelessWindowHint | Qt.WindowType.NoDropShadowWindowHint
            )
            self.setProperty("rounded", True)

    def add(self, title: str, chosen: Callable[[], object], enabled: bool = True) -> QAction:
        action = self.addAction(title)
        action.setEnabled(enabled)
        action.triggered.connect(lambda: chosen())
        return action

    def show_once(self, position: QPoint) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.popup(position)


class Card(QWidget):
    """A rounded surface with a soft shadow, floating inside a window. Lay its content out in `body`."""

    SHADOW = 12

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.body = QFrame()
        self.body.setObjectName("card")
        self.body.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(self.SHADOW, self.SHADOW - 4, self.SHADOW, self.SHADOW + 4)
        layout.addWidget(self.body)
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for inset in range(0, self.SHADOW + 2, 2):
                painter.setBrush(QColor(0, 0, 0, 2 + inset // 2))
                radius = 12 + self.SHADOW - inset
                painter.drawRoundedRect(self.rect().adjusted(inset, inset, -inset, -inset), radius, radius)
