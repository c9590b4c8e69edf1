"""Linux's two screen savers: the desktop's and the X server's. Closing its connection ends a hold.

Both go through libraries that Qt itself links to. QtDBus would connect while the window waits.
"""

import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import (
    CDLL,
    POINTER,
    Structure,
    addressof,
    byref,
    c_char_p,
    c_int,
    c_size_t,
    c_uint8,
    c_void_p,
    create_string_buffer,
    pointer,
    sizeof,
)
from urllib.parse import quote

from tableside.i18n import _

_SERVICE, _PATH = b"org.freedesktop.ScreenSaver", b"/org/freedesktop/ScreenSaver"
_STRING, _END = ord("s"), 0
_PATIENCE_MILLISECONDS = 5000
_SUSPEND = 5


def _session_bus() -> str:
    """Returns the address of the session bus.

    libdbus, left to find it, would start one where there is none.
    """
    folder = os.environ.get("XDG_RUNTIME_DIR")
    return os.environ.get("DBUS_SESSION_BUS_ADDRESS") or (f"unix:path={quote(folder)}/bus" if folder else "")


@contextmanager
def desktop_inhibited() -> Iterator[None]:
    dbus = CDLL("libdbus-1.so.3")
    dbus.dbus_connection_open_private.restype = c_void_p
    dbus.dbus_message_new_method_call.restype = c_void_p
    dbus.dbus_connection_send_with_reply_and_block.restype = c_void_p
    dbus.dbus_threads_init_default()
    address = _session_bus()
    bus = c_void_p(dbus.dbus_connection_open_private(os.fsencode(address), None) if address else None)
    if not bus:
        raise OSError("there is no session bus")
    try:
        if not dbus.dbus_bus_register(bus, None):
            raise OSError("the session bus refused the connection")
        call = c_void_p(dbus.dbus_message_new_method_call(_SERVICE, _PATH, _SERVICE, b"Inhibit"))
        name, reason = c_char_p(b"Tableside"), c_char_p(_("The players’ screen is on show").encode())
        dbus.dbus_message_append_args(call, _STRING, byref(name), _STRING, byref(reason), _END)
        # A late answer still inhibits, so the connection is kept with or without one.
        if reply := dbus.dbus_connection_send_with_reply_and_block(bus, call, _PATIENCE_MILLISECONDS, None):
            dbus.dbus_message_unref(c_void_p(reply))
        dbus.dbus_message_unref(call)
        yield
    finally:
        dbus.dbus_connection_close(bus)
        dbus.dbus_connection_unref(bus)


class _Extension(Structure):
    _fields_ = [("name", c_char_p), ("id", c_int)]


class _Request(Structure):
    _fields_ = [("parts", c_size_t), ("of", POINTER(_Extension)), ("opcode", c_uint8), ("no_reply", c_uint8)]


class _Part(Structure):
    _fields_ = [("start", c_void_p), ("length", c_size_t)]


_SCREEN_SAVER = _Extension(b"MIT-SCREEN-SAVER", 0)


@contextmanager
def x_suspended() -> Iterator[None]:
    """Stops the X server's blanking and power saving.

    The request is spelled out, as libXss is often missing.
    """
    xcb = CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = c_void_p
    connection = c_void_p(xcb.xcb_connect(None, None))
    try:
        if xcb.xcb_connection_has_error(connection):
            raise OSError("there is no X server")
        # libxcb fills in the four bytes of the header, and wants two spare parts before the first.
        body, parts = create_string_buffer(struct.pack("=4xI", True), 8), (_Part * 3)()
        parts[2] = _Part(addressof(body), sizeof(body))
        request = _Request(1, pointer(_SCREEN_SAVER), _SUSPEND, True)
        xcb.xcb_send_request(connection, 0, byref(parts, 2 * sizeof(_Part)), byref(request))
        xcb.xcb_flush(connection)
        yield
    finally:
        xcb.xcb_disconnect(connection)
