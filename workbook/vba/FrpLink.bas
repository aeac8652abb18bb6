Attribute VB_Name = "FrpLink"
' The way to Python: xlwings' DLL, which starts xlwings' COM server.
' Nothing here comes from a workbook or its path, so one Python serves every workbook.
' What stands in double braces is filled in when the add-in is built.
Option Explicit
Option Private Module

#If Win64 Then
    Private Const DLL_NAME As String = "xlwings64-{{xlwings}}.dll"
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings64-{{xlwings}}.dll" (ByRef result As Variant, ByVal config As String, ByVal mode As Long) As Long
#Else
    Private Const DLL_NAME As String = "xlwings32-{{xlwings}}.dll"
    Private Declare PtrSafe Function XLPyDLLActivateAuto Lib "xlwings32-{{xlwings}}.dll" (ByRef result As Variant, ByVal config As String, ByVal mode As Long) As Long
#End If
Private Declare PtrSafe Function LoadLibraryW Lib "kernel32" (ByVal dllPath As LongPtr) As LongPtr
Private Declare PtrSafe Function SetCurrentDirectoryW Lib "kernel32" (ByVal folderPath As LongPtr) As Long
Private Declare PtrSafe Function GetFileAttributesW Lib "kernel32" (ByVal filePath As LongPtr) As Long
Private Declare PtrSafe Function ShellExecuteW Lib "shell32" (ByVal owner As LongPtr, ByVal verb As LongPtr, ByVal filePath As LongPtr, ByVal parameters As LongPtr, ByVal folderPath As LongPtr, ByVal showMode As Long) As LongPtr

Private Const SHOW_NORMAL As Long = 1
Private Const LINK_FAULT As Long = 1000
Private Const PAUSE_SECONDS As Long = 30
Private Const NO_SUCH_FILE As Long = -1

Private server As Object
Private startFault As String
Private pausedUntil As Date

' Starts Python unless it is running. Raises an error that gives the cause, the mend and the log's place.
Public Sub FrpConnect()
    Dim cause As String

    Set server = Nothing
    cause = StartPython()
    If cause = "" Then
        startFault = ""
    Else
        startFault = "Python did not start. " & cause & vbLf & vbLf & "The log is " & LogFile() & _
                     ". Once this is mended, click Self-test on the FRP tab."
        pausedUntil = DateAdd("s", PAUSE_SECONDS, Now)
        Err.Raise LINK_FAULT, "frpxl", startFault
    End If
End Sub

' Opens a file in its own program, if there is one. The DLL ends every program that Python starts when Excel closes.
Public Sub FrpLaunch(ByVal filePath As String)
    ShellExecuteW 0, 0, StrPtr(filePath), 0, 0, SHOW_NORMAL
End Sub

' Empty unless the last start failed.
Public Function FrpStartFault() As String
    FrpStartFault = startFault
End Function

' The server's default member, which VBA need not look up by name.
Public Function FrpSend(ByVal udfName As String, ByRef arguments As Variant) As Variant
    FrpSend = server(Array(udfName, arguments))
End Function

' For calls that change nothing: tries once more if Python has died.
Public Function FrpSendOrRestart(ByVal udfName As String, ByRef arguments As Variant) As Variant
    Dim userKnows As Boolean

    If Not server Is Nothing Then
        On Error Resume Next
        FrpSendOrRestart = FrpSend(udfName, arguments)
        If Err.Number = 0 Then Exit Function
        On Error GoTo 0
    End If

    ' If Python cannot start, a thousand cells must not each wait for it, or each say so.
    userKnows = (startFault <> "")
    If userKnows And Now < pausedUntil Then Err.Raise LINK_FAULT, "frpxl", startFault
    On Error Resume Next
    FrpConnect
    On Error GoTo 0
    If server Is Nothing Then
        If Not userKnows And Application.DisplayAlerts Then MsgBox startFault, vbExclamation, "frpxl"
        Err.Raise LINK_FAULT, "frpxl", startFault
    End If
    FrpSendOrRestart = FrpSend(udfName, arguments)
End Function

' Gives the cause if it fails. frpxl/hosts/excel/client.py takes the same steps for the doctor.
Private Function StartPython() As String
    Dim pythonw As String, basePython As String, pythonFolder As String, dllFile As String
    Dim previousFolder As String, activated As Variant, outcome As Long, cause As String

    On Error GoTo Failed
    pythonw = {{pythonw}}
    basePython = {{base_python}}
    pythonFolder = {{python_folder}}
    dllFile = {{dll_folder}} & "\" & DLL_NAME
    If GetFileAttributesW(StrPtr(pythonw)) = NO_SUCH_FILE Then
        StartPython = Replace({{NO_PYTHON}}, "@", pythonw)
    ElseIf GetFileAttributesW(StrPtr(basePython)) = NO_SUCH_FILE Then
        StartPython = Replace({{NO_BASE_PYTHON}}, "@", basePython)
    ElseIf LoadLibraryW(StrPtr(dllFile)) = 0 Then
        StartPython = Replace({{NO_DLL}}, "@", dllFile)
    Else
        ' The DLL's command line cannot hold every letter, so Python is started from its own folder.
        previousFolder = CurDir
        SetCurrentDirectoryW StrPtr(pythonFolder)
        ForgetServersFault
        outcome = XLPyDLLActivateAuto(activated, {{command}}, 1)
        If SetCurrentDirectoryW(StrPtr(previousFolder)) = 0 Then
            ' CurDir loses the letters that are outside the code page.
            previousFolder = Application.DefaultFilePath
            SetCurrentDirectoryW StrPtr(previousFolder)
        End If
        If outcome = 0 Then
            Set server = activated
        ElseIf InStr(activated, {{NOT_CREATED}}) > 0 Then
            cause = Replace({{BLOCKED}}, "@", pythonw)
        Else
            cause = GetSetting({{setting}}, "")
            If cause = "" Then cause = {{STOPPED}}
        End If
        If outcome <> 0 Then StartPython = cause & " (" & Left$(activated, InStr(activated & "Command:", "Command:") - 1) & ")"
    End If
    Exit Function
Failed:
    StartPython = Replace({{NO_DLL}}, "@", dllFile) & " (" & Err.Description & ")"
End Function

Private Sub ForgetServersFault()
    On Error Resume Next
    DeleteSetting {{setting}}
    Err.Clear
End Sub

' As Explorer takes it. A message box cannot show every letter of a path.
Private Function LogFile() As String
    If Environ$("FRPXL_HOME") = "" Then
        LogFile = "%LOCALAPPDATA%\frpxl\excel.log"
    Else
        LogFile = "%FRPXL_HOME%\excel.log"
    End If
End Function
