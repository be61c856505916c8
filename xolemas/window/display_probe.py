"""A program that fails, with Qt's reason, if no window can open."""

from PySide6.QtGui import QGuiApplication

if __name__ == "__main__":
    QGuiApplication([])
