; Gridwright.exe: starts the window, with no console.
Target amd64-unicode
!include FileFunc.nsh

OutFile "${OUTPUT}"
Icon "${FOLDER}/gridwright.ico"
RequestExecutionLevel user
SilentInstall silent
VIProductVersion "${VERSION}.0"
VIAddVersionKey FileDescription "Gridwright"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

Section
    ${GetParameters} $0
    Exec '"$EXEDIR\python\pythonw.exe" -I -m editor $0'
    IfErrors 0 +2
        MessageBox MB_ICONSTOP "Extract the whole folder first.$\n먼저 폴더 전체의 압축을 푸세요."
SectionEnd
