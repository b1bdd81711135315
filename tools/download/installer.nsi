; Installs for one user. The folder is fixed, so that removing it can never take a user's files along.
Target amd64-unicode
!include MUI2.nsh

Name "Gridwright"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Gridwright"

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Gridwright"
!define MUI_ICON "${FOLDER}/gridwright.ico"
!define MUI_UNICON "${FOLDER}/gridwright.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Gridwright.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Korean
LangString Running ${LANG_ENGLISH} "Gridwright is running. Close it, and try again."
LangString Running ${LANG_KOREAN} "Gridwright가 실행 중입니다. 종료한 다음 다시 시도하세요."

!macro RemoveProgram
    ; A program that is running cannot be opened for writing.
    retry:
    IfFileExists "$INSTDIR\python\python3.dll" 0 closed
    FileOpen $0 "$INSTDIR\python\python3.dll" a
    StrCmp $0 "" 0 +3
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY retry
        Abort
    FileClose $0
    closed:
    RMDir /r "$INSTDIR\python"
    RMDir /r "$INSTDIR\licences"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"

    ; Shortcuts start in this folder, and so does the first Save.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Gridwright.lnk" "$INSTDIR\Gridwright.exe"
    CreateShortcut "$SMPROGRAMS\Gridwright command line.lnk" "$SYSDIR\cmd.exe" \
        '/k set "PATH=$INSTDIR\bin;%PATH%" && gridwright --help' "$INSTDIR\gridwright.ico"

    WriteRegStr HKCU "${CLASSES}\.grid" "" "Gridwright.Level"
    WriteRegStr HKCU "${CLASSES}\Gridwright.Level" "" "Gridwright level"
    WriteRegStr HKCU "${CLASSES}\Gridwright.Level\DefaultIcon" "" "$INSTDIR\gridwright.ico"
    WriteRegStr HKCU "${CLASSES}\Gridwright.Level\shell\open\command" "" '"$INSTDIR\Gridwright.exe" "%1"'
    WriteRegStr HKCU "${ENTRY}" DisplayName "Gridwright"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\gridwright.ico"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    !insertmacro TellExplorer
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\bin\gridwright.exe"
    Delete "$INSTDIR\Gridwright.exe"
    Delete "$INSTDIR\gridwright.ico"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR\bin"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Gridwright.lnk"
    Delete "$SMPROGRAMS\Gridwright command line.lnk"

    ReadRegStr $0 HKCU "${CLASSES}\.grid" ""
    StrCmp $0 "Gridwright.Level" 0 +2
        DeleteRegKey HKCU "${CLASSES}\.grid"
    DeleteRegKey HKCU "${CLASSES}\Gridwright.Level"
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro TellExplorer
SectionEnd
