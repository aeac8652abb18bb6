Attribute VB_Name = "FrpRibbon"
' The ribbon. Python decides what a button does, and gives orders one at a time:
' Array(verb, argument, ...). The other half is frpxl/hosts/excel/excel_commands.py.
Option Explicit

Private Const DIALOG_TITLE As String = "frpxl"

Public Sub FrpButton(control As IRibbonControl)
    Converse "press", control.ID
End Sub

' Excel calls this a second after each "wait", and is free in between.
Public Sub FrpWake()
    Converse "wake", Empty
End Sub

Private Sub Converse(ByVal opening As String, ByVal button As Variant)
    Dim order As Variant

    On Error GoTo Failed
    FrpConnect
    order = FrpSend("ribbon", Array(opening, button))
    Do While order(0) <> "wait" And order(0) <> "done"
        order = FrpSend("ribbon", Array("answer", Obey(order)))
    Loop
    If order(0) = "wait" Then
        ShowStatus order(1)
        Application.OnTime DateAdd("s", 1, Now), "'" & ThisWorkbook.Name & "'!FrpWake"
    Else
        ShowStatus False
    End If
    Exit Sub
Failed:
    MsgBox Err.Description, vbExclamation, DIALOG_TITLE
    ShowStatus False
End Sub

' The status bar cannot be set in Protected View.
Private Sub ShowStatus(ByVal shown As Variant)
    On Error Resume Next
    Application.StatusBar = shown
    Err.Clear
End Sub

