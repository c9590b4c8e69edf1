"""A desktop's idle service, on the bus at the address given. It prints what happens to it."""

import sys

from PySide6.QtCore import ClassInfo, QCoreApplication, QObject, Slot
from PySide6.QtDBus import QDBusConnection

NAME = "org.freedesktop.ScreenSaver"


@ClassInfo({"D-Bus Interface": NAME})
class ScreenSaver(QObject):
    @Slot(str, str, result="uint")
    def Inhibit(self, application, reason):
        print(f"inhibited by {application}: {reason!a}", flush=True)
        return 7


if __name__ == "__main__":
    app, saver = QCoreApplication([]), ScreenSaver()
    bus = QDBusConnection.connectToBus(sys.argv[1], "private")
    bus.registerObject("/org/freedesktop/ScreenSaver", saver, QDBusConnection.RegisterOption.ExportAllSlots)
    print("ready" if bus.registerService(NAME) else "refused", flush=True)
    app.exec()
