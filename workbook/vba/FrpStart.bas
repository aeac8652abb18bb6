Attribute VB_Name = "FrpStart"
' What happens as workbooks open. Other people's workbooks pass through here too: they are only looked at.
Option Explicit
Option Private Module

Private Const MAX_ERRORS_SEARCHED As Long = 2000
Private Const UNKNOWN_PREFIX As String = "_xludf.FRP_"  ' as Excel saves a function that it does not know

Private helpIsSet As Boolean
Private helpFault As String

Public Sub FrpPrepare(ByVal book As Workbook)
    Dim eventsWereOn As Boolean

    Relink book
    CalculateIfNew book
    ' SpecialCells would set off the workbook's own macros.
    eventsWereOn = Application.EnableEvents
    Application.EnableEvents = False
    On Error Resume Next
    If HasUnknownCall(book) Then EnterAgain book
    Application.EnableEvents = eventsWereOn
    Err.Clear
End Sub

' A saved workbook records the add-in's full path, which is another on a colleague's computer.
Private Sub Relink(ByVal book As Workbook)
    Dim sources As Variant, linked As Variant

    On Error Resume Next
    sources = book.LinkSources(xlExcelLinks)
    If Not IsArray(sources) Then Exit Sub
    On Error GoTo Failed
    For Each linked In sources
        If LCase$("\" & Replace(linked, "/", "\")) Like "*\frpxl.xlam" Then
            If LCase$(linked) <> LCase$(ThisWorkbook.FullName) Then
                book.ChangeLink linked, ThisWorkbook.FullName, xlLinkTypeExcelLinks
            End If
        End If
    Next linked
    Exit Sub
Failed:
    MsgBox book.Name & " points to frpxl on another computer, and could not be re-linked: " & Err.Description & _
           vbLf & "Unprotect its sheets, save it and open it again.", vbExclamation, "frpxl"
End Sub

' The template keeps its stored results where there is no add-in, so Excel does not calculate it as it opens.
Private Sub CalculateIfNew(ByVal book As Workbook)
    Dim sheet As Worksheet

    On Error GoTo NotNew
    book.Names({{uncalculated}}).Delete
    For Each sheet In book.Worksheets
        sheet.EnableCalculation = False
        sheet.EnableCalculation = True
    Next sheet
    FrpPrintRowsInUse book
NotNew:
End Sub

' The template's stored print areas fit its examples. From here on they follow the rows in use.
' Page Setup fixes such an area, so this is done again before each print.
Public Sub FrpPrintRowsInUse(ByVal book As Workbook)
    Dim printed As Name

    On Error Resume Next
    For Each printed In book.Names
        If InStr(printed.Name, "!" & {{printed}}) > 0 Then
            book.Names(Replace(printed.Name, {{printed}}, "Print_Area")).RefersTo = printed.RefersTo
        End If
    Next printed
    Err.Clear
End Sub

' Excel stores our functions as [1]!FRP_X, and may not know a bare FRP_X that another program wrote.
Private Function HasUnknownCall(ByVal book As Workbook) As Boolean
    Dim sheet As Worksheet, faulty As Range, cell As Range, searched As Long

    On Error GoTo Unreadable
    For Each sheet In book.Worksheets
        Set faulty = FormulaCells(sheet, xlErrors)
        If Not faulty Is Nothing Then
            searched = 0
            For Each cell In faulty
                If CLng(cell.Value2) = xlErrName And CallsUs(cell) Then HasUnknownCall = True
                searched = searched + 1
                If HasUnknownCall Or searched > MAX_ERRORS_SEARCHED Then Exit For
            Next cell
        End If
    Next sheet
Unreadable:
End Function

' All of our formulas, since IFERROR hides the fault in some. A cell that cannot be changed stays as it is.
Private Sub EnterAgain(ByVal book As Workbook)
    Dim sheet As Worksheet, formulas As Range, cell As Range

    For Each sheet In book.Worksheets
        Set formulas = FormulaCells(sheet, xlErrors + xlLogical + xlNumbers + xlTextValues)
        If Not formulas Is Nothing Then
            For Each cell In formulas
                If CallsUs(cell) Then EnterCellAgain cell
            Next cell
        End If
    Next sheet
End Sub

' As Object, since Excel 2019 has no Formula2 and would not compile it.
Private Sub EnterCellAgain(ByVal cell As Object)
    On Error Resume Next
    If IsFixedArray(cell) Then
        ' Setting FormulaArray fails past 255 characters.
        If cell.Address = cell.CurrentArray.Cells(1, 1).Address Then
            cell.CurrentArray.Replace UNKNOWN_PREFIX, "FRP_", xlPart
            cell.CurrentArray.Replace "FRP_", "FRP_", xlPart
        End If
    Else
        cell.Formula2 = Replace(cell.Formula2, UNKNOWN_PREFIX, "FRP_")
        If Err.Number = 438 Then cell.Formula = Replace(cell.Formula, UNKNOWN_PREFIX, "FRP_")
    End If
    Err.Clear
End Sub

' Entered with Ctrl+Shift+Enter. HasArray may be true of a spilled formula too, and Excel 2019 has no HasSpill.
Private Function IsFixedArray(ByVal cell As Object) As Boolean
    Dim spills As Boolean

    On Error Resume Next
    spills = cell.HasSpill
    Err.Clear
    If Not spills Then IsFixedArray = cell.HasArray
End Function

Private Function CallsUs(ByVal cell As Range) As Boolean
    CallsUs = cell.Formula Like "*FRP_[A-Z]*(*"
End Function

' Nothing if there are none.
Private Function FormulaCells(ByVal sheet As Worksheet, ByVal kinds As Long) As Range
    On Error Resume Next
    Set FormulaCells = sheet.Cells.SpecialCells(xlCellTypeFormulas, kinds)
    Err.Clear
End Function

' MacroOptions fails while no workbook is visible, so this is tried again until it works.
Public Sub FrpSetHelp()
    If helpIsSet Or ActiveWorkbook Is Nothing Then Exit Sub
    On Error GoTo Failed
    FrpDescribeAll
    helpIsSet = True
    helpFault = ""
    ThisWorkbook.Saved = True
    Exit Sub
Failed:
    helpFault = Err.Description
End Sub

Public Function FrpHelpFault() As String
    FrpSetHelp
    FrpHelpFault = helpFault
End Function

Public Sub FrpDescribe(ByVal functionName As String, ByVal summary As String, ByVal group As String, Optional ByRef notes As Variant)
    Dim fullName As String

    fullName = "'" & ThisWorkbook.Name & "'!" & functionName
    If IsMissing(notes) Then
        Application.MacroOptions Macro:=fullName, Description:=summary, Category:=group
    Else
        Application.MacroOptions Macro:=fullName, Description:=summary, Category:=group, ArgumentDescriptions:=notes
    End If
End Sub
