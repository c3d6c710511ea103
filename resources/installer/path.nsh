; Puts the loom command on the user's PATH. PowerShell does the editing, since NSIS would cut a long PATH short.
!include LogicLib.nsh
!include WinMessages.nsh

!macro changePath ACTION
  InitPluginsDir
  File "/oname=$PLUGINSDIR\path.ps1" "${BUILD_RESOURCES_DIR}\path.ps1"
  Push $0
  nsExec::Exec '"$SYSDIR\WindowsPowerShell\v1.0\powershell.exe" -NoProfile -NonInteractive -ExecutionPolicy Bypass -File "$PLUGINSDIR\path.ps1" ${ACTION} "$INSTDIR\resources\bin"'
  Pop $0
  ${If} $0 == 0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
  ${Else}
    MessageBox MB_OK|MB_ICONEXCLAMATION "Your PATH could not be changed. For the loom command, ${ACTION} this folder yourself:$\r$\n$INSTDIR\resources\bin" /SD IDOK
  ${EndIf}
  Pop $0
!macroend

!macro customInstall
  !insertmacro changePath add
!macroend

!macro customUnInstall
  ; An upgrade removes the old version first, and the entry should keep its place.
  ${IfNot} ${isUpdated}
    !insertmacro changePath remove
  ${EndIf}
!macroend
