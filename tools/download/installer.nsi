; Installs for one user. /D= may name any folder, so it removes only the files that it has listed as its own.
Target amd64-unicode
!include MUI2.nsh
!include LogicLib.nsh
!include Win\COM.nsh
!include Win\Propkey.nsh

Name "Gridwright"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
InstallDir "$LOCALAPPDATA\Programs\Gridwright"

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Gridwright"
!define LIST "gridwright-files.txt"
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
LangString InTheWay ${LANG_ENGLISH} "$INSTDIR holds other files that Gridwright would replace. Choose another folder."
LangString InTheWay ${LANG_KOREAN} "$INSTDIR 폴더의 다른 파일을 덮어쓰게 됩니다. 다른 폴더를 고르세요."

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
    ; Each line is a file, or a folder after all that is in it. A folder goes only if that has emptied it.
    FileOpen $0 "$INSTDIR\${LIST}" r
    ${DoWhile} $0 != ""
        ClearErrors
        FileReadUTF16LE $0 $1
        ${IfThen} ${Errors} ${|} ${Break} ${|}
        StrCpy $1 $1 -1
        StrCpy $2 $1 "" -12
        ${IfThen} $2 == "\__pycache__" ${|} Delete "$INSTDIR\$1\*.pyc" ${|}
        ${If} ${FileExists} "$INSTDIR\$1\*.*"
            RMDir "$INSTDIR\$1"
        ${Else}
            Delete "$INSTDIR\$1"
        ${EndIf}
    ${Loop}
    FileClose $0
    Delete "$INSTDIR\${LIST}"
!macroend

; Sets $0 to 1 if the folder has a file of someone else's under a name that is about to be written.
Function IsTaken
    StrCpy $0 0
    ${IfThen} ${FileExists} "$INSTDIR\${LIST}" ${|} Return ${|}
    ${IfThen} ${FileExists} "$INSTDIR\python\Lib\site-packages\editor\bundled\*.*" ${|} Return ${|}
    ${If} ${FileExists} "$INSTDIR\python"
    ${OrIf} ${FileExists} "$INSTDIR\licences"
    ${OrIf} ${FileExists} "$INSTDIR\Uninstall.exe"
        StrCpy $0 1
    ${EndIf}
FunctionEnd

Function .onInit
    Call IsTaken
    ${If} $0 = 1
        StrCpy $INSTDIR "$INSTDIR\Gridwright"
        Call IsTaken
    ${EndIf}
    ${If} $0 = 1
        MessageBox MB_ICONSTOP "$(InTheWay)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

; The window has this id too. Without it on a shortcut, pinning the window to the taskbar would pin pythonw.exe.
!macro MarkAsOurs SHORTCUT
    !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
    ${If} $0 P<> 0
        ${IPersistFile::Load} $0 '("${SHORTCUT}",2)' ; for reading and writing
        ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}",.r1)'
        ${If} $1 P<> 0
            System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID})p.r2'
            System::Call '*(&w16 "Gridwright")p.r4'
            System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},,p r4)p.r3'
            ${IPropertyStore::SetValue} $1 '($2,$3)'
            ${IPropertyStore::Commit} $1 ""
            ${IUnknown::Release} $1 ""
            ${IPersistFile::Save} $0 '("${SHORTCUT}",1)'
            System::Free $2
            System::Free $3
            System::Free $4
        ${EndIf}
        ${IUnknown::Release} $0 ""
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    ; The first installer kept no list, but it had these two folders to itself.
    StrCpy $3 0
    ${IfNot} ${FileExists} "$INSTDIR\${LIST}"
    ${AndIf} ${FileExists} "$INSTDIR\python\Lib\site-packages\editor\bundled\*.*"
        StrCpy $3 1
    ${EndIf}
    !insertmacro RemoveProgram
    ${If} $3 = 1
        RMDir /r "$INSTDIR\python"
        RMDir /r "$INSTDIR\licences"
    ${EndIf}
    SetOutPath "$INSTDIR"
    File "/oname=${LIST}" "${FOLDER}/../${LIST}"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"

    ; Shortcuts start in this folder, and so does the first Save.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Gridwright.lnk" "$INSTDIR\Gridwright.exe"
    !insertmacro MarkAsOurs "$SMPROGRAMS\Gridwright.lnk"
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
    Delete "$INSTDIR\Uninstall.exe"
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
