"""Fusion, with what Qt paints for us redrawn: menus, tabs, scroll bars, separators and tooltips."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QApplication,
    QProxyStyle,
    QStyle,
    QStyleOption,
    QStyleOptionComplex,
    QStyleOptionMenuItem,
    QStyleOptionSlider,
    QWidget,
)

from tableside.ui.base import theme
from tableside.ui.base.theme import colour, draw_icon, px, text_font
from tableside.ui.widgets.painting import (
    CENTRE,
    DISABLED_OPACITY,
    RIGHT,
    draw_box,
    draw_text,
    text_width,
)

_NAME = "tableside"
_Metric, _Part, _State = QStyle.PixelMetric, QStyle.SubControl, QStyle.StateFlag
_Primitive, _Control = QStyle.PrimitiveElement, QStyle.ControlElement
_Item = QStyleOptionMenuItem.MenuItemType

_METRICS = {
    _Metric.PM_DockWidgetSeparatorExtent: 5,
    _Metric.PM_SplitterWidth: 5,
    _Metric.PM_ScrollBarExtent: 10,
    _Metric.PM_MenuHMargin: 4,
    _Metric.PM_MenuVMargin: 4,
    _Metric.PM_MenuBarItemSpacing: 0,
    _Metric.PM_MenuBarHMargin: 1,
    _Metric.PM_ToolTipLabelFrameWidth: 4,
}
_PANELS = {_Primitive.PE_PanelMenu: "panel", _Primitive.PE_PanelTipLabel: "raised"}
_UNPAINTED = {_Primitive.PE_FrameMenu, _Primitive.PE_FrameStatusBarItem, _Primitive.PE_FrameTabBarBase}
_FLAT = {_Control.CE_MenuBarEmptyArea, _Control.CE_ToolBar}


def _install_style(app: QApplication) -> None:
    if app.style().objectName() != _NAME:
        style = _Style("Fusion")
        style.setObjectName(_NAME)
        app.setStyle(style)


class _Style(QProxyStyle):
    def pixelMetric(
        self, metric: QStyle.PixelMetric, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> int:
        if metric in _METRICS:
            return px(_METRICS[metric])
        return super().pixelMetric(metric, option, widget)

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if element in _PANELS:
            draw_box(painter, option.rect, _PANELS[element], "border", radius=0)
        elif element == _Primitive.PE_IndicatorDockWidgetResizeHandle:
            if option.state & _State.State_MouseOver:
                draw_box(painter, option.rect.adjusted(1, 1, -1, -1), "border", radius=1)
        elif element not in _UNPAINTED:
            super().drawPrimitive(element, option, painter, widget)

    def drawControl(
        self,
        element: QStyle.ControlElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if element in _FLAT:
            painter.fillRect(option.rect, colour("window"))
        elif element == _Control.CE_MenuBarItem and isinstance(option, QStyleOptionMenuItem):
            _draw_menu_title(painter, option)
        elif element == _Control.CE_MenuItem and isinstance(option, QStyleOptionMenuItem):
            _draw_menu_item(painter, option)
        elif element == _Control.CE_TabBarTabShape:
            if option.state & _State.State_Selected:
                draw_box(painter, option.rect.adjusted(0, 2, 0, -1), "accent_fill", "accent")
        elif element != _Control.CE_MenuEmptyArea:
            super().drawControl(element, option, painter, widget)

    def sizeFromContents(
        self, type: QStyle.ContentsType, option: QStyleOption, size: QSize, widget: QWidget | None = None
    ) -> QSize:
        if isinstance(option, QStyleOptionMenuItem):
            title, _tab, key = _menu_text(option).partition("\t")
            if type == QStyle.ContentsType.CT_MenuBarItem:
                return QSize(text_width(title) + px(18), px(23))
            if type == QStyle.ContentsType.CT_MenuItem:
                # The menu adds the width of its widest key by itself.
                width = min(text_width(title), px(420)) + px(64 if key else 50)
                return QSize(width, px(9 if option.menuItemType == _Item.Separator else 24))
        return super().sizeFromContents(type, option, size, widget)  # type: ignore[arg-type]

    def subControlRect(
        self,
        control: QStyle.ComplexControl,
        option: QStyleOptionComplex,
        part: QStyle.SubControl,
        widget: QWidget | None = None,
    ) -> QRect:
        if control == QStyle.ComplexControl.CC_ScrollBar and isinstance(option, QStyleOptionSlider):
            return _scroll_bar_part(option, part)
        return super().subControlRect(control, option, part, widget)  # type: ignore[arg-type]

    def drawComplexControl(
        self,
        control: QStyle.ComplexControl,
        option: QStyleOptionComplex,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if control != QStyle.ComplexControl.CC_ScrollBar or not isinstance(option, QStyleOptionSlider):
            super().drawComplexControl(control, option, painter, widget)
        elif option.maximum > option.minimum:
            handle = _scroll_bar_part(option, _Part.SC_ScrollBarSlider).adjusted(2, 2, -2, -2)
            in_use = option.state & (_State.State_MouseOver | _State.State_Sunken)
            draw_box(painter, handle, "muted" if in_use else "bar", radius=3)


def _scroll_bar_part(option: QStyleOptionSlider, part: QStyle.SubControl) -> QRect:
    """Returns where a part of a scroll bar is. The bar has no arrows, so the groove is its whole length."""
    upright = option.orientation == Qt.Orientation.Vertical
    length = option.rect.height() if upright else option.rect.width()
    span = option.maximum - option.minimum
    handle = min(length, max(px(28), length * option.pageStep // max(1, span + option.pageStep)))
    start = QStyle.sliderPositionFromValue(
        option.minimum, option.maximum, option.sliderPosition, length - handle, option.upsideDown
    )
    offset, extent = {
        _Part.SC_ScrollBarGroove: (0, length),
        _Part.SC_ScrollBarSlider: (start, handle),
        _Part.SC_ScrollBarSubPage: (0, start),
        _Part.SC_ScrollBarAddPage: (start + handle, length - start - handle),
    }.get(part, (0, 0))
    if upright:
        return QRect(0, offset, option.rect.width(), extent)
    return QRect(offset, 0, extent, option.rect.height())


def _menu_text(option: QStyleOptionMenuItem) -> str:
    return "&".join(piece.replace("&", "") for piece in option.text.split("&&"))


def _draw_menu_title(painter: QPainter, option: QStyleOptionMenuItem) -> None:
    selected = option.state & _State.State_Selected
    painter.fillRect(option.rect, colour("window"))
    if selected:
        draw_box(painter, option.rect, "raised", "border")
    draw_text(painter, option.rect, _menu_text(option), "text" if selected else "muted", align=CENTRE)


def _draw_menu_item(painter: QPainter, option: QStyleOptionMenuItem) -> None:
    rect = option.rect
    if option.menuItemType == _Item.Separator:
        painter.fillRect(rect.x() + px(6), rect.center().y(), rect.width() - px(12), 1, colour("border"))
        return
    painter.save()
    if not option.state & _State.State_Enabled:
        painter.setOpacity(DISABLED_OPACITY)
    elif option.state & _State.State_Selected:
        draw_box(painter, rect, "accent_fill", "accent", radius=4)
    if option.checked:
        draw_icon(painter, "tick", QRect(rect.x() + px(7), rect.y(), px(12), rect.height()), colour("accent"))
    if option.menuItemType == _Item.SubMenu:
        arrow = QRect(rect.right() - px(18), rect.y(), px(12), rect.height())
        draw_icon(painter, "right", arrow, colour("muted"))
    title, _tab, key = _menu_text(option).partition("\t")
    line = rect.adjusted(px(25), 0, -px(10), 0)
    draw_text(painter, line, key, "muted", text_font(12), RIGHT)
    draw_text(painter, line.adjusted(0, 0, -text_width(key) - px(8), 0), title)
    painter.restore()


def dress(app: QApplication, name: str, text_scale: float = 1.0) -> None:
    """Gives the application this style, in the theme "dark" or "light"."""
    _install_style(app)
    theme.apply(app, name, text_scale)
