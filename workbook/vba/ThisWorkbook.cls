Option Explicit

Private WithEvents host As Application
Private justOpened As Boolean

Private Sub Workbook_Open()
    Dim book As Workbook

    Set host = Application
    For Each book In Workbooks
        FrpPrepare book
    Next book
    FrpSetHelp
End Sub

' Calls may fail here when a workbook leaves Protected View, so the work waits until it is activated.
Private Sub host_WorkbookOpen(ByVal Wb As Workbook)
    justOpened = True
End Sub

Private Sub host_WorkbookBeforePrint(ByVal Wb As Workbook, Cancel As Boolean)
    FrpPrintRowsInUse Wb
End Sub

Private Sub host_WorkbookActivate(ByVal Wb As Workbook)
    If justOpened Then
        justOpened = False
        FrpPrepare Wb
    End If
    FrpSetHelp
End Sub
