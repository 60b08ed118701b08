@echo off
rem Starts Whirl from a release archive on Windows, on the host's cores. It has never been run on Windows.
setlocal
set "root=%~dp0.."
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

call "%java%" -version 2>&1 | findstr /r /c:"version .25[^0-9]" >nul
if errorlevel 1 (
  echo ERROR: Whirl needs JDK 25. Install it from https://adoptium.net/temurin/releases/?version=25 and set JAVA_HOME to it. 1>&2
  exit /b 1
)
set "classes=%root%\whirl.jar"
if defined WHIRL_CLASSPATH set "classes=%classes%;%WHIRL_CLASSPATH%"
"%java%" "@%root%\tornado-conf\jvm.args" %WHIRL_JAVA_OPTS% -cp "%classes%" org.whirlmd.cli.Main %*
exit /b %errorlevel%
