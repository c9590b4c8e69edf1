; The per-user setup. installer.py defines the values and the lists of files.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
; LZMA would save a third of the download, but makes building and installing several times slower.
SetCompressor zlib
; A file that cannot be written ends the setup; half a program is of no use.
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include "${FILE_MACROS}"

!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "Uninstall ${NAME}.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define FILE_TYPE "${NAME}.Campaign"
!define TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define EXTENSION_KEY "Software\Classes\.${EXTENSION}"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
; NSIS itself ends with 1 when cancelled and 2 when it fails.
!define STATUS_RUNNING 3

Name "${NAME}"
OutFile "${SETUP}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ARTWORK}/tableside.ico"
!define MUI_UNICON "${ARTWORK}/tableside.ico"
!define MUI_HEADERIMAGE
!define MUI_HEADERIMAGE_RIGHT
!define MUI_HEADERIMAGE_BITMAP "${ARTWORK}/header.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${ARTWORK}/side.bmp"

!define MUI_DIRECTORYPAGE_TEXT_TOP "$(Introduction)"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritableFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Finished)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Removal)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language decides. The German is model-made.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German
LangString Introduction ${LANG_ENGLISH} "This installs ${NAME} ${VERSION} for you alone. It needs no administrator and no internet.$\n$\nAn earlier version is replaced. Your campaigns and settings stay as they are."
LangString Introduction ${LANG_GERMAN} "${NAME} ${VERSION} wird nur für Sie installiert, ohne Administrator und ohne Internet.$\n$\nEine frühere Version wird ersetzt. Ihre Kampagnen und Einstellungen bleiben erhalten."
LangString Finished ${LANG_ENGLISH} "${NAME} is in the Start menu, and a double-click opens a campaign file."
LangString Finished ${LANG_GERMAN} "${NAME} steht im Startmenü, und ein Doppelklick öffnet eine Kampagnendatei."
LangString Removal ${LANG_ENGLISH} "This removes the program. Your campaigns, backups and settings stay, even those inside this folder."
LangString Removal ${LANG_GERMAN} "Das Programm wird entfernt. Ihre Kampagnen, Sicherungen und Einstellungen bleiben erhalten, auch in diesem Ordner."
LangString Running ${LANG_ENGLISH} "${NAME} is still open. Close it, then choose Retry. Nothing has been changed yet."
LangString Running ${LANG_GERMAN} "${NAME} ist noch geöffnet. Schließen Sie es und wählen Sie „Wiederholen“. Noch wurde nichts geändert."
LangString Unwritable ${LANG_ENGLISH} "Nothing can be written to $INSTDIR. Choose a folder of your own."
LangString Unwritable ${LANG_GERMAN} "In $INSTDIR kann nicht geschrieben werden. Wählen Sie einen eigenen Ordner."
LangString TooOld ${LANG_ENGLISH} "${NAME} needs Windows 10 (version 1809) or newer."
LangString TooOld ${LANG_GERMAN} "${NAME} braucht Windows 10 (Version 1809) oder neuer."
LangString Campaign ${LANG_ENGLISH} "${NAME} campaign"
LangString Campaign ${LANG_GERMAN} "${NAME}-Kampagne"

VIProductVersion "${FOUR_NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} Setup"
VIAddVersionKey /LANG=0 LegalCopyright ""

; A running program cannot be opened for writing: Windows answers with a sharing violation (32).
!macro RequireUnused FILE
  StrCpy $2 "${FILE}"
  ${Do}
    System::Call 'kernel32::CreateFileW(w r2, i 0x40000000, i 7, p 0, i 3, i 0, p 0) p .r0 ?e'
    Pop $1
    ${If} $0 <> -1
      System::Call 'kernel32::CloseHandle(p r0)'
      ${Break}
    ${ElseIf} $1 <> 32
      ${Break}
    ${ElseIf} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${STATUS_RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RequireClosed FOLDER
  !insertmacro RequireUnused "${FOLDER}\${NAME}.exe"
  !insertmacro RequireUnused "${FOLDER}\${NAME}.com"
!macroend

; Only its own uninstaller knows an earlier version's files. With _?= it runs in place and can be awaited.
!macro RemoveEarlier FOLDER
  ${If} ${FileExists} "${FOLDER}\${UNINSTALLER}"
    ExecWait '"${FOLDER}\${UNINSTALLER}" /S _?=${FOLDER}'
    Delete "${FOLDER}\${UNINSTALLER}"
    RMDir "${FOLDER}"
  ${EndIf}
!macroend

!macro AnnounceFileTypes
  System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)'
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Function RequireWritableFolder
  ClearErrors
  CreateDirectory "$INSTDIR"
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Unwritable)" /SD IDOK
    Abort
  ${EndIf}
  Delete $0
FunctionEnd

Section
  Var /GLOBAL Earlier
  ReadRegStr $Earlier HKCU "${UNINSTALL_KEY}" InstallLocation
  ${IfThen} $Earlier == "" ${|} StrCpy $Earlier $INSTDIR ${|}
  !insertmacro RequireClosed $Earlier
  !insertmacro RequireClosed $INSTDIR
  Call RequireWritableFolder
  !insertmacro RemoveEarlier $Earlier
  !insertmacro RemoveEarlier $INSTDIR

  ; The uninstaller comes first, so that a setup that fails half-way can be removed.
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  !insertmacro InstallFiles

  CreateShortcut "${SHORTCUT}" "${PROGRAM}" "" "${PROGRAM}" 0 SW_SHOWNORMAL "" "${SUMMARY}"
  WriteRegStr HKCU "${EXTENSION_KEY}" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${TYPE_KEY}" "" "$(Campaign)"
  WriteRegStr HKCU "${TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" --from-desktop "%1"'
  !insertmacro AnnounceFileTypes
SectionEnd

Section Uninstall
  !insertmacro RequireClosed $INSTDIR
  !insertmacro RemoveFiles
  Delete "$INSTDIR\${UNINSTALLER}"
  RMDir "$INSTDIR"

  ; The uninstaller of a copied folder leaves the real installation's entries alone.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
  ${If} $0 == $INSTDIR
    Delete "${SHORTCUT}"
    ReadRegStr $0 HKCU "${EXTENSION_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
      DeleteRegValue HKCU "${EXTENSION_KEY}" ""
      DeleteRegKey /ifempty HKCU "${EXTENSION_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${TYPE_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro AnnounceFileTypes
  ${EndIf}
SectionEnd
