@echo off
rem The loom command of the packaged app: its CLI, run by the app's own binary in place of Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Loom.exe" "%~dp0..\app\out\main\cli.js" %*
exit /b %errorlevel%