Private Function Obey(ByRef order As Variant) As Variant
    Select Case order(0)
        Case "say"
            MsgBox order(1), vbInformation, DIALOG_TITLE
        Case "refuse"
            MsgBox order(1), vbExclamation, DIALOG_TITLE
        Case "confirm"
            Obey = (MsgBox(order(1), vbQuestion + vbYesNo + vbDefaultButton2, DIALOG_TITLE) = vbYes)
        Case "ask"
            Obey = InputBox(order(1), DIALOG_TITLE, order(2))
        Case "ask for name"
            ' VBA's own InputBox loses the letters that are outside the code page.
            Obey = Application.InputBox(Prompt:=order(1), Title:=DIALOG_TITLE, Default:=order(2), Type:=2)
        Case "choose file"
            Obey = Application.GetOpenFilename(order(1), 1, order(2))
        Case "describe add-in"
            Obey = Array(ThisWorkbook.FullName, Application.Version & " build " & Application.Build, _
                         Application.OperatingSystem, FrpHelpFault())
        Case "describe workbook"
            If Not ActiveWorkbook Is Nothing Then
                Obey = Array(ActiveWorkbook.Name, ActiveWorkbook.Path, ActiveSheet.Name, _
                             Application.Calculation = xlCalculationManual)
            End If
        Case "describe sheet"
            Obey = DescribeSheet(Workbooks(order(1)), order(2))
        Case "read"
            Obey = FrpPack(Block(order).Value2)
        Case "count"
            Obey = Application.WorksheetFunction.CountA(Block(order))
        Case "number formats"
            Obey = NumberFormats(Block(order))
        Case "superscripts"
            Obey = Superscripts(Block(order))
        Case "describe ranges"
            Obey = DescribeRanges(Workbooks(order(1)).Worksheets(order(2)))
        Case "grow"
            Grow Workbooks(order(1)).Worksheets(order(2)), order(3), order(4)
        Case "has formulas"
            ' HasFormula is Null where only some cells have one.
            Obey = Block(order).HasFormula
            If IsNull(Obey) Then Obey = True
        Case "write"
            Block(order).Value2 = FrpUnpack(order, 5)
        Case "mark"
            Workbooks(order(1)).Worksheets(order(2)).Names.Add Name:="FrpxlWrote", RefersTo:="=""" & order(3) & """", Visible:=False
        Case "save copy"
            Workbooks(order(1)).SaveCopyAs order(2)
        Case "open"
            Workbooks.Open order(1)
        Case "launch"
            FrpLaunch order(1)
        Case "open copy"
            Obey = OpenCopy(order(1))
        Case "close"
            Workbooks(order(1)).Close False
        Case "recalculate"
            Application.CalculateFull
        Case Else
            Err.Raise 1000, "frpxl", "This add-in is older than frpxl. Close Excel and run install.py again."
    End Select
End Function

Private Function OpenCopy(ByVal filePath As String) As String
    Dim book As Workbook

    Set book = Workbooks.Add(filePath)
    FrpPrepare book
    OpenCopy = book.Name
End Function

' The cells of Array(verb, workbook, sheet, first row, first column, rows, columns, ...).
Private Function Block(ByRef order As Variant) As Range
    Set Block = Workbooks(order(1)).Worksheets(order(2)).Cells(order(3), order(4)).Resize(order(5), order(6))
End Function

' Empty unless the workbook has a worksheet of this name.
Private Function DescribeSheet(ByVal book As Workbook, ByVal sheetName As String) As Variant
    Dim sheet As Worksheet, used As Range

    For Each sheet In book.Worksheets
        If sheet.Name = sheetName Then
            Set used = sheet.UsedRange
            DescribeSheet = Array(used.Row + used.Rows.Count - 1, used.Column + used.Columns.Count - 1, _
                                  IsFiltered(sheet), sheet.ProtectContents, MarkOf(sheet))
        End If
    Next sheet
End Function

' Of one column: a single code if all of its cells have the same.
Private Function NumberFormats(ByVal column As Range) As Variant
    Dim codes() As Variant, at As Long

    NumberFormats = column.NumberFormat
    If Not IsNull(NumberFormats) Then Exit Function
    ReDim codes(0 To column.Rows.Count - 1)
    For at = 0 To UBound(codes)
        codes(at) = column.Cells(at + 1, 1).NumberFormat
    Next at
    NumberFormats = codes
End Function

' Superscript is Null for a cell in which only some characters are raised.
Private Function Superscripts(ByVal column As Range) As Variant
    Dim marks() As Variant, at As Long

    ReDim marks(0 To column.Rows.Count - 1)
    For at = 0 To UBound(marks)
        marks(at) = IsNull(column.Cells(at + 1, 1).Font.Superscript)
    Next at
    Superscripts = marks
End Function

Private Function DescribeRanges(ByVal sheet As Worksheet) As Variant
    Dim listed As ListObject, note As Comment, addresses As String, texts As String

    For Each listed In sheet.ListObjects
        addresses = addresses & " " & listed.Range.Address
    Next listed
    If sheet.AutoFilterMode Then addresses = addresses & " " & sheet.AutoFilter.Range.Address
    For Each note In sheet.Comments
        texts = texts & note.Text & vbLf
    Next note
    DescribeRanges = Array(addresses, texts)
End Function

' A table may have grown by itself as cells were written beside it, so it is known by its first cell.
Private Sub Grow(ByVal sheet As Worksheet, ByVal oldAddress As String, ByVal newAddress As String)
    Dim listed As ListObject

    For Each listed In sheet.ListObjects
        If listed.Range.Cells(1, 1).Address = sheet.Range(oldAddress).Cells(1, 1).Address Then
            listed.Resize sheet.Range(newAddress)
            Exit Sub
        End If
    Next listed
    sheet.AutoFilterMode = False
    sheet.Range(newAddress).AutoFilter
End Sub

Private Function IsFiltered(ByVal sheet As Worksheet) As Boolean
    Dim listed As ListObject

    IsFiltered = sheet.FilterMode
    For Each listed In sheet.ListObjects
        If listed.ShowAutoFilter Then
            If listed.AutoFilter.FilterMode Then IsFiltered = True
        End If
    Next listed
End Function

Private Function MarkOf(ByVal sheet As Worksheet) As String
    On Error Resume Next
    MarkOf = sheet.Names("FrpxlWrote").RefersTo
    Err.Clear
End Function
