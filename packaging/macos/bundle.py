"""What Tableside.app holds where, and what it tells macOS about itself."""

import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import recipe

APP = f"{recipe.NAME}.app"
# Set by Qt.
OLDEST_MACOS = (12, 0)
CAMPAIGN_TYPE = "org.tableside.campaign"

# All under Contents. launcher.c knows the place of Python too.
EXECUTABLE = f"MacOS/{recipe.NAME}"
ICON = f"Resources/{recipe.NAME}.icns"
NOTICES = "Resources/licences"
PYTHON_HOME = "Resources/python"
INTERPRETER = f"{PYTHON_HOME}/bin/python3"
STANDARD_LIBRARY = f"{PYTHON_HOME}/lib/python{recipe.PYTHON}"
SITE = f"{STANDARD_LIBRARY}/site-packages"

# The PNG entries of an .icns file, with their widths. The last four are for Retina screens.
ICON_WIDTHS = {b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
ICON_WIDTHS |= {b"ic11": 32, b"ic12": 64, b"ic13": 256, b"ic14": 512}


def icns(pngs: Mapping[int, Path]) -> bytes:
    def entry(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">4sI", kind, 8 + len(body)) + body

    return entry(
        b"icns", b"".join(entry(kind, pngs[size].read_bytes()) for kind, size in ICON_WIDTHS.items())
    )


def info() -> dict[str, Any]:
    icon, campaign = Path(ICON).name, f"{recipe.NAME} campaign"
    return {
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundlePackageType": "APPL",
        "CFBundleIdentifier": f"org.tableside.{recipe.NAME}",
        "CFBundleName": recipe.NAME,
        "CFBundleExecutable": Path(EXECUTABLE).name,
        "CFBundleIconFile": icon,
        "CFBundleVersion": recipe.VERSION,
        "CFBundleShortVersionString": recipe.VERSION,
        "CFBundleDevelopmentRegion": "en",
        # The system's own dialogs then speak the user's language.
        "CFBundleAllowMixedLocalizations": True,
        "LSApplicationCategoryType": "public.app-category.role-playing-games",
        "LSMinimumSystemVersion": ".".join(map(str, OLDEST_MACOS)),
        "NSPrincipalClass": "NSApplication",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": campaign,
                "CFBundleTypeRole": "Editor",
                "CFBundleTypeIconFile": icon,
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [CAMPAIGN_TYPE],
            }
        ],
        "UTExportedTypeDeclarations": [
            {
                "UTTypeIdentifier": CAMPAIGN_TYPE,
                "UTTypeDescription": campaign,
                "UTTypeIconFile": icon,
                "UTTypeConformsTo": ["public.data", "public.content"],
                "UTTypeTagSpecification": {
                    "public.filename-extension": [recipe.EXTENSION],
                    "public.mime-type": [recipe.MIME_TYPE],
                },
            }
        ],
    }
